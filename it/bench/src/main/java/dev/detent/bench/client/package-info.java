/** The client JVM's workloads. They use the JMS API alone, and are the same for every provider. */
@NullMarked
package dev.detent.bench.client;

import org.jspecify.annotations.NullMarked;
