/** The Jakarta Connectors resource adapter. */
@NullMarked
package dev.detent.ra;

import org.jspecify.annotations.NullMarked;
