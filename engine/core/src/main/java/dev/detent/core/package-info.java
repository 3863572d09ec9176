/**
 * The engine's rules. Nothing here or below has a thread, does I/O or reads a clock, so the same input always gives
 * the same result. A {@link dev.detent.wire.Refusal} changes nothing; any other exception means that the state can no
 * longer be trusted.
 */
@NullMarked
package dev.detent.core;

import org.jspecify.annotations.NullMarked;
