/** Moves message bodies between memory and the log. */
@NullMarked
package dev.detent.core.body;

import org.jspecify.annotations.NullMarked;
