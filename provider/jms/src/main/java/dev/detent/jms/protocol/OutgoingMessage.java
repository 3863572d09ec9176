package dev.detent.jms.protocol;

import dev.detent.wire.Bounds;
import dev.detent.wire.frame.Request;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A message on its way to the engine. A large one goes as its later pieces, then a send with its first part. */
final class OutgoingMessage {
    final boolean transactional;

    /** Null if it is pipelined. */
    @Nullable
    Call call;

    /** That of a pipelined send, as it was last written. */
    long number;

    /** How many bytes its session had written to the wire, with this message. */
    long position;

    /** Whether it was given up because its transaction is doomed, which the commit will say. */
    boolean dropped;

    private final int session;
    private final byte[] message;
    private final boolean persistent;
    private int nextPieceAt = Bounds.PIECE_BYTES;

    OutgoingMessage(int session, byte[] message, boolean persistent, boolean transactional) {
        this.session = session;
        this.message = message;
        this.persistent = persistent;
        this.transactional = transactional;
    }

    /** Returns null when only the send itself is left. */
    Request.@Nullable Piece nextPiece() {
        int from = nextPieceAt;
        if (from >= message.length) {
            return null;
        }
        nextPieceAt += Math.min(Bounds.PIECE_BYTES, message.length - from);
        return new Request.Piece(session, persistent, Arrays.copyOfRange(message, from, nextPieceAt));
    }

    void restart() {
        nextPieceAt = Bounds.PIECE_BYTES;
    }

    int firstPartBytes() {
        return Math.min(message.length, Bounds.PIECE_BYTES);
    }

    Request frame(long callNumber) {
        byte[] start = message.length > Bounds.PIECE_BYTES ? Arrays.copyOf(message, Bounds.PIECE_BYTES) : message;
        return new Request.Send(callNumber, call != null, session, start);
    }

    boolean isOpenCall() {
        return call != null && !call.over;
    }
}
