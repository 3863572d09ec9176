/** Child processes and scratch folders that cannot outlive the run. */
@NullMarked
package dev.detent.bench.process;

import org.jspecify.annotations.NullMarked;
