package dev.detent.runtime.connection;

import dev.detent.runtime.Peer;
import dev.detent.wire.frame.FrameBuffer;

/** What one connection has of the {@link Buffers}. */
final class BufferShare {
    /** How long it may keep memory that others are waiting for, and move next to nothing. */
    static final long PATIENCE_MILLIS = 5000;

    /** Deliveries and long answers stop while this much is waiting to leave. */
    private static final int ROOM_BYTES = 4 * Peer.HIGH_WATER_BYTES;

    /** Only short answers can go past {@link #ROOM_BYTES}: this many mean that the client calls without reading. */
    private static final int UNREAD_BYTES = 64 << 20;

    private static final int PROGRESS_BYTES = 16 * 1024;
    private static final long NOT_HOLDING = Long.MAX_VALUE;

    private final Buffers all;
    private final Peer peer;
    private final FrameBuffer<?> inbox;
    private final Outbox outbox;
    private long incoming;
    private long outgoing;

    /** A frame that has left the inbox, and is not served yet. */
    private int postponedBytes;

    /** The answers that are being prepared. */
    private long promisedBytes;

    /** The length of the frame that has its turn, or 0. */
    private int turnBytes;

    private long receivedBytes;
    private long movedBytes;
    private long movedAt = NOT_HOLDING;
    private boolean ended;

    BufferShare(Buffers all, Peer peer, FrameBuffer<?> inbox, Outbox outbox) {
        this.all = all;
        this.peer = peer;
        this.inbox = inbox;
        this.outbox = outbox;
    }

    void received(int bytes) {
        receivedBytes += bytes;
    }

    void setPostponed(int bytes) {
        postponedBytes = bytes;
    }

    void promise(long moreBytes) {
        promisedBytes += moreBytes;
        weigh();
    }

    /** Call it when a buffer has changed. While memory is short, it also cuts back what is spare. */
    void update() {
        weigh();
        if (!all.allowsSpares()) {
            trim(Buffers.OWN_BYTES);
        }
    }

    void trim(int keptBytes) {
        inbox.trim(keptBytes);
        outbox.trim(keptBytes);
        weigh();
    }

    void weigh() {
        if (!ended) {
            count(
                    Math.max(0L, (long) inbox.capacity() + postponedBytes - 2 * Buffers.OWN_BYTES),
                    Math.max(0L, outbox.capacity() + peer.unsentBytes() + promisedBytes - Buffers.OWN_BYTES));
        }
    }

    /** Whether the frame that is coming may be read on. If it needs a turn for that, it asks for one. */
    boolean mayRead() {
        if (!all.isRationingInput() || turnBytes > 0) {
            return true;
        }
        int frameBytes = inbox.nextFrameBytes();
        if (frameBytes <= Buffers.OWN_BYTES) {
            return true;
        }
        turnBytes = all.takeTurn(frameBytes) ? frameBytes : 0;
        return turnBytes > 0;
    }

    /** The most bytes that the next read should bring. */
    int appetite() {
        if (!all.isRationingInput()) {
            return Integer.MAX_VALUE;
        }
        return Math.max(Buffers.OWN_BYTES, turnBytes - inbox.size());
    }

    void frameServed() {
        all.endTurn(turnBytes);
        turnBytes = 0;
    }

    boolean hasRoomForDelivery(boolean large) {
        return hasRoomBeside(waitingBytes(), !large);
    }

    boolean hasRoomForLongAnswer(boolean urgent) {
        return hasRoomBeside(waitingBytes() + promisedBytes, urgent);
    }

    /** Whether the transport will say when it has sent what it has. */
    boolean awaitsClient() {
        return peer.unsentBytes() > Peer.HIGH_WATER_BYTES;
    }

    boolean hasTooMuchUnread() {
        return waitingBytes() > Math.min(UNREAD_BYTES, all.limit()) || (all.isOverrun() && peer.unsentBytes() > 0);
    }

    /** Whether it has for too long kept memory that others lack. Ask often while any do. */
    boolean isStuck(long now, boolean isRead) {
        boolean holds = (all.starvesOutput() && peer.unsentBytes() > 0)
                || (all.starvesInput() && isRead && (turnBytes > 0 || inbox.size() > Buffers.OWN_BYTES));
        long moved = outbox.sentBytes() - peer.unsentBytes() + (peer.unsentBytes() > 0 ? 0 : receivedBytes);
        if (!holds || movedAt == NOT_HOLDING || Math.abs(moved - movedBytes) >= PROGRESS_BYTES) {
            movedBytes = moved;
            movedAt = holds ? now : NOT_HOLDING;
        }
        return holds && now - movedAt >= PATIENCE_MILLIS;
    }

    void end() {
        frameServed();
        count(0, 0);
        ended = true;
    }

    private boolean hasRoomBeside(long bytes, boolean mayUseReserve) {
        if (bytes >= ROOM_BYTES) {
            return false;
        }
        if (bytes >= all.outputPortion() && !(mayUseReserve && bytes == 0 && all.hasReserve())) {
            all.awaitRoom();
            return false;
        }
        return true;
    }

    private long waitingBytes() {
        return outbox.size() + peer.unsentBytes();
    }

    private void count(long nowIncoming, long nowOutgoing) {
        all.add(nowIncoming - incoming, nowOutgoing - outgoing);
        incoming = nowIncoming;
        outgoing = nowOutgoing;
    }
}
