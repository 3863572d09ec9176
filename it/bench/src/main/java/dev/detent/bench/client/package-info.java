/** The client JVM's workloads. Those that run on the peers too use the JMS API alone, and are the same for all. */
@NullMarked
package dev.detent.bench.client;

import org.jspecify.annotations.NullMarked;
