package dev.detent.bench.client;

import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.util.List;

/** Who sends to whom. A queue's consumers share the messages; each of a topic's gets them all. */
record Route(String name, boolean isTopic, int producers, int consumers) {
    private static final String NAME = "bench";

    static Route queue(int producers, int consumers) {
        return new Route(NAME, false, producers, consumers);
    }

    static Route ownQueue(int worker) {
        return new Route(NAME + worker, false, 1, 1);
    }

    static Route topic(int publishers, int subscribers) {
        return new Route(NAME, true, publishers, subscribers);
    }

    Destination destination(Session session) throws JMSException {
        return isTopic ? session.createTopic(name) : session.createQueue(name);
    }

    /** Splits the consumers into groups, each of which must get every message once. */
    <T> List<List<T>> audiences(List<T> members) {
        return isTopic ? members.stream().map(List::of).toList() : List.of(members);
    }
}
