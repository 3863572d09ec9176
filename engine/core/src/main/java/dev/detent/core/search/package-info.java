/**
 * Finds the entries that a selector may match, and the consumers that an entry may suit. Start at {@code Search}. It
 * follows the cheapest {@code Plan} through the queue's {@code Index}es, or scans if there is none.
 */
@NullMarked
package dev.detent.core.search;

import org.jspecify.annotations.NullMarked;
