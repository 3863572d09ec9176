/**
 * Moves message bodies between memory and the log. {@code Evictor} takes them out of memory, {@code BodyLoader} brings
 * them back, and {@code Compactor} copies them out of old segments.
 */
@NullMarked
package dev.detent.core.body;

import org.jspecify.annotations.NullMarked;
