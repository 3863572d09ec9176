package dev.detent.it.compare;

import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.HashSet;
import java.util.Set;

/** A queue or a subscription. It has one consumer at a time, since how several share its messages is left open. */
final class Source {
    enum Kind {
        QUEUE,
        SUBSCRIPTION,
        DURABLE,
        SHARED,
        SHARED_DURABLE
    }

    final Kind kind;
    final String name;
    final Destination destination;

    /** The lanes of its waiting messages. Order is fixed only within a lane: one session, priority and delivery mode. */
    private final Set<String> lanes = new HashSet<>();

    /** Artemis ends a non-durable shared subscription in the background, so its successor takes another name. */
    private int life;

    MessageConsumer consumer;
    Worker worker;
    String selector;
    boolean noLocal;
    boolean isStored;

    Source(Kind kind, String name, Destination destination) {
        this.kind = kind;
        this.name = name;
        this.destination = destination;
    }

    boolean isDurable() {
        return kind == Kind.DURABLE || kind == Kind.SHARED_DURABLE;
    }

    boolean isShared() {
        return kind == Kind.SHARED || kind == Kind.SHARED_DURABLE;
    }

    void redefine(String newSelector, boolean newNoLocal) {
        selector = newSelector;
        noLocal = newNoLocal;
        life++;
    }

    MessageConsumer consumerIn(Session session) throws JMSException {
        return switch (kind) {
            case QUEUE -> session.createConsumer(destination, selector);
            case SUBSCRIPTION -> session.createConsumer(destination, selector, noLocal);
            case DURABLE -> session.createDurableConsumer((Topic) destination, name, selector, noLocal);
            case SHARED -> session.createSharedConsumer((Topic) destination, name + "-" + life, selector);
            case SHARED_DURABLE -> session.createSharedDurableConsumer((Topic) destination, name, selector);
        };
    }

    void gained(String lane) {
        lanes.add(lane);
    }

    /** Redelivered messages need not keep their order. */
    void regained() {
        lanes.addAll(Set.of("one", "another"));
    }

    void drained() {
        if (kind != Kind.QUEUE || selector == null) {
            lanes.clear();
        }
    }

    boolean hasFixedOrder() {
        return lanes.size() <= 1;
    }

    @Override
    public String toString() {
        return name;
    }
}
