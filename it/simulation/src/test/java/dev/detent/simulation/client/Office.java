package dev.detent.simulation.client;

import static dev.detent.simulation.Invariant.CALLS_END_IN_TIME;
import static dev.detent.simulation.Invariant.GOOD_REQUESTS_ARE_SERVED;

import dev.detent.runtime.Machine;
import dev.detent.runtime.Site;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** What all the applications of a run share. */
final class Office {
    static final String ORDERS = "orders";

    /** A topic, with one shared and durable subscription. */
    static final String NEWS = "news";

    final Machine machine;
    final Network network;
    final Strands strands;
    final Random random;
    final Books books;
    final List<String> destinations = new ArrayList<>(List.of(ORDERS, NEWS));

    /** Whether the applications are to finish. */
    boolean closing;

    /** Whether the engine has promised to remember a client for longer than any outage lasts. */
    final boolean remembersClients;

    private final int callMillis;
    private final XAConnectionFactory factory;

    Office(Site site, boolean remembersClients) throws ReflectiveOperationException {
        this.machine = site.machine;
        this.network = new Network(site);
        this.strands = network.strands;
        this.random = machine.random;
        this.books = new Books(machine);
        this.remembersClients = remembersClients;
        callMillis = List.of(500, 3000, 20_000).get(random.nextInt(3));
        String url =
                "detent://" + site.hosts() + "?connect.timeout=1s&sib.trm.linger=1s&call.timeout=" + callMillis + "ms"
                        + (random.nextBoolean() ? "&heartbeat.interval=2s&heartbeat.timeout=2s" : "")
                        + (random.nextInt(5) == 0 ? "&reconnect.timeout=2s" : "")
                        + (random.nextBoolean() ? "&prefetch.messages=" + random.nextInt(1, 5) : "");
        factory = ClientLoader.factory(url);
    }

    /** Tries until it has a connection, or returns null if this process has died. */
    XAConnection connect() {

        while (!Strands.current().host.isDead()) {
            try {
                return factory.createXAConnection();
            } catch (JMSException e) {
                GOOD_REQUESTS_ARE_SERVED.check("CONNECT_FAILED".equals(e.getErrorCode()), e);
                strands.sleep(500);
            }
        }
        return null;
    }

    /** A fault at a random moment seldom hits the call that decides a transaction. */
    void beforeDecision() {
        if (!closing && random.nextInt(12) == 0) {
            Strands.current().host.strikeConnection();
        }
    }

    String newQueue() {
        String name = "queue" + destinations.size();
        destinations.add(name);
        return name;
    }

    /** The newest queues are those that have a consumer. */
    String anyDestination() {
        int choice = random.nextInt(6);
        return destinations.get(choice < 2 ? choice : Math.max(0, destinations.size() + 1 - choice));
    }

    static Destination destination(Session session, String name) throws JMSException {
        return name.equals(NEWS) ? session.createTopic(name) : session.createQueue(name);
    }

    static MessageConsumer consumer(Session session, String name) throws JMSException {
        return name.equals(NEWS)
                ? session.createSharedDurableConsumer(session.createTopic(name), name)
                : session.createConsumer(session.createQueue(name));
    }

    /** A commit may wait for its sends, then for its answer, then for a rollback. */
    void checkEndedInTime(long idleMillisBefore, Object call) {
        long waited = strands.idleMillis() - idleMillisBefore;
        CALLS_END_IN_TIME.check(waited <= 3L * callMillis + 1000, call, waited);
    }
}
