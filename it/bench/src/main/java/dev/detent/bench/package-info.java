/** The side-by-side benchmark: its command line, run plan and report. */
@NullMarked
package dev.detent.bench;

import org.jspecify.annotations.NullMarked;
