/** Results, as they are saved, tabulated and drawn. */
@NullMarked
package dev.detent.bench.report;

import org.jspecify.annotations.NullMarked;
