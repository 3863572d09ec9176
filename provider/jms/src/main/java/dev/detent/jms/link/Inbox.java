package dev.detent.jms.link;

import dev.detent.wire.Transport;
import dev.detent.wire.frame.FrameBuffer;
import dev.detent.wire.frame.Heartbeat;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a link's frames. A thread that waits for something reads the transport itself unless another already does, so
 * an answer usually costs no hand-off. A background thread reads only while the application does not.
 */
final class Inbox {
    private static final long UNREAD_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    /** Not the engine's present limit: it may hold messages that it took under a higher one. */
    private static final int MAX_FRAME_BYTES = 128 << 20;

    /** One for each thread, since direct memory is too dear to allocate for each connection. */
    private static final ThreadLocal<ByteBuffer> CHUNK =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(64 * 1024));

    private final Link link;
    private final Transport transport;
    private final Condition background;
    private final ArrayDeque<Condition> followers = new ArrayDeque<>();
    private Heartbeat heartbeat = new Heartbeat(0, 0, 0);

    /** The signal of the thread that holds the read role. */
    private @Nullable Condition leader;

    private boolean inTransport;
    private boolean readSinceWatch;
    private boolean watching;

    // The leader alone uses these two, partly outside the lock.
    private final FrameBuffer<Response> frames = new FrameBuffer<>(Response::read, MAX_FRAME_BYTES);
    private final List<Response> arrived = new ArrayList<>();

    Inbox(Link link, Transport transport, Condition background) {
        this.link = link;
        this.transport = transport;
        this.background = background;
    }

    void startHeartbeat(long intervalMillis, long timeoutMillis) {
        heartbeat = new Heartbeat(intervalMillis, timeoutMillis, millis());
    }

    /** Waits until {@code ready}, the deadline or the link's end. Whoever makes it ready must {@link #wake} the signal. */
    void await(Condition signal, BooleanSupplier ready, long deadline) throws InterruptedException {
        try {
            while (!ready.getAsBoolean() && link.isAlive()) {
                long left = deadline - System.nanoTime();
                if (left <= 0) {
                    return;
                }
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                if (leader == null) {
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
        if (inTransport && signal.equals(leader)) {
            transport.wakeReader();
        }
    }

    void wakeAll() {
        followers.forEach(Condition::signalAll);
        if (inTransport) {
            transport.wakeReader();
        }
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
        leader = signal;
        try {
            boolean heard = read(Math.min(nanos, nanosToHeartbeat()));
            routeArrived();
            checkHeartbeat(heard);
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            link.fail(e);
        } finally {
            leader = null;
            readSinceWatch = true;
        }
    }

    private boolean read(long nanos) throws IOException {
        inTransport = true;
        link.unlock();
        try {
            ByteBuffer chunk = CHUNK.get().clear();
            int count = transport.read(chunk, nanos);
            if (count < 0) {
                throw new EOFException("the engine closed the connection");
            }
            frames.add(chunk.flip());
            for (Response frame = frames.next(); frame != null; frame = frames.next()) {
                arrived.add(frame);
            }
            return count > 0;
        } finally {
            link.lock();
            inTransport = false;
        }
    }

    private void routeArrived() {
        long now = System.nanoTime();
        for (Response frame : arrived) {
            link.route(frame, now);
        }
        arrived.clear();
    }

    private void checkHeartbeat(boolean heard) throws IOException {
        if (heard) {
            heartbeat.heard(millis());
            return;
        }
        Heartbeat.Verdict verdict = heartbeat.check(millis());
        if (verdict == Heartbeat.Verdict.PING) {
            link.postSoon(new Request.Ping());
        } else if (verdict == Heartbeat.Verdict.DEAD) {
            throw new IOException("the engine did not answer a ping within heartbeat.timeout");
        }
    }

    private long nanosToHeartbeat() {
        long dueAt = heartbeat.dueAt();
        return TimeUnit.MILLISECONDS.toNanos(dueAt == Long.MAX_VALUE ? dueAt : Math.max(1, dueAt - millis()));
    }

    private void handOn() {
        if (leader != null || !link.isAlive()) {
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
        link.lock();
        try {
            watching = false;
            if (leader != null || !link.isAlive()) {
                return;
            }
            if (readSinceWatch) {
                watchLater();
            } else {
                Background.run(this::readInBackground);
            }
        } finally {
            link.unlock();
        }
    }

    private void readInBackground() {
        link.lock();
        try {
            while (leader == null && followers.isEmpty() && link.isAlive()) {
                lead(background, Link.FOREVER);
            }
            handOn();
        } finally {
            link.unlock();
        }
    }

    private static long millis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
