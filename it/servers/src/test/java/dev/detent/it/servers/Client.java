package dev.detent.it.servers;

import static dev.detent.it.servers.site.Site.DATABASE;
import static dev.detent.it.servers.site.Site.ENGINE;
import static dev.detent.it.servers.site.Site.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.extension.ExtendWith;

/** A base for tests that run outside the server, as a client of its engine. */
@ExtendWith(ArquillianExtension.class)
abstract class Client {
    static List<String> numbered(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> prefix + "-" + number)
                .toList();
    }

    static void send(String queue, List<String> bodies) {
        try (JMSContext context = ENGINE.connect()) {
            bodies.forEach(body -> context.createProducer().send(context.createQueue(queue), body));
        }
    }

    static List<String> drain(String queue) {
        List<String> bodies = new ArrayList<>();
        try (JMSContext context = ENGINE.connect()) {
            JMSConsumer consumer = context.createConsumer(context.createQueue(queue));
            for (String body; (body = consumer.receiveBodyNoWait(String.class)) != null; ) {
                bodies.add(body);
            }
        }
        return bodies;
    }

    /** Waits until the queue is empty and no transaction is open, after which the ledger cannot gain from it. */
    static void awaitConsumed(String queue) {
        patiently(queue + " to be consumed").untilAsserted(() -> {
            assertThat(ENGINE.branches()).isEmpty();
            assertThat(ENGINE.count(queue, "CURDEPTH")).isZero();
        });
    }

    /** Waits until the ledger's entries with the prefix are these, each of them once. */
    static void awaitLedger(String prefix, List<String> expected) {
        patiently("the ledger")
                .untilAsserted(
                        () -> assertThat(DATABASE.entries(prefix)).containsExactlyInAnyOrderElementsOf(expected));
    }
}
