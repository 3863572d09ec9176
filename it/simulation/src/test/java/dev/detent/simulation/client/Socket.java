package dev.detent.simulation.client;

import dev.detent.runtime.Wire;
import dev.detent.wire.Transport;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A client's connection to the simulated machine. */
final class Socket implements Transport {
    private final Wire wire;
    private final Strands strands;

    /** While it is, nothing moves, and neither end is told. */
    private boolean silent;

    /** The same for the engine's answers alone. */
    private boolean deaf;

    private boolean closed;
    private boolean woken;

    Socket(Wire wire, Strands strands) {
        this.wire = wire;
        this.strands = strands;
    }

    @Override
    public boolean awaitBytes(long timeoutNanos) {
        strands.await(() -> woken || closed || isReadable(), timeoutNanos);
        woken = false;
        return closed || isReadable();
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        checkOpen();
        if (!isReadable()) {
            return 0;
        }
        ByteBuffer bytes = wire.takeForClient(Math.min(into.remaining(), chunkBytes()));
        int count = bytes.remaining();
        into.put(bytes);
        return count == 0 ? -1 : count;
    }

    @Override
    public void write(ByteBuffer from, long timeoutNanos) throws IOException {
        checkOpen();
        byte[] bytes = new byte[from.remaining()];
        from.get(bytes);
        wire.write(bytes);
    }

    @Override
    public void wakeReader() {
        woken = true;
    }

    /** As with TCP, what was written still arrives. */
    @Override
    public void close() {
        closed = true;
    }

    /** Passes some bytes to the engine, or the news that no more will come. Returns whether there was any. */
    boolean step() {
        if (silent || wire.isClosed()) {
            return false;
        }
        if (wire.canCarryToEngine()) {
            wire.carryToEngine(chunkBytes());
            return true;
        }
        if (closed) {
            wire.cut();
        }
        return closed;
    }

    boolean isOver() {
        return closed && wire.isClosed();
    }

    void strike() {
        switch (strands.random.nextInt(6)) {
            case 0 -> wire.cut();
            case 1, 2 -> close();
            case 3 -> silent = true;
            case 4 -> deaf = true;
            default -> {
                // Only the client is told, so what it had written can arrive after it has reconnected.
                silent = true;
                close();
            }
        }
    }

    void mend() {
        silent = false;
        deaf = false;
    }

    private boolean isReadable() {
        return !silent && !deaf && (wire.unsentBytes() > 0 || wire.isClosed());
    }

    private int chunkBytes() {
        return strands.random.nextInt(8) == 0 ? strands.random.nextInt(1, 200) : Integer.MAX_VALUE;
    }

    private void checkOpen() throws IOException {
        if (closed) {
            throw new IOException("Connection reset");
        }
    }
}
