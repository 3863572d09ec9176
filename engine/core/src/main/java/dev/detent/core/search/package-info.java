/** Finds the entries that a selector may match, and the consumers that an entry may suit. */
@NullMarked
package dev.detent.core.search;

import org.jspecify.annotations.NullMarked;
