package dev.detent.it.compare;

import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.Session.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;

import dev.detent.it.compare.Source.Kind;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A random program of one thread, two connections and four sessions. Its choices depend only on its seed and on what
 * it has seen, and it steers clear of whatever the specification leaves open.
 */
final class Program {
    private static final int STEPS = 120;
    private static final int WORKERS = 4;

    private final Dice dice;
    private final Letters letters;
    private final String prefix;
    private final Transcript transcript;
    private final List<Worker> workers = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    /** By source and message number. */
    private final Map<String, Integer> deliveries = new HashMap<>();
    /** The connection with a client ID, to which the named subscriptions belong. */
    private Connection subscriber;

    private int sessions;

    /** The prefix keeps its destinations apart from those of other programs. */
    Program(long seed, String prefix, Transcript transcript) {
        this.dice = new Dice(seed);
        this.letters = new Letters(dice);
        this.prefix = prefix;
        this.transcript = transcript;
    }

    void runOn(ConnectionFactory factory) throws JMSException {
        try (Connection first = factory.createConnection();
                Connection second = factory.createConnection()) {
            subscriber = first;
            first.setClientID(prefix);
            first.start();
            second.start();
            for (int i = 0; i < WORKERS; i++) {
                workers.add(newWorker(i < WORKERS - 1 ? first : second));
            }
            chooseSources(workers.get(0).session);
            for (int step = 0; step < STEPS; step++) {
                step(dice.pick(workers), dice.pick(sources));
            }
            collectWhatIsLeft();
            transcript.end();
        }
    }

    private void chooseSources(Session session) throws JMSException {
        Topic topic = session.createTopic(prefix + "topic");
        sources.add(new Source(Kind.QUEUE, "queue", session.createQueue(prefix + "queue")));
        for (int i = 0; i < 3; i++) {
            Kind kind = dice.of(Kind.values());
            String name = kind + "-" + i;
            sources.add(new Source(kind, name, kind == Kind.QUEUE ? session.createQueue(prefix + name) : topic));
        }
    }

    private void step(Worker worker, Source source) throws JMSException {
        switch (dice.below(20)) {
            case 0, 1, 2, 3, 4 -> send(worker, source.destination);
            case 5, 6, 7, 8, 9, 10 -> receive(source, dice.oneIn(3) ? Integer.MAX_VALUE : 1 + dice.below(3));
            case 11, 12 -> succeed(worker);
            case 13, 14 -> fail(worker);
            case 15 -> open(source);
            case 16 -> close(source);
            case 17 -> {
                if (source.kind == Kind.QUEUE) {
                    browse(worker, source);
                } else if (source.isStored && dice.oneIn(2)) {
                    unsubscribe(source);
                }
            }
            case 18 -> replace(worker);
            default -> misuse(worker.connection);
        }
    }

    private void send(Worker worker, Destination destination) throws JMSException {
        int priority = dice.oneIn(2) ? Message.DEFAULT_PRIORITY : dice.below(10);
        int mode = dice.oneIn(4) ? NON_PERSISTENT : PERSISTENT;
        String lane = worker + " priority " + priority + " mode " + mode;
        List<Source> reached = sources.stream()
                .filter(source -> source.destination.equals(destination))
                .toList();
        List<Integer> numbers = new ArrayList<>();
        try (MessageProducer producer = worker.session.createProducer(destination)) {
            for (int left = dice.below(5); left >= 0; left--) {
                Message message = letters.next(worker.session, lane);
                producer.send(message, mode, priority, 0);
                numbers.add(message.getIntProperty(Letters.NUMBER));
            }
        }
        transcript.note("send " + numbers + " to " + reached + " by " + lane);
        worker.sent(() -> reached.forEach(source -> source.gained(lane)));
        if (mode == NON_PERSISTENT) {
            // Such a send need not wait. After a round trip, the other connection cannot overtake it.
            worker.session.createTemporaryQueue().delete();
        }
    }

    /** Takes all there is, unless it is fixed which messages come first. */
    private void receive(Source source, int wanted) throws JMSException {
        if (source.consumer == null) {
            open(source);
        }
        int limit = source.hasFixedOrder() ? wanted : Integer.MAX_VALUE;
        transcript.note("receive " + (limit == Integer.MAX_VALUE ? "all" : "some") + " from " + source);
        Sightings sightings = new Sightings();
        for (int taken = 0; taken < limit; taken++) {
            Message message = transcript.receive(source.consumer);
            if (message == null) {
                source.drained();
                break;
            }
            int times = deliveries.merge(keyOf(source, message), 1, Integer::sum);
            source.worker.received(source, message, times);
            sightings.addReceived(message, times > 1);
        }
        sightings.noteIn(transcript);
    }

    /** It is left open whether a browser sees what a consumer has fetched or holds. */
    private void browse(Worker worker, Source queue) throws JMSException {
        close(queue);
        succeedIf(each -> each.holds(queue));
        String selector = letters.selector();
        transcript.note("browse " + queue + " where " + selector);
        Sightings sightings = new Sightings();
        try (QueueBrowser browser = worker.session.createBrowser((Queue) queue.destination, selector)) {
            for (Object each : Collections.list((Enumeration<?>) browser.getEnumeration())) {
                Message message = (Message) each;
                sightings.addBrowsed(message, deliveries.containsKey(keyOf(queue, message)));
            }
        }
        sightings.noteIn(transcript);
    }

    /** A shared subscription's new consumer opens before the old one closes, which keeps the subscription alive. */
    private void open(Source source) throws JMSException {
        boolean handsOver = source.isShared() && source.consumer != null;
        if (!handsOver) {
            close(source);
        }
        if (!handsOver && (!source.isStored || dice.oneIn(5))) {
            if (source.isStored && source.isShared()) {
                unsubscribe(source); // Artemis refuses a new selector here, where it should start afresh.
            }
            prepareToChange(source);
            source.redefine(letters.selector(), dice.oneIn(4));
        }
        boolean isNamed = source.isDurable() || source.isShared();
        Worker worker = dice.pick(workers.stream()
                .filter(each -> !isNamed || each.connection.equals(subscriber))
                .toList());
        transcript.note("open " + source + " in " + worker + (handsOver ? " by handover" : "") + " noLocal "
                + source.noLocal + " where " + source.selector);
        MessageConsumer opened = source.consumerIn(worker.session);
        if (handsOver) {
            source.consumer.close();
        }
        source.consumer = opened;
        source.worker = worker;
        source.isStored = source.isDurable();
    }

    private void close(Source source) throws JMSException {
        if (source.consumer != null) {
            transcript.note("close " + source);
            source.consumer.close();
            source.consumer = null;
        }
    }

    private void unsubscribe(Source source) throws JMSException {
        close(source);
        prepareToChange(source);
        transcript.note("unsubscribe " + source);
        workers.get(0).session.unsubscribe(source.name);
        source.isStored = false;
    }

    /** It is left open what a subscription that comes or goes does to unsettled work. */
    private void prepareToChange(Source source) throws JMSException {
        if (source.kind != Kind.QUEUE) {
            succeedIf(worker -> worker.holds(source) || worker.hasUncommittedSends());
        }
    }

    private void succeedIf(Predicate<Worker> condition) throws JMSException {
        for (Worker worker : workers) {
            if (condition.test(worker)) {
                succeed(worker);
            }
        }
    }

    private void succeed(Worker worker) throws JMSException {
        if (worker.settlesByHand()) {
            transcript.note((worker.isTransacted() ? "commit " : "acknowledge ") + worker);
            worker.succeed();
        }
    }

    private void fail(Worker worker) throws JMSException {
        if (worker.mode != DUPS_OK_ACKNOWLEDGE && worker.mayFail()) {
            transcript.note((worker.isTransacted() ? "roll back " : "recover ") + worker);
            worker.fail();
        }
    }

    private void replace(Worker worker) throws JMSException {
        if (!worker.mayFail()) {
            succeed(worker);
        }
        transcript.note("close " + worker);
        worker.close();
        sources.stream().filter(source -> worker.equals(source.worker)).forEach(source -> source.consumer = null);
        workers.set(workers.indexOf(worker), newWorker(worker.connection));
    }

    private Worker newWorker(Connection connection) throws JMSException {
        int mode = dice.of(
                SESSION_TRANSACTED,
                SESSION_TRANSACTED,
                CLIENT_ACKNOWLEDGE,
                CLIENT_ACKNOWLEDGE,
                AUTO_ACKNOWLEDGE,
                DUPS_OK_ACKNOWLEDGE);
        Worker worker = new Worker("session" + ++sessions, connection, mode);
        transcript.note("open " + worker + " in mode " + mode);
        return worker;
    }

    private void misuse(Connection connection) throws JMSException {
        Misuse misuse = dice.pick(Misuse.ALL);
        try (Session session = connection.createSession(AUTO_ACKNOWLEDGE)) {
            Queue queue = session.createQueue(prefix + "unused");
            transcript.note("try " + misuse.name() + ": "
                    + Outcome.ofDoing(() -> misuse.attempt().make(connection, session, queue)));
        }
    }

    private void collectWhatIsLeft() throws JMSException {
        for (Worker worker : List.copyOf(workers)) {
            replace(worker);
        }
        for (Source source : sources) {
            if (source.kind == Kind.QUEUE || source.isStored) {
                source.selector = source.isStored ? source.selector : null;
                source.worker = workers.get(0);
                source.consumer = source.consumerIn(source.worker.session);
                receive(source, Integer.MAX_VALUE);
            }
        }
    }

    private static String keyOf(Source source, Message message) throws JMSException {
        return source + "#" + message.getIntProperty(Letters.NUMBER);
    }
}
