package dev.detent.jms.protocol;

import dev.detent.jms.error.Failures;
import dev.detent.wire.Bounds;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Transport;
import dev.detent.wire.frame.FrameBuffer;
import dev.detent.wire.frame.Heartbeat;
import dev.detent.wire.frame.Response;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One socket or pipe in a connection's life. Nothing that was gathered for it is ever written to another. */
final class Wire {
    private static final int MAX_FRAME_BYTES = 128 << 20;

    /** Enough that a run of the largest deliveries grows the buffer only once. */
    private static final int KEPT_BYTES = 3 * Bounds.PIECE_BYTES;

    private final Transport transport;
    private final Outbox outbox;
    private Heartbeat heartbeat = new Heartbeat(0, 0, 0);
    private boolean welcomed;
    private Response.@Nullable Members members;
    private @Nullable Throwable loss;

    // The thread that reads alone uses these two, partly outside the lock.
    private final FrameBuffer<Response> frames = new FrameBuffer<>(Response::read, MAX_FRAME_BYTES);
    private final ArrayDeque<Response> arrived = new ArrayDeque<>();

    Wire(Transport transport, long writeNanos, BiConsumer<Wire, Throwable> onWriteFailure) {
        this.transport = transport;
        outbox = new Outbox(transport, writeNanos, cause -> onWriteFailure.accept(this, cause));
    }

    Outbox outbox() {
        return outbox;
    }

    void welcome(Response.Welcome terms) {
        welcomed = true;
        heartbeat = new Heartbeat(terms.heartbeatInterval(), terms.heartbeatTimeout(), millis());
    }

    void setMembers(Response.Members members) {
        this.members = members;
    }

    /** What the engine last said of its group, if it has one. */
    Response.@Nullable Members members() {
        return members;
    }

    boolean isWelcomed() {
        return welcomed;
    }

    /** Waits for bytes without the lock, and returns whether any came. */
    boolean read(long nanos) throws IOException {
        if (!transport.awaitBytes(nanos)) {
            return false;
        }
        ByteBuffer chunk = ReadBuffers.borrow();
        int count = transport.read(chunk);
        frames.add(chunk.flip());
        ReadBuffers.giveBack(chunk);
        if (count < 0) {
            throw new EOFException("the engine closed the connection");
        }

        for (Response frame = frames.next(); frame != null; frame = frames.next()) {
            arrived.add(frame);
        }
        frames.trim(KEPT_BYTES);
        return count > 0;
    }

    /** The next frame that was read. A lost wire has none: the engine will say what became of its calls. */
    @Nullable
    Response next() {
        return isOpen() ? arrived.poll() : null;
    }

    void wakeReader() {
        transport.wakeReader();
    }

    /** Returns whether to ping the engine. */
    boolean checkHeartbeat(boolean heard) throws IOException {
        if (heard) {
            heartbeat.heard(millis());
            return false;
        }
        Heartbeat.Verdict verdict = heartbeat.check(millis());
        if (verdict == Heartbeat.Verdict.DEAD) {
            throw new IOException("the engine did not answer a ping within heartbeat.timeout");
        }
        return verdict == Heartbeat.Verdict.PING;
    }

    long nanosToHeartbeat() {
        long dueAt = heartbeat.dueAt();
        return TimeUnit.MILLISECONDS.toNanos(dueAt == Long.MAX_VALUE ? dueAt : Math.max(1, dueAt - millis()));
    }

    void close(Throwable cause) {
        if (loss == null) {
            loss = cause;
            transport.close();
        }
    }

    boolean isOpen() {
        return loss == null;
    }

    /** Throws what closed it, if anything has. */
    void checkOpen() throws IOException {
        if (loss instanceof MalformedException && !isWelcomed()) {
            throw new IOException("this is not a Detent client port: its answer is in another protocol", loss);
        }
        if (loss != null) {
            throw loss instanceof IOException known ? known : new IOException(Failures.describe(loss), loss);
        }
    }

    private static long millis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
