package dev.detent.jms.protocol;

import static dev.detent.jms.transport.ConnectionOptions.FOREVER;

import dev.detent.jms.transport.Background;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a connection's frames. A thread that waits for something reads the transport itself unless another already
 * does, so an answer usually costs no hand-off. A background thread reads only while the application does not.
 */
final class Inbox {
    private static final long UNREAD_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    private final ClientConnection connection;
    private final Condition background;
    private final ArrayDeque<Condition> followers = new ArrayDeque<>();

    /** The signal of the thread that holds the read role. */
    private @Nullable Condition leader;

    /** Where the leader is blocked, if it is. */
    private @Nullable Wire reading;

    private boolean readSinceWatch;
    private boolean watching;

    Inbox(ClientConnection connection, Condition background) {
        this.connection = connection;
        this.background = background;
    }

    /**
     * Waits until {@code ready}, the deadline or the connection's end. Whoever makes it ready must {@link #wake} the
     * signal.
     */
    void await(Condition signal, BooleanSupplier ready, long deadline) throws InterruptedException {
        try {
            while (!ready.getAsBoolean() && connection.isAlive()) {
                long left = deadline - System.nanoTime();
                if (left <= 0) {
                    return;
                }
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                if (needsLeader()) {
                    lead(signal, left);
                } else {
                    follow(signal, left);
                }
            }
        } finally {
            handOn();
        }
    }

    void wake(Condition signal) {
        signal.signalAll();
        if (reading != null && signal.equals(leader)) {
            reading.wakeReader();
        }
    }

    void wakeAll() {
        followers.forEach(Condition::signalAll);
        if (reading != null) {
            reading.wakeReader();
        }
    }

    private boolean needsLeader() {
        return leader == null && connection.wire().isOpen();
    }

    @SuppressWarnings("WaitNotInLoop") // The loop is in await.
    private void follow(Condition signal, long nanos) throws InterruptedException {
        followers.addLast(signal);
        try {
            signal.awaitNanos(nanos);
        } finally {
            followers.removeLastOccurrence(signal);
        }
    }

    private void lead(Condition signal, long nanos) {
        Wire wire = connection.wire();
        leader = signal;
        try {
            boolean heard = read(wire, Math.min(nanos, wire.nanosToHeartbeat()));
            long now = System.nanoTime();
            for (Response frame = wire.next(); frame != null; frame = wire.next()) {
                ResponseRouter.route(connection, frame, now);
            }
            if (wire.isOpen() && wire.checkHeartbeat(heard)) {
                connection.postSoon(new Request.Ping());
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            connection.lose(wire, e);
        } finally {
            leader = null;
            readSinceWatch = true;
        }
    }

    private boolean read(Wire wire, long nanos) throws IOException {
        reading = wire;
        connection.unlock();
        try {
            return wire.read(nanos);
        } finally {
            connection.lock();
            reading = null;
        }
    }

    private void handOn() {
        if (!needsLeader()) {
            return;
        }
        if (!followers.isEmpty()) {
            followers.getLast().signalAll();
        } else if (!watching) {
            watchLater();
        }
    }

    private void watchLater() {
        watching = true;
        readSinceWatch = false;
        Background.after(UNREAD_NANOS, this::watch);
    }

    /** Takes the lock. Behind a leader that is still waiting it stops looking: that one starts it again on leaving. */
    private void watch() {
        connection.lock();
        try {
            watching = false;
            if (!needsLeader()) {
                return;
            }
            if (readSinceWatch) {
                watchLater();
            } else {
                Background.run(this::readInBackground);
            }
        } finally {
            connection.unlock();
        }
    }

    private void readInBackground() {
        connection.lock();
        try {
            while (needsLeader() && followers.isEmpty()) {
                lead(background, FOREVER);
            }
            handOn();
        } finally {
            connection.unlock();
        }
    }
}
