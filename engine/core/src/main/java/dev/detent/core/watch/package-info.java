/** Triggers and performance events: the messages by which the engine tells of a queue's traffic. */
@NullMarked
package dev.detent.core.watch;

import org.jspecify.annotations.NullMarked;
