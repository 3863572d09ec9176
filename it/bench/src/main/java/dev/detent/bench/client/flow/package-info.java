/** Producers that send to consumers, which is most scenarios. Start at {@link dev.detent.bench.client.flow.Flow}. */
@NullMarked
package dev.detent.bench.client.flow;

import org.jspecify.annotations.NullMarked;
