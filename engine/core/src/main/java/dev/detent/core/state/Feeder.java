package dev.detent.core.state;

import dev.detent.wire.message.EncodedMessage;
import java.util.function.LongConsumer;

/** Fills a queue on demand, instead of its senders. */
public interface Feeder {
    /** Adds some entries, and returns whether there were any. */
    boolean feed();

    /** It adds entries without looking at them, so each is put to it once its body is at hand. */
    boolean wants(EncodedMessage message);

    /** Reports, now and as it rises, the position up to which all that it was to add has left the queue again. */
    void reportTo(LongConsumer listener);

    /** Says that the queue is gone. */
    void detach();
}
