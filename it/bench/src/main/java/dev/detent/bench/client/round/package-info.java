/** What every workload is given: a round, and its parameters. Start at {@link dev.detent.bench.client.round.Workload}. */
@NullMarked
package dev.detent.bench.client.round;

import org.jspecify.annotations.NullMarked;
