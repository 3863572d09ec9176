/** The application server of the {@code mdb} scenario, and what is deployed in it. */
@NullMarked
package dev.detent.bench.server;

import org.jspecify.annotations.NullMarked;
