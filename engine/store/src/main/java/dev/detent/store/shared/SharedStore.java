package dev.detent.store.shared;

import dev.detent.store.Log;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.Executor;

/** One engine's membership of a store that several share. At most one of them owns its log. Any thread may call it. */
public interface SharedStore extends Membership, Closeable {
    /**
     * The log for this member's next term as owner. The log of the term before must have been closed.
     *
     * <p>Its {@link Log#open} is this member's time as a standby: it feeds the follower what is stored and then each
     * batch as it is committed, and returns once this member owns the log, however long that takes. It runs on a thread
     * of its own, which then hands the log to the owner's. It fails if this store is closed, or cannot be reached within
     * the time that its settings allow.
     */
    Log nextTerm(Executor owner);

    /** Tells the other members the hash by which they can know this one's administrator. Call it before the first term. */
    void publishVoucher(String voucher);

    /** Leaves the group. A log that is open must be closed first; an {@link Log#open} that waits fails. */
    @Override
    void close() throws IOException;
}
