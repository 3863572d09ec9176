package dev.detent.bridge.broker;

import dev.detent.bridge.config.Endpoint;
import dev.detent.jms.Forwarding.Taken;
import dev.detent.wire.Address;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import org.jspecify.annotations.Nullable;

/** What differs between Detent and the other provider. The bridge asks only JMS 1.1 of the latter. */
public interface Broker {
    XAConnection connect() throws JMSException;

    /** Waits for up to so long, and not at all for 0. */
    @Nullable
    Taken take(MessageConsumer consumer, long waitMillis) throws JMSException;

    void setProperty(Message message, String name, @Nullable Object value) throws JMSException;

    default Destination destination(Session session, PortableDestination place) throws JMSException {
        return place.isTopic() ? session.createTopic(place.name()) : session.createQueue(place.name());
    }

    default Destination destination(Session session, Endpoint endpoint) throws JMSException {
        Address.Kind kind = endpoint.isTopic() ? Address.Kind.TOPIC : Address.Kind.QUEUE;
        return destination(session, new PortableDestination(kind, endpoint.name()));
    }
}
