/**
 * Delivery to message-driven beans. An {@link dev.detent.ra.inbound.Activation} keeps one bean supplied with {@link
 * dev.detent.ra.inbound.Worker}s, which borrow the server's threads while they have messages.
 */
@NullMarked
package dev.detent.ra.inbound;

import org.jspecify.annotations.NullMarked;
