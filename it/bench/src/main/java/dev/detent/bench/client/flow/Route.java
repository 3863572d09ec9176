package dev.detent.bench.client.flow;

import dev.detent.bench.client.message.Content;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.server.Relay;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.util.List;

/** Who sends what to whom. */
public record Route(String name, Kind kind, MessageForm form, Shape shape) {
    public enum Kind {
        QUEUE,
        /** The application server's bean moves each message from the producers' queue to the consumers'. */
        RELAYED,
        TOPIC,
        /** A topic, with a durable subscription for each consumer. */
        DURABLE,
        /** A topic, with one subscription for all consumers. */
        SHARED,
        SHARED_DURABLE
    }

    public static Route queue(String name, Shape shape) {
        return new Route(name, Kind.QUEUE, MessageForm.BYTES, shape);
    }

    public int producers() {
        return shape.get(Parameter.PRODUCERS);
    }

    public int consumers() {
        return shape.get(Parameter.CONSUMERS);
    }

    public int size() {
        return shape.get(Parameter.SIZE);
    }

    int batch() {
        return shape.get(Parameter.BATCH);
    }

    /** A new one, for one thread. */
    Content content() {
        return form.content(shape);
    }

    /** Where producers send. */
    public Destination destination(Session session) throws JMSException {
        return switch (kind) {
            case QUEUE -> session.createQueue(name);
            case RELAYED -> session.createQueue(Relay.IN);
            case TOPIC, DURABLE, SHARED, SHARED_DURABLE -> session.createTopic(name);
        };
    }

    Connection connectConsumer(Round round, int consumer) throws JMSException {
        return round.connectConsumer(kind == Kind.DURABLE ? name + "-" + consumer : null);
    }

    MessageConsumer consumer(Session session, int consumer) throws JMSException {
        return switch (kind) {
            case QUEUE, TOPIC -> session.createConsumer(destination(session), form.selector(consumer));
            case RELAYED -> session.createConsumer(session.createQueue(Relay.OUT));
            case DURABLE -> session.createDurableSubscriber(session.createTopic(name), "own");
            case SHARED -> session.createSharedConsumer(session.createTopic(name), name + "-shared");
            case SHARED_DURABLE -> session.createSharedDurableConsumer(session.createTopic(name), name + "-shared");
        };
    }

    /** Catches a lost acknowledgement, whose message comes back only once its consumer has gone. */
    public void requireNothingLeft(Round round) throws JMSException {
        int stores = kind == Kind.DURABLE ? consumers() : 1;
        Route unselected = new Route(name, kind, MessageForm.BYTES, shape);
        for (int store = 0; store < stores; store++) {
            Connection connection = connectConsumer(round, store);
            Session session = connection.createSession(Session.AUTO_ACKNOWLEDGE);
            connection.start();
            if (unselected.consumer(session, store).receive(round.leftoverWait().toMillis()) != null) {
                throw new IllegalStateException("a message was still there after all had been consumed");
            }
        }
    }

    /** Whether each consumer gets every message. Otherwise they share them. */
    boolean isBroadcast() {
        return (kind == Kind.TOPIC || kind == Kind.DURABLE) && !form.isSelected();
    }

    /** Splits the consumers into groups, each of which must get every message once. */
    public <T> List<List<T>> audiences(List<T> members) {
        return isBroadcast() ? members.stream().map(List::of).toList() : List.of(members);
    }
}
