package dev.detent.core.body;

import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Storage;
import dev.detent.core.state.Ledger;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;

/**
 * Keeps the bodies in memory within their budget. A body leaves only when the log can give it back, so a
 * non-persistent one is written there first; that is all the paging there is.
 */
public final class Evictor {
    private static final int WAVE_BYTES = 8 << 20;

    private final Ledger ledger;
    private final MessageIndex messages;
    private final Storage storage;
    private final long budget;
    /** The bodies that go once the log reaches {@link #awaited}. */
    private final LongList wave = new LongArrayList();

    private long awaited;
    /** The sweep goes round the index like a clock's hand. */
    private long hand;

    /** Whether the last sweep left bodies that the log could not take. There may then be nothing to evict. */
    private boolean lackedRoom;

    public Evictor(Ledger ledger, Storage storage, long budget) {
        this.ledger = ledger;
        this.messages = ledger.state().messages();
        this.storage = storage;
        this.budget = budget;
    }

    public boolean hasWork() {
        return wave.isEmpty() ? isOverBudget() && !lackedRoom : storage.durablePosition() >= awaited;
    }

    public void step() {
        if (wave.isEmpty() && isOverBudget()) {
            choose();
        }
        if (wave.isEmpty() || storage.durablePosition() < awaited) {
            return;
        }
        for (long number : wave) {
            StoredMessage message = messages.find(number);
            // Compaction may have given it a newer home, which is not yet durable.
            if (message != null && message.position() < storage.durablePosition()) {
                messages.evict(message);
            }
        }
        wave.clear();
        lackedRoom = false;
    }

    /** The log position that eviction is waiting for. */
    public long awaited() {
        return awaited;
    }

    public boolean isOverBudget() {
        return excessBytes() > 0;
    }

    /** How far the cache is over its budget. This grows while bodies come faster than the log takes them. */
    public long excessBytes() {
        return messages.cachedBytes() - budget;
    }

    private void choose() {
        lackedRoom = false;
        long excess = Math.min(WAVE_BYTES, excessBytes() + budget / 16);
        if (messages.cachedCeiling(hand) == null) {
            hand = 0;
        }
        long start = hand;
        sweep(excess);
        if (wave.isEmpty() && start > 0) {
            hand = 0;
            sweep(excess);
        }
    }

    private void sweep(long bytes) {
        long left = bytes;
        for (StoredMessage message; left > 0 && (message = messages.cachedCeiling(hand)) != null; ) {
            hand = message.number() + 1;
            byte[] body = message.cachedBody();
            if (message.position() == StoredMessage.NOWHERE && body != null) {
                if (lackedRoom || !ledger.journal().findRoomFor(body.length)) {
                    lackedRoom = true;
                    continue;
                }
                ledger.record(
                        new Change.Moved(message.number(), ledger.journal().writeBody(body)), false);
            }
            wave.add(message.number());
            awaited = Math.max(awaited, message.position() + message.length());
            left -= MessageIndex.heapWeightOf(message);
        }
    }
}
