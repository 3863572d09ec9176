/** What an engine holds, and the one way in which it changes: by applying records. */
@NullMarked
package dev.detent.core.state;

import org.jspecify.annotations.NullMarked;
