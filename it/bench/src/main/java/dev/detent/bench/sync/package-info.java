/** A slower disk, made by delaying each of a broker's syncs. */
@NullMarked
package dev.detent.bench.sync;

import org.jspecify.annotations.NullMarked;
