/**
 * Hands messages to consumers and browsers, and takes them back. Start at {@code ConsumerSet}, whose loop picks the
 * next message for the consumers that share a queue and a selector. The {@code Dispatcher} says which set runs when.
 *
 * <p>A {@code Consumer} has credit and numbers its deliveries. {@code InFlight} decides what becomes of a delivery
 * that fails, and {@code Groups} keeps each message group with one consumer.
 */
@NullMarked
package dev.detent.core.delivery;

import org.jspecify.annotations.NullMarked;
