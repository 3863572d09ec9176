/** The peers' brokers, each the main class of a JVM of its own. */
@NullMarked
package dev.detent.bench.peer;

import org.jspecify.annotations.NullMarked;
