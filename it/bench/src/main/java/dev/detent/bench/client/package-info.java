/**
 * The client JVM, and the jobs that it runs: start at {@link dev.detent.bench.client.Scenario}. Those that run on the
 * peers too use the JMS API alone, and are the same for all.
 */
@NullMarked
package dev.detent.bench.client;

import org.jspecify.annotations.NullMarked;
