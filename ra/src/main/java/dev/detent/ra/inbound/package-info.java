/**
 * Delivery to message-driven beans. Start at {@link dev.detent.ra.inbound.Endpoints}, which reads each activation
 * specification into {@code EndpointSettings} and starts an {@code Activation}. That keeps its bean supplied with
 * {@code Worker}s, which borrow the server's threads while they have messages.
 */
@NullMarked
package dev.detent.ra.inbound;

import org.jspecify.annotations.NullMarked;
