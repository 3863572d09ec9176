package dev.detent.jms.protocol;

import dev.detent.wire.Parcel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the large message at the head of a consumer's buffer whole. It stays in the buffer meanwhile, so one that is
 * lost on the way was never seen. What was fetched outlasts a wire, in case the next delivers the message again.
 */
final class LargeMessageAssembler {
    private final ClientConnection connection;
    private final int consumer;
    private final Consumer<Call> onStop;
    private @Nullable LargeMessageFetch fetching;

    LargeMessageAssembler(ClientConnection connection, int consumer, Consumer<Call> onStop) {
        this.connection = connection;
        this.consumer = consumer;
        this.onStop = onStop;
    }

    /** Returns the message if it is whole, and must then not be asked for it again. */
    @Nullable
    Parcel complete(Parcel head) {
        Parcel whole = head.moreBytes() == 0 ? head : assemble(head);
        if (whole != null) {
            drop();
        }
        return whole;
    }

    private @Nullable Parcel assemble(Parcel head) {
        if (fetching == null || !fetching.isOf(head)) {
            drop();
            try {
                fetching = new LargeMessageFetch(connection, consumer, null, head, onStop);
            } catch (OutOfMemoryError e) {
                connection.fail(e);
                return null;
            }
        }
        return fetching.complete(head);
    }

    boolean isBusy() {
        return fetching != null && fetching.isFetching();
    }

    void drop() {
        if (fetching != null) {
            fetching.pause();
            fetching = null;
        }
    }
}
