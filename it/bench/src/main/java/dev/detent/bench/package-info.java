/** The side-by-side benchmark's command line, and the processes of a run. Start at {@link dev.detent.bench.Bench}. */
@NullMarked
package dev.detent.bench;

import org.jspecify.annotations.NullMarked;
