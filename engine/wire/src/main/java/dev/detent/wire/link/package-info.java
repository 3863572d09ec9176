/** What the two ends of a link tell each other. {@code docs/links.md} describes links. */
@NullMarked
package dev.detent.wire.link;

import org.jspecify.annotations.NullMarked;
