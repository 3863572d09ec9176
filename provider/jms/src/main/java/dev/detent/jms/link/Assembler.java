package dev.detent.jms.link;

import dev.detent.wire.Parcel;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the large message at the head of a feed's buffer whole. It stays in the buffer meanwhile, so one that is lost on
 * the way was never seen. What was fetched outlasts a connection, in case the next delivers the message again.
 */
final class Assembler {
    private final Link link;
    private final int consumer;
    private final Consumer<Call> onStop;
    private @Nullable Assembly assembly;

    Assembler(Link link, int consumer, Consumer<Call> onStop) {
        this.link = link;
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
        if (assembly == null || !assembly.isOf(head)) {
            drop();
            try {
                assembly = new Assembly(link, consumer, null, head, onStop);
            } catch (OutOfMemoryError e) {
                link.fail(e);
                return null;
            }
        }
        return assembly.complete(head);
    }

    boolean isBusy() {
        return assembly != null && assembly.isFetching();
    }

    void drop() {
        if (assembly != null) {
            assembly.pause();
            assembly = null;
        }
    }
}
