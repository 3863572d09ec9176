/** Trials of Detent alone: each compares it at a great size with itself at a small one, or with a bound. */
@NullMarked
package dev.detent.bench.scale;

import org.jspecify.annotations.NullMarked;
