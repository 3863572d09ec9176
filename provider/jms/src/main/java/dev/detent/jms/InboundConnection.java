package dev.detent.jms;

import dev.detent.jms.message.Messages;
import dev.detent.jms.protocol.AckMode;
import dev.detent.jms.protocol.ClientConnection;
import dev.detent.jms.protocol.ClientConsumer;
import dev.detent.jms.protocol.ClientSession;
import dev.detent.wire.Source;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A connection as a container sees it that delivers messages on threads of its own. Any thread may use it. */
public final class InboundConnection {
    private final ClientConnection clientConnection;

    /** Takes over a connection of {@link DetentConnectionFactory}, and starts it. */
    public InboundConnection(Connection connection) throws JMSException {
        clientConnection = ((DetentConnection) connection).clientConnection();
        connection.start();
    }

    /** With {@link AckMode#ON_COMMIT}, each delivery is meant for a branch of the consumer's XA resource. */
    public InboundConsumer open(Source source, AckMode acks, int mostAhead, Messages messages) throws JMSException {
        ClientSession clientSession = clientConnection.sessions().openXa();
        try {
            ClientConsumer clientConsumer = clientSession.openConsumer(source, acks);
            clientConsumer.limitPrefetch(mostAhead);
            return new InboundConsumer(clientConnection, clientSession, clientConsumer, acks, messages);
        } catch (JMSException e) {
            clientSession.close();
            throw e;
        }
    }

    /** Shows administrators that an endpoint is paused or, if the reason is null, that it is not. It does not block. */
    public void reportPause(String endpoint, String destination, Supplier<@Nullable String> reason) {
        clientConnection.pauses().report(endpoint, destination, reason);
    }

    /** False while it is reconnecting, and once it has ended. */
    public boolean isUp() {
        return clientConnection.isUp();
    }

    public boolean isAlive() {
        return clientConnection.isAlive();
    }

    /** Takes leave of the engine. It does not wait for deliveries in hand. */
    public void close() {
        clientConnection.close();
    }

    /** Ends the connection at once, and with it every wait for the engine. */
    public void drop() {
        clientConnection.drop();
    }
}
