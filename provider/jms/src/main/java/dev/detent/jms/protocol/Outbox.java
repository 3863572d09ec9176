package dev.detent.jms.protocol;

import dev.detent.jms.transport.Background;
import dev.detent.wire.Bounds;
import dev.detent.wire.Encoder;
import dev.detent.wire.Transport;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Gathers a wire's frames and writes them in order. Adding never blocks. The {@code flush} methods may, so the
 * connection's lock must not be held for them; those that end in {@code Soon} are the exception. A failed write is
 * reported, not thrown.
 */
final class Outbox {
    private static final int FULL_BYTES = 64 * 1024;

    /** Enough that a run of the largest frames grows the buffers only once. */
    private static final int KEPT_BYTES = Bounds.REQUEST_BYTES + 4 * FULL_BYTES;

    private static final int BURST_SENDS = 3;
    private static final long BURST_GAP_NANOS = TimeUnit.MICROSECONDS.toNanos(100);
    private static final long LINGER_NANOS = TimeUnit.MICROSECONDS.toNanos(200);

    private final Transport transport;
    private final long timeoutNanos;
    private final Consumer<Throwable> onFailure;
    private final ReentrantLock writing = new ReentrantLock();
    private Encoder gathered = new Encoder(512);
    private Encoder spare = new Encoder(512);
    private boolean flusherRunning;
    private boolean flusherWanted;
    private boolean batchConfirms;
    private long confirmed = 1;

    // Counts of frames since the connection opened.
    private long added;
    private volatile long due;
    private volatile long written;

    // Senders may race on these two, which at worst misjudges one burst.
    private int streak;
    private long lastSendAt;

    Outbox(Transport transport, long timeoutNanos, Consumer<Throwable> onFailure) {
        this.transport = transport;
        this.timeoutNanos = timeoutNanos;
        this.onFailure = onFailure;
    }

    /** Adds a frame that can wait for company, until the buffer is full. */
    synchronized void gather(Request frame) {
        frame.write(gathered);
        added++;
        if (gathered.size() >= FULL_BYTES) {
            due = added;
        }
    }

    /** Adds a frame that the next {@link #flushDue} must write. */
    synchronized void post(Request frame) {
        gather(frame);
        due = added;
    }

    /** Adds a {@link Request.Confirm}, unless it is no news or the next write already has one. */
    synchronized void confirm(long below) {
        if (!batchConfirms && below > confirmed) {
            batchConfirms = true;
            confirmed = below;
            gather(new Request.Confirm(below));
        }
    }

    /** Notes that a thread is about to wait, which ends a burst and makes all that has gathered due. */
    synchronized void beforeWait() {
        streak = 0;
        due = added;
    }

    boolean isDue() {
        return written < due;
    }

    void flushDue() {
        if (isDue()) {
            flush();
        }
    }

    /** Writes a lone send at once, and leaves one in a burst to share a write with those that follow. */
    void flushSend() {
        long now = System.nanoTime();
        streak = now - lastSendAt < BURST_GAP_NANOS ? Math.min(streak + 1, BURST_SENDS) : 0;
        if (streak < BURST_SENDS || isDue()) {
            flush();
            now = System.nanoTime();
        } else {
            flushSoon();
        }
        lastSendAt = now;
    }

    /** Has a background thread write what is due. */
    void flushDueSoon() {
        if (isDue()) {
            flushSoon();
        }
    }

    /** Has a background thread write all that has gathered. */
    synchronized void flushSoon() {
        flusherWanted = true;
        if (!flusherRunning) {
            Background.run(this::flushWhileWanted);
            flusherRunning = true;
        }
    }

    private void flushWhileWanted() {
        // Lingering makes the writes large, and spares the sender from waking this thread for each.
        LockSupport.parkNanos(LINGER_NANOS);
        while (stillWanted()) {
            flush();
            LockSupport.parkNanos(LINGER_NANOS);
        }
    }

    private synchronized boolean stillWanted() {
        flusherRunning = flusherWanted;
        flusherWanted = false;
        return flusherRunning;
    }

    private void flush() {
        writing.lock();
        try {
            Encoder batch;
            long upTo;
            synchronized (this) {
                batch = gathered;
                gathered = spare;
                spare = batch;
                upTo = added;
                batchConfirms = false;
            }
            write(batch);
            written = upTo;
        } finally {
            writing.unlock();
        }
    }

    private void write(Encoder batch) {
        try {
            if (batch.size() > 0) {
                transport.write(batch.view(), timeoutNanos);
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            onFailure.accept(e);
        }
        batch.clear(KEPT_BYTES);
    }
}
