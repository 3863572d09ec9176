package dev.detent.bench.client;

import dev.detent.bench.server.Relay;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.List;

/** Who sends to whom. A queue's consumers share the messages; each of a topic's gets them all. */
record Route(String entry, String exit, boolean isTopic, int producers, int consumers) {
    private static final String NAME = Layout.FORWARDED;

    static Route queue(int producers, int consumers) {
        return new Route(NAME, NAME, false, producers, consumers);
    }

    static Route ownQueue(int worker) {
        return new Route(NAME + worker, NAME + worker, false, 1, 1);
    }

    static Route topic(int publishers, int subscribers) {
        return new Route(NAME, NAME, true, publishers, subscribers);
    }

    /** The application server's bean moves each message from the producer's queue to the consumer's. */
    static Route relayed() {
        return new Route(Relay.IN, Relay.OUT, false, 1, 1);
    }

    boolean isRelayed() {
        return !entry.equals(exit);
    }

    /** Where producers send. */
    Destination destination(Session session) throws JMSException {
        return named(entry, session);
    }

    /** Where consumers receive. */
    Destination source(Session session) throws JMSException {
        return named(exit, session);
    }

    private Destination named(String name, Session session) throws JMSException {
        return isTopic ? session.createTopic(name) : session.createQueue(name);
    }

    /** Splits the consumers into groups, each of which must get every message once. */
    <T> List<List<T>> audiences(List<T> members) {
        return isTopic ? members.stream().map(List::of).toList() : List.of(members);
    }
}
