package dev.detent.core.routing;

import dev.detent.core.client.Client;
import dev.detent.wire.message.EncodedMessage;
import org.jspecify.annotations.Nullable;

/**
 * A message that is being routed.
 *
 * @param length that which {@code MAXMSGL} limits
 * @param sender null for the engine's own message, and for one from a link. Neither has any rights.
 * @param hops how many links it has crossed
 */
public record RouteRequest(
        EncodedMessage message, long length, @Nullable Client sender, int hops) {
    /** The engine's own messages create no queue. */
    boolean mayCreateQueue() {
        return sender != null || hops > 0;
    }
}
