package dev.detent.runtime;

import dev.detent.wire.Encoder;
import dev.detent.wire.frame.FrameBuffer;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A connection whose bytes move only when the test moves them, in pieces of any size. */
public final class Wire implements Peer {
    private final Encoder toEngine = new Encoder(256);
    private final Encoder toClient = new Encoder(256);
    private final FrameBuffer<Response> arrived = new FrameBuffer<>(Response::read, Integer.MAX_VALUE);
    private final String address;
    private final PeerListener endpoint;
    private boolean owesDrained;
    private boolean paused;
    private boolean closed;

    Wire(Function<Peer, PeerListener> engine, String address) {
        this.address = address;
        endpoint = engine.apply(this);
    }

    public void write(Request request) {
        request.write(toEngine);
    }

    public void write(byte[] bytes) {
        toEngine.raw(bytes, 0, bytes.length);
    }

    public void carryToEngine(int mostBytes) {
        if (canCarryToEngine()) {
            endpoint.received(take(toEngine, mostBytes));
        }
    }

    /** Returns the frames that these bytes complete. What the engine sent can still be read after it has closed. */
    public List<Response> carryToClient(int mostBytes) {
        arrived.add(takeForClient(mostBytes));
        List<Response> frames = new ArrayList<>();
        for (Response frame; (frame = arrived.next()) != null; ) {
            frames.add(frame);
        }
        return frames;
    }

    public ByteBuffer takeForClient(int mostBytes) {
        ByteBuffer bytes = take(toClient, mostBytes);
        if (owesDrained && toClient.size() == 0 && !closed) {
            owesDrained = false;
            endpoint.drained();
        }
        return bytes;
    }

    /** Whether {@link #carryToEngine} would move any bytes. */
    public boolean canCarryToEngine() {
        return !closed && !paused && toEngine.size() > 0;
    }

    /** Tells the engine that the client has gone. */
    public void cut() {
        if (!closed) {
            closed = true;
            endpoint.closed();
        }
    }

    public boolean isClosed() {
        return closed;
    }

    boolean isPaused() {
        return paused;
    }

    @Override
    public String name() {
        return address;
    }

    @Override
    public void send(ByteBuffer bytes) {
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(copy);
        toClient.raw(copy, 0, copy.length);
        owesDrained |= toClient.size() > HIGH_WATER_BYTES;
    }

    @Override
    public long unsentBytes() {
        return toClient.size();
    }

    @Override
    public void pauseReading(boolean paused) {
        this.paused = paused;
    }

    @Override
    public void close() {
        closed = true;
    }

    private static ByteBuffer take(Encoder from, int mostBytes) {
        byte[] bytes = Arrays.copyOf(from.array(), Math.min(mostBytes, from.size()));
        from.dropFirst(bytes.length);
        return ByteBuffer.wrap(bytes);
    }
}
