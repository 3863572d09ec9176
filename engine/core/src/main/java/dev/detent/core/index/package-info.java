/** The compact index: what memory holds of each message, in pages of primitive arrays. */
@NullMarked
package dev.detent.core.index;

import org.jspecify.annotations.NullMarked;
