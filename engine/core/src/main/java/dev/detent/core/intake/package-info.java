/**
 * How a message gets onto its queues. Start at {@code Intake}, through which all go: those of clients, of links
 * ({@code LinkIntake}), of the engine itself ({@code SystemSender}), and dead letters ({@code DeadLetters}).
 */
@NullMarked
package dev.detent.core.intake;

import org.jspecify.annotations.NullMarked;
