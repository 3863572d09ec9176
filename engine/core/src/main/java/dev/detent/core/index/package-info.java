/**
 * The compact index: what memory holds of each message. {@code MessageIndex} has a row for each message, and a
 * {@code Backlog} an {@code Entry} for each message of one queue. Both are {@code RowTable}s, which are {@code Page}s
 * of primitive arrays.
 */
@NullMarked
package dev.detent.core.index;

import org.jspecify.annotations.NullMarked;
