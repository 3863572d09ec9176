/**
 * Triggers and performance events: the messages by which the engine tells of a queue's traffic. {@code Watchers} gives
 * a queue a {@code Trigger} or {@code QueueEvents} if its attributes ask for one.
 */
@NullMarked
package dev.detent.core.watch;

import org.jspecify.annotations.NullMarked;
