package dev.detent.core.delivery;

import dev.detent.core.index.Entry;
import dev.detent.core.state.MessageQueue;

/** Takes over the entries that can no longer be delivered, but cannot simply be removed. */
public interface DeadLetterHandler {
    /** Whether the queue's poison messages have nowhere else to go. */
    boolean keepsTrying(MessageQueue queue);

    boolean wantsExpired(MessageQueue queue, Entry entry);

    /** Takes a held entry that has expired, or else has failed too often. */
    void take(MessageQueue queue, long key, boolean expired);
}
