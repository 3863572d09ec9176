package dev.detent.it.soak;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.jms.Xids;
import dev.detent.it.soak.Load.Job;
import dev.detent.it.soak.Load.Step;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentQueue;
import jakarta.jms.BytesMessage;
import jakarta.jms.CompletionListener;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.Topic;
import jakarta.jms.XAJMSContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** The work of applications that stay. Their connections and sessions last the whole run, so what those keep shows. */
final class Traffic implements AutoCloseable {
    static final Queue POISON = new DetentQueue("poison");
    static final Queue DEAD = new DetentQueue("poison.dead");
    static final Queue PERISHABLE = new DetentQueue("perishable");
    static final Queue EXPIRED = new DetentQueue("perishable.expired");
    static final Queue UNWANTED = new DetentQueue("unwanted");
    static final String RETAINED = "history";

    private static final long HOUR = Duration.ofHours(1).toMillis();

    private final DetentConnectionFactory factory;
    private final JMSContext shared;
    private final XAJMSContext xa;
    private final Queue lasting = new DetentQueue("lasting");
    private final Tally stragglers = new Tally();
    private final List<JMSContext> sessions = new ArrayList<>();

    Traffic(String url) {
        factory = new DetentConnectionFactory(url);
        shared = factory.createContext();
        shared.setClientID("traffic");
        xa = factory.createXAContext();
    }

    List<Job> jobs() {
        return List.of(
                new Job("persistent", 100, persistent()),
                new Job("non-persistent", 100, nonPersistent()),
                new Job("transactions", 100, transactions()),
                new Job("XA", 100, branches()),
                new Job("dead letters", 200, deadLetters()),
                new Job("topics", 200, topics()),
                new Job("catching up", 200, catchingUp()),
                new Job("selectors", 100, selectors()),
                new Job("novelties", 100, novelties()),
                new Job("groups", 100, groups()),
                new Job("expiry and delays", 100, lifetimes()),
                new Job("large messages", 3000, largeMessages()),
                new Job("requests", 100, requests()),
                new Job("stragglers", 500, stragglers()));
    }

    void drain() throws JMSException {
        stragglers.takeAll(session().createConsumer(lasting));
    }

    @Override
    public void close() {
        xa.close();
        sessions.forEach(JMSContext::close);
        shared.close();
        factory.close();
    }

    private Step persistent() {
        JMSContext context = session();
        Queue queue = context.createQueue("persistent");
        JMSConsumer consumer = context.createConsumer(queue);
        Tally tally = new Tally();
        return round -> {
            tally.send(context, context.createProducer().setPriority(round % 10), queue, 5);
            tally.takeAll(consumer);
        };
    }

    private Step nonPersistent() {
        JMSContext context = session();
        Queue queue = context.createQueue("non-persistent");
        BlockingQueue<Message> heard = new LinkedBlockingQueue<>();
        session(JMSContext.DUPS_OK_ACKNOWLEDGE).createConsumer(queue).setMessageListener(heard::add);
        CompletionListener completion = new CompletionListener() {
            @Override
            public void onCompletion(Message message) {}

            @Override
            public void onException(Message message, Exception failure) {
                // The message will be missed.
                failure.printStackTrace();
            }
        };
        Tally tally = new Tally();
        return round -> {
            JMSProducer producer = context.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT);
            tally.send(context, producer.setAsync(round % 2 == 0 ? completion : null), queue, 20);
            for (int i = 0; i < 20; i++) {
                tally.count(heard.poll(Run.PATIENCE.toSeconds(), SECONDS));
            }
        };
    }

    private Step transactions() {
        JMSContext context = session(JMSContext.SESSION_TRANSACTED);
        Queue queue = context.createQueue("transactions");
        JMSConsumer consumer = context.createConsumer(queue);
        Tally tally = new Tally();
        return round -> {
            context.createProducer().send(queue, "never committed");
            context.rollback();
            tally.send(context, queue, 10);
            context.commit();
            tally.peek(consumer);
            context.rollback();
            assertThat(tally.take(consumer).getJMSRedelivered()).isTrue();
            tally.takeAll(consumer);
            context.commit();
        };
    }

    private Step branches() {
        Queue queue = xa.createQueue("branches");
        JMSConsumer consumer = xa.createConsumer(queue);
        XAResource resource = xa.getXAResource();
        Tally tally = new Tally();
        return round -> {
            Xid sending = branch(round, unused -> tally.send(xa, queue, 2));
            resource.prepare(sending);
            resource.commit(sending, false);

            Xid failing = branch(round, unused -> {
                tally.peek(consumer);
                xa.createProducer().send(queue, "never committed");
            });
            if (round % 2 == 0) {
                resource.prepare(failing);
                assertThat(resource.recover(XAResource.TMSTARTRSCAN)).hasSize(1);
            }
            resource.rollback(failing);
            resource.commit(branch(round, unused -> tally.takeAll(consumer)), true);
        };
    }

    private Xid branch(int round, Step work) throws Exception {
        Xid xid = Xids.next();
        xa.getXAResource().start(xid, XAResource.TMNOFLAGS);
        work.run(round);
        xa.getXAResource().end(xid, XAResource.TMSUCCESS);
        return xid;
    }

    private Step deadLetters() {
        JMSContext context = session(JMSContext.CLIENT_ACKNOWLEDGE);
        JMSConsumer consumer = context.createConsumer(POISON);
        JMSConsumer undertaker = context.createConsumer(DEAD);
        Tally tally = new Tally();
        return round -> {
            tally.send(context, POISON, 1);
            for (int failure = 0; failure < Operator.FAILURES; failure++) {
                tally.peek(consumer);
                context.recover();
            }
            tally.take(undertaker).acknowledge();
        };
    }

    private Step topics() {
        JMSContext context = session();
        Topic all = context.createTopic("prices/#");
        JMSConsumer staying = context.createConsumer(all);
        return round -> {
            Topic topic = context.createTopic("prices/" + round + "/gold");
            context.createDurableConsumer(topic, "away" + round).close();
            JMSConsumer passing = context.createConsumer(all, "round = " + round);
            JMSConsumer sharing = context.createSharedConsumer(topic, "shared" + round);

            JMSProducer producer =
                    context.createProducer().setProperty("round", round).setDeliveryMode(mode(round));
            List<Tally> tallies = List.of(new Tally(), new Tally(), new Tally(), new Tally());
            for (int i = 0; i < 3; i++) {
                Message message = context.createTextMessage("price");
                for (Tally tally : tallies) {
                    tally.next(message);
                }
                producer.send(topic, message);
            }

            try (passing;
                    sharing;
                    JMSConsumer returned = context.createDurableConsumer(topic, "away" + round)) {
                tallies.get(0).takeAll(staying);
                tallies.get(1).takeAll(passing);
                tallies.get(2).takeAll(sharing);
                tallies.get(3).takeAll(returned);
            }
            context.unsubscribe("away" + round);
        };
    }

    private Step catchingUp() {
        JMSContext context = session();
        return round -> {
            Tally tally = new Tally();
            String topic = RETAINED + "/" + round;
            tally.send(context, context.createTopic(topic), 2);
            try (JMSConsumer consumer = context.createConsumer(context.createTopic(topic + "?from=oldest"))) {
                tally.takeAll(consumer);
            }
        };
    }

    /** Each round brings new values, and a new property for the engine to index. */
    private Step selectors() {
        JMSContext context = session();
        Queue queue = context.createQueue("selectors");
        return round -> {
            Map<String, JMSProducer> producers = Map.of(
                    "JMSCorrelationID = 'reply" + round + "'",
                            context.createProducer().setJMSCorrelationID("reply" + round),
                    "customer IN ('c" + round + "', 'none')",
                            context.createProducer().setProperty("customer", "c" + round),
                    "amount >= " + round, context.createProducer().setProperty("amount", round),
                    "flag" + round + " = 'set'", context.createProducer().setProperty("flag" + round, "set"));
            Map<String, Tally> tallies = new HashMap<>();
            for (Map.Entry<String, JMSProducer> each : producers.entrySet()) {
                tallies.computeIfAbsent(each.getKey(), selector -> new Tally())
                        .send(context, each.getValue(), queue, 1);
            }
            try (QueueBrowser browser = context.createBrowser(queue, "amount = " + round)) {
                assertThat(Collections.list((Enumeration<?>) browser.getEnumeration()))
                        .hasSize(1);
            }
            for (Map.Entry<String, Tally> each : tallies.entrySet()) {
                try (JMSConsumer consumer = context.createConsumer(queue, each.getKey())) {
                    each.getValue().takeAll(consumer);
                }
            }
        };
    }

    /** The engine remembers thousands of topics and of selectors' shapes. This fills both tables early in the run. */
    private Step novelties() {
        JMSContext context = session();
        Queue empty = context.createQueue("empty");
        JMSProducer producer = context.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        return round -> {
            for (int i = 0; i < 10; i++) {
                context.createConsumer(empty, "size" + round + "_" + i + " > 0").close();
            }
            for (int i = 0; i < 100; i++) {
                producer.send(context.createTopic("unheard/" + round + "/" + i), "for nobody");
            }
        };
    }

    /** No group is ever ended, and they come fast enough to pass what a queue remembers early in the run. */
    private Step groups() {
        JMSContext context = session(JMSContext.SESSION_TRANSACTED);
        Queue queue = context.createQueue("groups");
        JMSConsumer consumer = context.createConsumer(queue);
        Tally tally = new Tally();
        return round -> {
            for (int group = 0; group < 20; group++) {
                tally.send(
                        context,
                        context.createProducer().setProperty("JMSXGroupID", round + "." + group),
                        queue,
                        1 + group % 2);
            }
            context.commit();
            tally.takeAll(consumer);
            context.commit();
        };
    }

    private Step lifetimes() {
        JMSContext context = session();
        Queue delayed = context.createQueue("delayed");
        JMSConsumer waiting = context.createConsumer(delayed);
        JMSConsumer collector = context.createConsumer(EXPIRED);
        Tally tally = new Tally();
        return round -> {
            JMSProducer brief = context.createProducer().setTimeToLive(5).setDeliveryMode(mode(round));
            brief.send(UNWANTED, "discarded at its end");
            tally.send(context, brief, PERISHABLE, 1);
            tally.take(collector);

            // Its deadline must go with the message, and not an hour later.
            tally.send(context, context.createProducer().setDeliveryDelay(5).setTimeToLive(HOUR), delayed, 1);
            tally.take(waiting);
        };
    }

    private Step largeMessages() {
        JMSContext context = session();
        Queue queue = context.createQueue("large");
        JMSConsumer consumer = context.createConsumer(queue);
        Tally tally = new Tally();
        return round -> {
            byte[] body = new byte[(3 << 20) + round];
            new SplittableRandom(round).nextBytes(body);
            BytesMessage message = context.createBytesMessage();
            message.writeBytes(body);
            context.createProducer().setDeliveryMode(mode(round)).send(queue, tally.next(message));
            assertThat(Arrays.mismatch(tally.take(consumer).getBody(byte[].class), body))
                    .isEqualTo(-1);
        };
    }

    private Step requests() {
        JMSContext context = session();
        Queue requests = context.createQueue("requests");
        JMSConsumer server = context.createConsumer(requests);
        Tally tally = new Tally();
        return round -> {
            TemporaryQueue replies = context.createTemporaryQueue();
            tally.send(context, context.createProducer().setJMSReplyTo(replies), requests, 1);
            tally.send(context, tally.take(server).getJMSReplyTo(), 1);
            try (JMSConsumer consumer = context.createConsumer(replies)) {
                tally.take(consumer);
            }
            replies.delete();
        };
    }

    /** These stay for a minute, so each segment of the log has some that must be moved before it is released. */
    private Step stragglers() {
        JMSContext context = session();
        return round -> {
            stragglers.send(context, lasting, 1);
            try (JMSConsumer consumer = context.createConsumer(lasting)) {
                stragglers.takeAllBut(120, consumer);
            }
        };
    }

    private JMSContext session() {
        return session(JMSContext.AUTO_ACKNOWLEDGE);
    }

    private JMSContext session(int mode) {
        JMSContext session = shared.createContext(mode);
        sessions.add(session);
        return session;
    }

    private static int mode(int round) {
        return round % 2 == 0 ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
    }
}
