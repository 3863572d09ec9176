package dev.detent.bridge.route;

import dev.detent.bridge.broker.Broker;
import dev.detent.bridge.broker.PortableDestination;
import dev.detent.bridge.config.Endpoint;
import dev.detent.bridge.config.Side;
import dev.detent.bridge.xa.Participant;
import dev.detent.wire.Address;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** A route's connection to one side. */
public final class BrokerSession implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(BrokerSession.class.getName());

    /** Well above the longest that a route keeps a branch open. */
    private static final int BRANCH_TIMEOUT_SECONDS = 600;

    final Side side;
    final Broker broker;
    final Session session;
    private final XAConnection connection;
    private final XAResource resource;
    private final MessageProducer producer;
    private final Map<PortableDestination, Destination> destinations = new HashMap<>();
    private final AtomicBoolean complained = new AtomicBoolean();

    public BrokerSession(Side side, Broker broker, @Nullable String clientId) throws JMSException, XAException {
        this.side = side;
        this.broker = broker;
        connection = broker.connect();
        try {
            if (clientId != null) {
                connection.setClientID(clientId);
            }
            connection.setExceptionListener(problem -> complained.set(true));
            XASession xa = connection.createXASession();
            session = xa.getSession();
            resource = xa.getXAResource();
            resource.setTransactionTimeout(BRANCH_TIMEOUT_SECONDS);
            producer = session.createProducer(null);
            connection.start();
        } catch (JMSException | XAException | RuntimeException e) {
            close(connection);
            throw e;
        }
    }

    Participant participant() {
        return new Participant(side.toString(), resource);
    }

    public Destination destination(Endpoint endpoint) throws JMSException {
        return broker.destination(session, endpoint);
    }

    /** Remembers the answer, since a provider may ask its broker each time. */
    Destination destination(PortableDestination place) throws JMSException {
        Destination known = destinations.get(place);
        if (known == null) {
            known = broker.destination(session, place);
            destinations.put(place, known);
        }
        return known;
    }

    Destination queue(String name) throws JMSException {
        return destination(new PortableDestination(Address.Kind.QUEUE, name));
    }

    /** Called for each batch, so that the destinations of requesters do not pile up, or outlive their queues. */
    void forgetDestinations() {
        destinations.clear();
    }

    void send(Destination to, Message message, int deliveryMode, int priority, long timeToLive) throws JMSException {
        producer.send(to, message, deliveryMode, priority, timeToLive);
    }

    /** Makes a round trip that changes nothing, and that needs the right to recover. */
    public void ping() throws XAException {
        resource.recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN);
    }

    /** A client also complains of a refused send, so only a ping tells whether the connection is lost. */
    void pingIfInDoubt() throws XAException {
        if (complained.getAndSet(false)) {
            ping();
        }
    }

    @Override
    public void close() {
        close(connection);
    }

    private static void close(XAConnection connection) {
        try {
            connection.close();
        } catch (JMSException | RuntimeException e) {
            LOG.log(Level.DEBUG, "A connection did not close cleanly", e);
        }
    }
}
