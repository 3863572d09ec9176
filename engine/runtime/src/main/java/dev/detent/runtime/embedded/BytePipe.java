package dev.detent.runtime.embedded;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Bytes on their way from one thread to another. */
final class BytePipe {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Queue<ByteBuffer> chunks = new ArrayDeque<>();
    private volatile long size;
    private boolean woken;
    private boolean closed;

    /** Copies all the remaining bytes, unless the pipe is closed. */
    void put(ByteBuffer source) {
        ByteBuffer chunk = ByteBuffer.allocate(source.remaining()).put(source).flip();
        change(() -> {
            if (!closed) {
                chunks.add(chunk);
                resize(chunk.remaining());
            }
        });
    }

    /** Waits until the pipe holds less than a bound. An interrupt does not end the wait, and stays set. */
    void awaitRoom(long bound, long timeoutNanos) throws IOException {
        long deadline = System.nanoTime() + timeoutNanos;
        boolean interrupted = false;
        lock.lock();
        try {
            while (size >= bound && !closed) {
                try {
                    if (changed.awaitNanos(deadline - System.nanoTime()) <= 0 && size >= bound) {
                        throw new IOException("The embedded engine took no bytes in time");
                    }
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            if (closed) {
                throw new IOException("The connection to the embedded engine is closed");
            }
        } finally {
            lock.unlock();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Takes the oldest bytes, as they were put, if there are any. */
    @Nullable
    ByteBuffer poll() {
        lock.lock();
        try {
            ByteBuffer chunk = chunks.poll();
            if (chunk != null) {
                resize(-chunk.remaining());
                changed.signalAll();
            }
            return chunk;
        } finally {
            lock.unlock();
        }
    }

    /** Follows the contract of {@link dev.detent.wire.Transport#awaitBytes}. */
    boolean awaitBytes(long timeoutNanos) {
        if (size > 0) {
            return true;
        }
        lock.lock();
        try {
            for (long left = timeoutNanos; chunks.isEmpty() && !closed && !woken && left > 0; ) {
                left = changed.awaitNanos(left);
            }
            woken = false;
            return !chunks.isEmpty() || closed;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            lock.unlock();
        }
    }

    /** Returns -1 at the end. */
    int read(ByteBuffer into) {
        lock.lock();
        try {
            woken = false;
            return chunks.isEmpty() && closed ? -1 : drainTo(into);
        } finally {
            lock.unlock();
        }
    }

    void wakeReader() {
        change(() -> woken = true);
    }

    /** What is in the pipe can still be read. */
    void close() {
        change(() -> closed = true);
    }

    long size() {
        return size;
    }

    private int drainTo(ByteBuffer into) {
        int total = 0;
        for (ByteBuffer chunk; into.hasRemaining() && (chunk = chunks.peek()) != null; ) {
            int length = Math.min(chunk.remaining(), into.remaining());
            into.put(chunk.slice(chunk.position(), length));
            chunk.position(chunk.position() + length);
            total += length;
            if (!chunk.hasRemaining()) {
                chunks.remove();
            }
        }
        resize(-total);
        return total;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Writers hold the lock.
    private void resize(long change) {
        size += change;
    }

    private void change(Runnable change) {
        lock.lock();
        try {
            change.run();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
