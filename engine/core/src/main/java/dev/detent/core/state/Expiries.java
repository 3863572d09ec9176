package dev.detent.core.state;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Deadlines;
import dev.detent.core.index.Entry;
import dev.detent.core.index.Footprint;
import dev.detent.core.journal.Change;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * When each entry's lifetime ends. An entry keeps the end that is certain. Downtime that only the wall clock vouches
 * for is kept beside it as a doubt, so that it can be taken back.
 */
public final class Expiries {
    private final Catalog catalog;
    private final Deadlines deadlines;
    private final Deadlines.Presence presence;
    private List<Change.Doubt> doubts = List.of();
    private long entries;

    Expiries(Catalog catalog, Footprint footprint) {
        this.catalog = catalog;
        this.deadlines = new Deadlines(footprint);
        this.presence = catalog::hasEntry;
    }

    /** The engine time from which the entry may not be delivered, or {@link Entry#NEVER}. */
    public long endOf(Entry entry) {
        long end = entry.expiresAt();
        if (end == Entry.NEVER || doubts.isEmpty()) {
            return end;
        }
        for (Change.Doubt doubt : doubts) {
            end -= Backlog.orderOf(entry.key()) <= doubt.lastOrder() ? doubt.millis() : 0;
        }
        return Math.max(1, end);
    }

    /** Oldest first. */
    public List<Change.Doubt> doubts() {
        return doubts;
    }

    public Deadlines deadlines() {
        return deadlines;
    }

    public boolean isEmpty() {
        return entries == 0;
    }

    /** Keeps an entry that only doubted downtime has expired, until that is settled or its certain end comes. */
    public void setAside(MessageQueue queue, Entry entry) {
        if (!entry.isSetAside()) {
            queue.backlog().setAside(entry, true);
            schedule(entry.expiresAt(), queue, entry);
        }
    }

    void added(MessageQueue queue, Entry entry) {
        if (entry.expiresAt() != Entry.NEVER) {
            entries++;
            schedule(endOf(entry), queue, entry);
        }
    }

    void removed(Entry entry) {
        entries -= entry.expiresAt() == Entry.NEVER ? 0 : 1;
    }

    void setDoubts(List<Change.Doubt> all) {
        doubts = all;
        deadlines.clear();
        forEach((queue, entry) -> {
            long end = endOf(entry);
            deadlines.add(end, queue.id(), entry.key());
            if (entry.isSetAside() && end != entry.expiresAt()) {
                deadlines.add(entry.expiresAt(), queue.id(), entry.key());
            }
        });
    }

    /** Makes the oldest doubt a certainty. */
    void believeOldest() {
        Change.Doubt doubt = doubts.get(0);
        forEach((queue, entry) -> {
            if (Backlog.orderOf(entry.key()) <= doubt.lastOrder()) {
                entry.setExpiresAt(Math.max(1, entry.expiresAt() - doubt.millis()));
            }
        });
        setDoubts(List.copyOf(doubts.subList(1, doubts.size())));
    }

    /** Visits each entry that has a lifetime. The visitor may add or remove none. */
    public void forEach(BiConsumer<MessageQueue, Entry> visitor) {
        if (entries == 0) {
            return;
        }
        for (MessageQueue queue : catalog.all()) {
            queue.backlog().forEach(entry -> {
                if (entry.expiresAt() != Entry.NEVER) {
                    visitor.accept(queue, entry);
                }
            });
        }
    }

    /** An entry that is set aside can have two deadlines. */
    void sweep() {
        deadlines.sweepIfOver(doubts.isEmpty() ? entries : 2 * entries, presence);
    }

    private void schedule(long time, MessageQueue queue, Entry entry) {
        deadlines.add(time, queue.id(), entry.key());
        sweep();
    }
}
