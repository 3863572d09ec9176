/**
 * Engine time, and the pairings with the wall clock that the log keeps. Start at {@code EngineClock}. See docs/time.md.
 */
@NullMarked
package dev.detent.runtime.time;

import org.jspecify.annotations.NullMarked;
