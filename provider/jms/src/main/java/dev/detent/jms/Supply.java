package dev.detent.jms;

import dev.detent.jms.link.AckMode;
import dev.detent.jms.link.Channel;
import dev.detent.jms.link.Feed;
import dev.detent.jms.link.Link;
import dev.detent.jms.message.Messages;
import dev.detent.wire.Source;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A connection as a container sees it that delivers messages on threads of its own. Any thread may use it. */
public final class Supply {
    private final Link link;

    /** Takes over a connection of {@link DetentConnectionFactory}, and starts it. */
    public Supply(Connection connection) throws JMSException {
        link = ((DetentConnection) connection).link();
        connection.start();
    }

    /** With {@link AckMode#ON_COMMIT}, each delivery is meant for a branch of the tap's XA resource. */
    public Tap open(Source source, AckMode acks, int mostAhead, Messages messages) throws JMSException {
        Channel channel = link.channels().openXa();
        try {
            Feed feed = channel.openFeed(source, acks);
            feed.limitPrefetch(mostAhead);
            return new Tap(link, channel, feed, acks, messages);
        } catch (JMSException e) {
            channel.close();
            throw e;
        }
    }

    /** Shows administrators that an endpoint is paused or, if the reason is null, that it is not. It does not block. */
    public void reportPause(String endpoint, String destination, Supplier<@Nullable String> reason) {
        link.pauses().report(endpoint, destination, reason);
    }

    /** False while it is reconnecting, and once it has ended. */
    public boolean isUp() {
        return link.isUp();
    }

    public boolean isAlive() {
        return link.isAlive();
    }

    /** Takes leave of the engine. It does not wait for deliveries in hand. */
    public void close() {
        link.close();
    }

    /** Ends the connection at once, and with it every wait for the engine. */
    public void drop() {
        link.drop();
    }
}
