package dev.detent.runtime.embedded;

import dev.detent.runtime.Engine;
import dev.detent.runtime.Peer;
import dev.detent.runtime.PeerListener;
import dev.detent.wire.Transport;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

/** A connection made of two pipes. It carries the same frames as a socket, so an embedded engine behaves no differently. */
public final class InProcessLink implements Transport {
    private final Engine engine;
    private final Executor loop;
    private final BytePipe toEngine = new BytePipe();
    private final BytePipe toClient = new BytePipe();
    private final AtomicBoolean feedRequested = new AtomicBoolean();
    private final AtomicBoolean drainOwed = new AtomicBoolean();

    // Confined to the loop.
    private PeerListener listener = PeerListener.NONE;
    private boolean paused;

    public InProcessLink(Engine engine, Executor loop) {
        this.engine = engine;
        this.loop = loop;
    }

    public Transport open() {
        onLoop(() -> listener = engine.accept(new EngineSide()));
        return this;
    }

    @Override
    public boolean awaitBytes(long timeoutNanos) {
        return toClient.awaitBytes(timeoutNanos);
    }

    @Override
    public int read(ByteBuffer into) {
        int length = toClient.read(into);
        reportIfDrained();
        return length;
    }

    @Override
    public void write(ByteBuffer from, long timeoutNanos) throws IOException {
        toEngine.awaitRoom(Peer.HIGH_WATER_BYTES, timeoutNanos);
        toEngine.put(from);
        requestFeed();
    }

    @Override
    public void wakeReader() {
        toClient.wakeReader();
    }

    @Override
    public void close() {
        closePipes();
        onLoop(() -> {
            feed(); // The last acknowledgements may still be in the pipe.
            listener.closed();
        });
    }

    private void requestFeed() {
        if (feedRequested.compareAndSet(false, true)) {
            onLoop(() -> {
                feedRequested.set(false);
                if (!paused) {
                    feed();
                }
            });
        }
    }

    /** Passes on only what is there now, so that a busy client cannot hold the loop. */
    private void feed() {
        long left = toEngine.size();
        for (ByteBuffer chunk; left > 0 && (chunk = toEngine.poll()) != null; ) {
            left -= chunk.remaining();
            listener.received(chunk);
        }
    }

    private void reportIfDrained() {
        if (drainOwed.get() && toClient.size() == 0 && drainOwed.compareAndSet(true, false)) {
            onLoop(() -> listener.drained());
        }
    }

    private void onLoop(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException stopped) {
            closePipes();
        }
    }

    private void closePipes() {
        toEngine.close();
        toClient.close();
    }

    private final class EngineSide implements Peer {
        @Override
        public String name() {
            return "this JVM";
        }

        @Override
        public void send(ByteBuffer bytes) {
            boolean passesHighWater = toClient.size() + bytes.remaining() > HIGH_WATER_BYTES;
            toClient.put(bytes);
            if (passesHighWater) {
                drainOwed.set(true);
                reportIfDrained();
            }
        }

        @Override
        public long unsentBytes() {
            return toClient.size();
        }

        @Override
        public void pauseReading(boolean pause) {
            paused = pause;
            requestFeed();
        }

        @Override
        public void close() {
            closePipes();
            onLoop(() -> {
                listener.closed();
                listener =
                        PeerListener
                                .NONE; // A client may keep a dead link, which must not keep a deposed owner's state.
            });
        }
    }
}
