package dev.detent.simulation.client;

import static dev.detent.simulation.Invariant.A_LIVING_CONSUMER_SEES_NO_REPEAT;
import static dev.detent.simulation.Invariant.GOOD_REQUESTS_ARE_SERVED;
import static dev.detent.simulation.Invariant.ORDER_HOLDS;

import dev.detent.runtime.Machine;
import dev.detent.simulation.Event;
import dev.detent.simulation.Work;
import jakarta.jms.CompletionListener;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** One thread of an application, with one session. It knows of its work only what the JMS API tells it. */
final class Clerk {
    private enum Mode {
        AUTOMATIC,
        LISTENER,
        CLIENT,
        TRANSACTED,
        XA
    }

    private static final long CENTURY = 36_500 * 86_400_000L;
    private static final Set<String> OUTAGES = Set.of("CONNECTION_LOST", "OUTCOME_UNKNOWN");

    private final Office office;
    private final Manager manager;
    private final Host host;
    private final XAConnection connection;
    private final Machine machine;
    private final Random random;
    private final Mode mode;

    /** Nobody else reads it. */
    private final String ownQueue;

    private final Map<Object, Integer> lastInLane = new HashMap<>();
    private final Map<String, MessageConsumer> consumers = new LinkedHashMap<>();

    /** Non-persistent sends that have returned, which proves nothing yet. */
    private final List<Work> unconfirmed = new ArrayList<>();

    /** Its automatic acknowledgements on its own queue. */
    private final List<Work> acknowledgements = new ArrayList<>();

    private Session session;
    private MessageProducer producer;
    private XAResource resource;
    private Xid branch;
    private Work unit;
    private Message lastSeen;
    private boolean quitting;

    Clerk(Office office, Manager manager, Host host, XAConnection connection) {
        this.office = office;
        this.manager = manager;
        this.host = host;
        this.connection = connection;
        this.machine = office.machine;
        this.random = office.random;
        this.mode = Mode.values()[random.nextInt(Mode.values().length)];
        this.ownQueue = office.newQueue();
        this.unit = new Work(machine.census);
    }

    void work() {
        attempt(this::open);
        quitting = producer == null;
        while (!quitting && !office.closing && !host.isDead()) {
            long before = office.strands.idleMillis();
            attempt(this::act);
            office.checkEndedInTime(before, mode);
            if (random.nextInt(8) == 0) {
                office.strands.sleep(random.nextInt(random.nextInt(8) == 0 ? 1000 : 10));
            }
        }
        if (!quitting && !host.isDead()) {
            attempt(this::confirmAll);
        }
        unit.proveUndone("the end of its connection");
    }

    private interface Step {
        void take() throws JMSException;
    }

    private void attempt(Step step) {
        try {
            step.take();
        } catch (JMSException e) {
            checkExcused(e);
            quitting |= OUTAGES.contains(e.getErrorCode()) && random.nextInt(4) == 0;
            if (producer != null && (isTransactional() || mode == Mode.CLIENT)) {
                rollBack();
            }
        }
    }

    private void checkExcused(JMSException failure) {
        String code = failure.getErrorCode();
        boolean undone = code.equals("ROLLED_BACK") || failure.getMessage().contains("the session is recovered");
        GOOD_REQUESTS_ARE_SERVED.check(undone || OUTAGES.contains(code) || code.equals("LIMIT"), failure);
    }

    private void open() throws JMSException {
        if (mode == Mode.XA) {
            XASession xa = connection.createXASession();
            session = xa;
            resource = xa.getXAResource();
        } else {
            session = connection.createSession(
                    switch (mode) {
                        case CLIENT -> Session.CLIENT_ACKNOWLEDGE;
                        case TRANSACTED -> Session.SESSION_TRANSACTED;
                        default -> Session.AUTO_ACKNOWLEDGE;
                    });
        }
        if (mode == Mode.LISTENER) {
            Session listening = connection.createSession();
            for (String source : List.of(ownQueue, Office.ORDERS)) {
                Office.consumer(listening, source)
                        .setMessageListener(message -> office.strands.guard(() -> note(message, source)));
            }
        }
        connection.start();
        producer = session.createProducer(null);
    }

    private void act() throws JMSException {
        int choice = random.nextInt(100);
        if (mode == Mode.XA && branch == null) {
            branch = manager.start(resource);
            quitting = branch == null && random.nextInt(4) == 0;
        } else if (choice < 38 || (mode == Mode.LISTENER && choice < 80)) {
            send();
        } else if (choice < 80) {
            receive(List.of(ownQueue, ownQueue, Office.ORDERS, Office.NEWS).get(random.nextInt(4)));
        } else if (choice < 95 && mode != Mode.AUTOMATIC) {
            commit();
        } else if (choice < 98 && mode != Mode.AUTOMATIC) {
            rollBack();
        } else if (consumers.containsKey(ownQueue)) {
            consumers.remove(ownQueue).close();
        }
    }

    private void send() throws JMSException {
        send(office.anyDestination(), random.nextInt(4) > 0, random.nextInt(6) == 0 && mode != Mode.XA);
    }

    private void send(String to, boolean persistent, boolean async) throws JMSException {
        Work work = isTransactional() ? unit : new Work(machine.census).request();
        Books.Item item = office.books.sending(to, persistent, work, branch == null ? this : branch, host);
        Message message = Books.messageOf(item, session);
        Destination destination = Office.destination(session, to);
        producer.setDeliveryMode(persistent ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT);
        producer.setTimeToLive(random.nextInt(4) == 0 ? CENTURY : 0);
        Outcome outcome = new Outcome(isTransactional() ? null : item);
        try {
            if (async) {
                producer.send(destination, message, outcome);
                return;
            }
            producer.send(destination, message);
        } catch (JMSException e) {
            outcome.onException(message, e);
            throw e;
        }
        if (persistent) {
            outcome.onCompletion(message);
        } else if (!isTransactional()) {
            unconfirmed.add(work);
        }
    }

    /** It has lived through the faults, so what it did without an answer must hold. */
    private void confirmAll() throws JMSException {
        if (isTransactional()) {
            return;
        }
        send(ownQueue, true, false);
        acknowledgements.forEach(work -> work.proveDone(machine.now(), "a living consumer"));
        if (office.remembersClients && machine.census.countOf(Event.FULL_DISK) == 0) {
            unconfirmed.forEach(work -> work.proveDone(machine.now(), "a later send"));
        }
    }

    private void receive(String source) throws JMSException {
        if (!consumers.containsKey(source)) {
            consumers.put(source, Office.consumer(session, source));
        }
        MessageConsumer consumer = consumers.get(source);
        boolean wasAlive = !host.isDead();
        Message message = random.nextBoolean() ? consumer.receiveNoWait() : consumer.receive(random.nextInt(1, 30));
        if (message != null && wasAlive && host.isDead() && (mode == Mode.AUTOMATIC || mode == Mode.LISTENER)) {
            office.books.returnedToTheDying(message);
        }
        if (message != null) {
            note(message, source);
        }
    }

    private void note(Message message, String source) throws JMSException {
        if (host.isDead()) {
            return;
        }
        lastSeen = message;
        if (mode != Mode.AUTOMATIC && mode != Mode.LISTENER) {
            office.books.seen(message, source, unit);
        } else if (!source.equals(ownQueue)) {
            office.books.seen(message, source, null);
        } else {
            Work acknowledgement = new Work(machine.census).request();
            acknowledgements.add(acknowledgement);
            Books.Item item = office.books.seen(message, source, acknowledgement);
            Integer before = lastInLane.put(item.lane, item.number);
            A_LIVING_CONSUMER_SEES_NO_REPEAT.check(before == null || before != item.number, item);
            ORDER_HOLDS.check(before == null || before < item.number, item, before);
        }
    }

    private void commit() throws JMSException {
        if (mode == Mode.XA) {
            manager.complete(resource, endBranch(), endUnit());
        } else if (mode == Mode.TRANSACTED) {
            settle(session::commit);
        } else if (mode == Mode.CLIENT && lastSeen != null) {
            settle(lastSeen::acknowledge);
        }
    }

    private void settle(Step settlement) throws JMSException {
        Work work = endUnit().request();
        office.beforeDecision();
        try {
            settlement.take();
        } catch (JMSException e) {
            conclude(work, e);
            throw e;
        }
        machine.census.count(Event.COMMIT);
        work.proveDone(machine.now(), mode);
    }

    private void rollBack() {
        if (!isTransactional() && mode != Mode.CLIENT) {
            return;
        }
        machine.census.count(Event.ROLLBACK);
        Work work = endUnit();
        work.proveUndone("a rollback");
        try {
            if (branch != null) {
                manager.fail(resource, endBranch(), work);
            } else if (mode == Mode.TRANSACTED) {
                session.rollback();
            } else if (mode == Mode.CLIENT) {
                session.recover();
            }
        } catch (JMSException e) {
            checkExcused(e);
            quitting = true;
        }
    }

    private Work endUnit() {
        Work ended = unit;
        unit = new Work(machine.census);
        return ended;
    }

    private Xid endBranch() {
        Xid ended = branch;
        branch = null;
        return ended;
    }

    private boolean isTransactional() {
        return mode == Mode.TRANSACTED || mode == Mode.XA;
    }

    /** Any failure but an unknown outcome says that nothing has happened. */
    private void conclude(Work work, JMSException failure) {
        if (failure.getErrorCode().equals("OUTCOME_UNKNOWN")) {
            machine.census.count(Event.UNKNOWN_OUTCOME);
            work.orphan();
        } else {
            work.proveUndone(failure);
        }
    }

    /** What became of a send. Its item is null in a transaction, whose commit tells. */
    private final class Outcome implements CompletionListener {
        private final Books.Item item;

        Outcome(Books.Item item) {
            this.item = item;
        }

        @Override
        public void onCompletion(Message message) {
            if (item != null) {
                office.strands.guard(() -> item.work.proveDone(machine.now(), item));
            }
        }

        @Override
        public void onException(Message message, Exception failure) {
            if (item != null) {
                office.strands.guard(() -> conclude(item.work, (JMSException) failure));
            }
        }
    }
}
