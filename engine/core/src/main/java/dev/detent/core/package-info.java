/**
 * The engine's rules. Nothing here or below has a thread, does I/O or reads a clock, so the same input always gives
 * the same result. A {@code Refusal} changes nothing; any other exception means that the state can no longer be
 * trusted.
 *
 * <p>Start at {@code Broker}, which assembles the parts. A message comes from a session in {@code client}, finds its
 * queues in {@code routing}, is stored by {@code intake}, and leaves by {@code delivery}. Each of those changes
 * {@code state} only by a record of {@code journal}.
 */
@NullMarked
package dev.detent.core;

import org.jspecify.annotations.NullMarked;
