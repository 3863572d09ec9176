package dev.detent.bridge.broker;

import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.Forwarding;
import dev.detent.jms.Forwarding.Taken;
import dev.detent.jms.destination.DetentDestination;
import dev.detent.jms.message.DetentMessage;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.wire.Address;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Detent side. */
public final class DetentBroker implements Broker {
    private final DetentConnectionFactory factory;
    private final Settings settings;

    public DetentBroker(Settings given) {
        // A route reconnects by itself, since it must recover before it goes on.
        Settings fixed = Settings.of(Map.of("reconnect.timeout", "0"), "the bridge");
        factory = DetentConnectionFactory.of(fixed.over(given));
        try {
            settings = factory.settings();
        } catch (JMSException e) {
            throw new Failure(Exit.USAGE, "The setting " + given.originOf(Registry.URL) + ": " + e.getMessage());
        }
    }

    /** With those of the URL. */
    public Settings settings() {
        return settings;
    }

    @Override
    public XAConnection connect() throws JMSException {
        return factory.createXAConnection();
    }

    @Override
    public @Nullable Taken take(MessageConsumer consumer, long waitMillis) throws JMSException {
        return Forwarding.take(consumer, waitMillis);
    }

    @Override
    public void setProperty(Message message, String name, @Nullable Object value) throws JMSException {
        // JMS has no property of bytes, but Artemis and IBM MQ keep IDs in such.
        ((DetentMessage) message)
                .keepProperty(
                        name, value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value);
    }

    @Override
    public Destination destination(Session session, PortableDestination place) throws JMSException {
        return place.isTemporary()
                ? DetentDestination.of(new Address(place.kind(), place.name(), place.engine()))
                : Broker.super.destination(session, place);
    }
}
