package dev.detent.runtime.connection;

import dev.detent.wire.Bounds;

/**
 * The memory that all connections share for frames on their way in and out. While it is short, each gets smaller
 * portions and large frames take turns, so that no number of connections can take more.
 */
final class Buffers {
    /** Each connection has so much of its own in each direction, which is enough for any small call. */
    static final int OWN_BYTES = 512;

    static final int SMALL_MESSAGE_BYTES = 16 * 1024;

    private static final long LEAST_BYTES = 8L * Bounds.PIECE_BYTES;

    /** One connection may fill an eighth of what is free. */
    private static final int FAIR_DIVISOR = 8;

    private static final int SMALL_FRAME_BYTES = 64 * 1024;

    private final long limit;
    private long incoming;
    private long outgoing;

    /** The frames that have their turn to come in. */
    private long granted;

    private boolean turnAwaited;
    private boolean roomAwaited;

    Buffers(long limit) {
        this.limit = Math.max(LEAST_BYTES, limit);
    }

    void add(long moreIncoming, long moreOutgoing) {
        incoming += moreIncoming;
        outgoing += moreOutgoing;
    }

    long limit() {
        return limit;
    }

    /** Whether a connection may keep an empty buffer for the next time. */
    boolean allowsSpares() {
        return incoming < limit / 4 && outgoing < limit / 2;
    }

    /** Whether frames must wait for their turn to be read. */
    boolean isRationingInput() {
        return incoming >= limit / 2;
    }

    /** Small frames have room of their own, so that large ones cannot hold them up. */
    boolean takeTurn(int frameBytes) {
        long room = frameBytes <= SMALL_FRAME_BYTES ? limit / 4 : limit / 8;
        if (granted > 0 && granted + frameBytes > room) {
            turnAwaited = true;
            return false;
        }
        granted += frameBytes;
        return true;
    }

    void endTurn(int frameBytes) {
        granted -= frameBytes;
    }

    /** How much one connection may have waiting to leave. */
    long outputPortion() {
        return (limit - outgoing) / FAIR_DIVISOR;
    }

    /** It is for small messages and administrators, one frame at a time, so that stuck large ones do not stop them. */
    boolean hasReserve() {
        return outgoing < limit + limit / 2;
    }

    void awaitRoom() {
        roomAwaited = true;
    }

    boolean isAwaited() {
        return turnAwaited || roomAwaited;
    }

    /** Those that still wait say so again. */
    void forgetWaiters() {
        turnAwaited = false;
        roomAwaited = false;
    }

    boolean starvesInput() {
        return turnAwaited;
    }

    boolean starvesOutput() {
        return roomAwaited && outputPortion() < SMALL_FRAME_BYTES;
    }

    /** Only the answers to clients that call without reading can go so far. */
    boolean isOverrun() {
        return outgoing > 2 * limit;
    }

    /** What waiters wait to see fall. */
    long taken() {
        return granted + outgoing;
    }
}
