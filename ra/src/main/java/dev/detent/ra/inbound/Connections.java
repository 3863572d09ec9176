package dev.detent.ra.inbound;

import dev.detent.jms.InboundConnection;
import dev.detent.jms.error.Failures;
import dev.detent.ra.engine.Client;
import dev.detent.wire.Login;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Each endpoint has a connection to itself, except that those with the same login and client ID share one. */
final class Connections {
    private static final System.Logger LOG = System.getLogger(Connections.class.getName());

    private record Key(String address, @Nullable Login login, String clientId) {}

    private final Map<Key, AtomicReference<@Nullable Lease>> slots = new ConcurrentHashMap<>();

    /** Why each engine that is down could not be reached, and those of them that some endpoint is trying just now. */
    private final Map<String, JMSException> down = new ConcurrentHashMap<>();

    private final Set<String> probed = ConcurrentHashMap.newKeySet();

    /** A connection, which closes when all who acquired it have released it. */
    static final class Lease {
        private final InboundConnection inbound;
        private final AtomicReference<@Nullable Lease> slot;
        private final AtomicInteger users = new AtomicInteger(1);

        private Lease(InboundConnection inbound, AtomicReference<@Nullable Lease> slot) {
            this.inbound = inbound;
            this.slot = slot;
        }

        InboundConnection inbound() {
            return inbound;
        }

        void release() {
            if (users.decrementAndGet() == 0) {
                slot.compareAndSet(this, null);
                inbound.close();
            }
        }

        private boolean join() {
            return inbound.isAlive() && users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
        }
    }

    /** A try can take seconds, so an engine that is down gets one of the server's threads, however many beans wait. */
    Lease acquire(Client client, @Nullable String clientId) throws JMSException {
        String address = client.address();
        JMSException outage = down.get(address);
        if (outage != null && !probed.add(address)) {
            throw outage;
        }
        try {
            Lease lease = share(client, clientId);
            down.remove(address);
            return lease;
        } catch (JMSException e) {
            down.compute(address, (key, before) -> Failures.CONNECT_FAILED.equals(e.getErrorCode()) ? e : null);
            throw e;
        } finally {
            if (outage != null) {
                probed.remove(address);
            }
        }
    }

    private Lease share(Client client, @Nullable String clientId) throws JMSException {
        AtomicReference<@Nullable Lease> slot = clientId == null
                ? new AtomicReference<>()
                : slots.computeIfAbsent(
                        new Key(client.address(), client.login(), clientId), key -> new AtomicReference<>());
        synchronized (slot) {
            Lease lease = slot.get();
            if (lease == null || !lease.join()) {
                lease = new Lease(connect(client, clientId), slot);
                slot.set(lease);
            }
            return lease;
        }
    }

    private static InboundConnection connect(Client client, @Nullable String clientId) throws JMSException {
        Connection connection = client.connect();
        try {
            if (clientId != null) {
                connection.setClientID(clientId);
            }
            // The workers notice for themselves, and their endpoint says so.
            connection.setExceptionListener(e -> LOG.log(Level.DEBUG, "An endpoint's connection had a problem", e));
            return new InboundConnection(connection);
        } catch (JMSException e) {
            connection.close();
            throw e;
        }
    }
}
