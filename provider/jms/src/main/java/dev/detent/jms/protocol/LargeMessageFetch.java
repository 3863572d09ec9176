package dev.detent.jms.protocol;

import dev.detent.wire.Address;
import dev.detent.wire.Bounds;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Fetches the rest of a large message, a few pieces at a time. After a pause it goes on from where it was. */
final class LargeMessageFetch {
    private static final int PIECES_IN_FLIGHT = 3;

    private final ClientConnection connection;
    private final int consumer;
    private final @Nullable Address browsed;
    private final byte[] start;
    private final byte[] whole;
    private final Consumer<Call> onStop;

    /** In the order of their pieces, which is not always that of their answers. */
    private final ArrayDeque<Call> fetches = new ArrayDeque<>();

    private long key;
    private int filled;
    private int pieces;

    /** {@code onStop} is given the fetch that completed the message, or that brought no piece. */
    LargeMessageFetch(
            ClientConnection connection,
            int consumer,
            @Nullable Address browsed,
            Parcel parcel,
            Consumer<Call> onStop) {
        this.connection = connection;
        this.consumer = consumer;
        this.browsed = browsed;
        this.onStop = onStop;
        start = parcel.message();
        whole = Arrays.copyOf(start, Math.addExact(start.length, parcel.moreBytes()));
        filled = start.length;
    }

    /** Whether this is the same message, perhaps delivered again. Its start holds its ID. */
    boolean isOf(Parcel parcel) {
        return Arrays.equals(start, parcel.message()) && start.length + parcel.moreBytes() == whole.length;
    }

    /** Returns the whole message, or else null after asking for more of it. The connection must be up. */
    @Nullable
    Parcel complete(Parcel parcel) {
        if (filled == whole.length) {
            return new Parcel(parcel.key(), parcel.deliveryCount(), 0, whole, parcel.position());
        }
        key = parcel.key();
        fetchMore();
        return null;
    }

    boolean isFetching() {
        return !fetches.isEmpty();
    }

    /** Ignores the answers that are still to come. */
    void pause() {
        fetches.clear();
    }

    private void fetchMore() {
        while (fetches.size() < PIECES_IN_FLIGHT
                && (long) fetches.size() * Bounds.PIECE_BYTES < whole.length - filled) {
            int index = pieces + fetches.size();
            Call fetch = new Call(
                    Call.Recovery.MOOT,
                    Response.Piece.class,
                    call -> new Request.Fetch(call, consumer, browsed, key, index));
            fetches.add(fetch.whenOver(call -> takeAnswers()));
            connection.calls().start(fetch);
        }
        connection.calls().watch();
        connection.outbox().flushDueSoon();
    }

    private void takeAnswers() {
        while (!fetches.isEmpty() && fetches.getFirst().over) {
            Call fetch = fetches.removeFirst();
            if (fetch.isDone()) {
                append(((Response.Piece) Objects.requireNonNull(fetch.answer)).bytes());
            }
            if (!fetch.isDone() || filled == whole.length) {
                pause();
                onStop.accept(fetch);
            } else if (connection.isUp() && (fetches.isEmpty() || !fetches.getFirst().over)) {
                fetchMore();
            }
        }
    }

    private void append(byte[] piece) {
        if (piece.length == 0 || piece.length > whole.length - filled) {
            throw new MalformedException("a piece of " + piece.length + " bytes does not fit its message");
        }
        System.arraycopy(piece, 0, whole, filled, piece.length);
        filled += piece.length;
        pieces++;
    }
}
