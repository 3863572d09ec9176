package dev.detent.it.soak;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.jms.Xids;
import dev.detent.it.soak.Load.Job;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.destination.DetentTopic;
import dev.detent.ra.Relay;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import javax.transaction.xa.XAResource;

/** Clients that come and go, politely or not, and leave it to others to clear up. */
final class Visitors {
    private final String url;
    private final int port;

    Visitors(String url) {
        this.url = url;
        this.port = URI.create(url).getPort();
    }

    List<Job> jobs() {
        return List.of(
                new Job("short connections", 100, this::visit),
                new Job("clients that vanish", 300, this::vanish),
                new Job("clients that return", 300, this::comeBack));
    }

    private void visit(int round) throws JMSException {
        String options = "?client-id=visitor" + round + "&application.name=visitor" + round;
        try (var factory = new DetentConnectionFactory(url + options);
                JMSContext context = factory.createContext()) {
            for (Destination destination : List.of(context.createTemporaryTopic(), context.createQueue("visits"))) {
                JMSConsumer consumer = context.createConsumer(destination);
                Tally tally = new Tally();
                tally.send(context, destination, 1);
                tally.takeAll(consumer);
            }
        }
    }

    /** It is cut off with a message in hand, a transaction and a branch open, a subscription and a temporary queue. */
    private void vanish(int round) throws Exception {
        Queue queue = new DetentQueue("abandoned");
        Tally tally = new Tally();
        try (Relay relay = new Relay(port);
                var factory = new DetentConnectionFactory(relay.url() + "?reconnect.timeout=0");
                JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED);
                XAJMSContext xa = factory.createXAContext()) {
            context.createConsumer(context.createTopic("abandoned"));
            context.createProducer()
                    .send(context.createTemporaryQueue(), "never read")
                    .send(new DetentTopic("abandoned"), "never read");
            tally.send(context, queue, 2);
            context.commit();
            context.createProducer().send(queue, "never committed");
            tally.peek(context.createConsumer(queue));
            xa.getXAResource().start(Xids.next(), XAResource.TMNOFLAGS);
            xa.createProducer().send(queue, "never committed");

            CountDownLatch lost = new CountDownLatch(2);
            context.setExceptionListener(failure -> lost.countDown());
            xa.setExceptionListener(failure -> lost.countDown());
            relay.cut();
            assertThat(lost.await(Run.PATIENCE.toSeconds(), SECONDS)).isTrue();
        }
        try (var factory = new DetentConnectionFactory(url);
                JMSContext heir = factory.createContext()) {
            // The second may not have been fetched, and so be free before the engine has seen the cut.
            assertThat(tally.take(heir.createConsumer(queue, "number = 0")).getJMSRedelivered())
                    .isTrue();
            tally.take(heir.createConsumer(queue));
        }
    }

    private void comeBack(int round) throws Exception {
        try (Relay relay = new Relay(port);
                var factory = new DetentConnectionFactory(relay.url());
                JMSContext context = factory.createContext()) {
            Queue queue = context.createQueue("interrupted");
            JMSConsumer consumer = context.createConsumer(queue);
            Tally tally = new Tally();
            tally.send(context, queue, 2);
            tally.take(consumer);
            relay.cut();
            relay.heal();
            tally.send(context, queue, 1);
            tally.takeAll(consumer);
        }
    }
}
