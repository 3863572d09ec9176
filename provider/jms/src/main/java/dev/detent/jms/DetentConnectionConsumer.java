package dev.detent.jms;

import static dev.detent.jms.transport.ConnectionOptions.FOREVER;

import dev.detent.jms.error.Failures;
import dev.detent.jms.protocol.ClientConsumer;
import dev.detent.wire.Source;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Starts a server session whenever there is a message for one. It consumes nothing itself: a lookout waits for a
 * message and leaves it unseen, and then the server's session takes a {@link ServerSessionBatch} as any consumer would.
 * So each message is settled by the session that dealt with it.
 */
final class DetentConnectionConsumer implements ConnectionConsumer {
    private static final long RETRY_SECONDS = 1;
    private static final long OPENING_SECONDS = 1;

    private final DetentConnection connection;
    private final DetentSession own;
    private final Source source;
    private final ServerSessionPool pool;
    private final int maxMessages;
    private final Set<ClientConsumer> consumers = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Boolean> closing = new CompletableFuture<>();
    private volatile CompletableFuture<Boolean> opening = CompletableFuture.completedFuture(true);
    private volatile @Nullable ServerSessionBatch latest;
    private @Nullable ClientConsumer lookout;

    DetentConnectionConsumer(DetentConnection connection, Source source, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        this.connection = connection;
        this.source = source;
        this.pool = pool;
        this.maxMessages = maxMessages;
        own = connection.createSession(Session.AUTO_ACKNOWLEDGE);
        try {
            if (source.shared() && !source.durable()) {
                open(own); // It asks for nothing, and keeps the subscription alive between the other client consumers.
            }
            lookout = open(own);
        } catch (JMSException e) {
            own.close();
            throw e;
        }
    }

    void start() {
        Thread thread = new Thread(this::serve, "detent-connection-consumer");
        thread.setDaemon(false); // As for a listener: an application that only listens stays alive.
        thread.start();
    }

    @Override
    public ServerSessionPool getServerSessionPool() throws JMSException {
        if (closing.isDone()) {
            throw Failures.closed("connection consumer");
        }
        return pool;
    }

    /** Waits for the listeners that are running on other threads. */
    @Override
    public void close() throws JMSException {
        closing.complete(true);
        // A consumer on its way should be closed with the others, but in an outage it may not arrive for a long time.
        opening.copy()
                .completeOnTimeout(true, OPENING_SECONDS, TimeUnit.SECONDS)
                .join();
        ServerSessionBatch batch = latest;
        if (batch != null) {
            batch.makeWay();
        }
        List.copyOf(consumers).forEach(this::release);
        own.close();
        connection.forget(this);
    }

    /** Returns null once this is closed, so that no late batch makes a subscription anew. */
    synchronized @Nullable ClientConsumer open(DetentSession session) throws JMSException {
        opening = new CompletableFuture<>();
        try {
            if (closing.isDone()) {
                return null;
            }
            ClientConsumer clientConsumer = session.openConsumer(source);
            consumers.add(clientConsumer);
            if (closing.isDone()) {
                release(clientConsumer);
                return null;
            }
            return clientConsumer;
        } finally {
            opening.complete(true);
        }
    }

    void release(ClientConsumer clientConsumer) {
        clientConsumer.close();
        consumers.remove(clientConsumer);
    }

    /** Waits for a message, and leaves it unseen. */
    boolean sightsMessage(long timeoutNanos) throws JMSException {
        ClientConsumer clientConsumer = lookout == null ? open(own) : lookout;
        lookout = null;
        AtomicBoolean sighted = new AtomicBoolean();
        if (clientConsumer != null) {
            try {
                clientConsumer.receive(timeoutNanos, delivery -> {
                    sighted.set(true);
                    return null;
                });
            } finally {
                release(clientConsumer); // Left open, it would keep the message's group to itself.
            }
        }
        return sighted.get();
    }

    private void serve() {
        while (!closing.isDone() && isConnected()) {
            try {
                boolean waiting = sightsMessage(FOREVER);
                while (waiting) {
                    waiting = startBatch();
                }
            } catch (JMSException | RuntimeException e) {
                pauseAfter(e instanceof CompletionException && e.getCause() instanceof Exception cause ? cause : e);
            }
        }
    }

    /** Returns whether a further message is known to be waiting. */
    private boolean startBatch() throws JMSException {
        ServerSession server = pool.getServerSession();
        ServerSessionBatch batch = new ServerSessionBatch(this, maxMessages, source.durable() && !source.shared());
        latest = batch;
        try {
            sessionOf(server).load(batch);
        } finally {
            server.start(); // Nothing else returns it to its pool.
        }
        return !closing.isDone() && batch.awaitWay();
    }

    private DetentSession sessionOf(ServerSession server) throws JMSException {
        if (server.getSession() instanceof DetentSession session && session.isOf(connection)) {
            return session;
        }
        throw Failures.illegalState("A ServerSession needs a session of its ConnectionConsumer's connection");
    }

    private void pauseAfter(Exception cause) {
        if (!closing.isDone() && isConnected()) {
            connection.report(Failures.of(
                    "SERVER_SESSION_FAILED",
                    "The ConnectionConsumer on " + source.address() + " will try again after this: " + cause,
                    cause));
            closing.copy()
                    .completeOnTimeout(false, RETRY_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
    }

    private boolean isConnected() {
        return connection.clientConnection().isAlive();
    }
}
