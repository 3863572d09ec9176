package dev.detent.core.search;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Cursor;
import dev.detent.core.index.Entry;
import dev.detent.core.index.Footprint;
import dev.detent.core.index.KeyTable;
import dev.detent.core.selector.Lookup;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Memory;
import dev.detent.core.state.Weights;
import it.unimi.dsi.fastutil.longs.LongAVLTreeSet;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One selector's way through a queue. It brings up each entry that may match, once, and by an index if it can. */
public final class Search {
    /** Hears when the search may have something new. */
    public interface Waiter {
        /** For a search that is closed again before anything can happen. */
        Waiter NONE = new Waiter() {};

        /** An entry has come that may match. */
        default void arrived() {}

        /** An entry that may match was held or delayed, and no longer is. */
        default void becameAvailable(Entry entry) {}

        /** The search had stopped to wait for an index. */
        default void resume() {}
    }

    /** After so many entries in vain, another term of an {@code AND} may have become the more selective. */
    private static final int MISSES_PER_PLAN = 8;

    /** Testing a message against so much of a selector costs about as much as coming to that message. */
    private static final int CHARACTERS_PER_WEIGHT = 64;

    private static final int MAX_RETURNS = 4096;
    private static final int READ_AHEAD = 256;

    private final QueueIndexes ofQueue;
    private final Backlog backlog;
    private final Waiter waiter;
    private final boolean selective;
    private final int testWeight;
    private final Cursor cursor;
    private final Set<Index> indexes = new LinkedHashSet<>(2);
    private final @Nullable Plan plan;

    /** Keys behind its place to look at again. Stepping back instead would go over all that lies between again too. */
    private final LongSortedSet returns = new LongAVLTreeSet();

    private final Memory memory;
    private final Memory.Share share;

    /** Null while it scans. */
    private @Nullable Probes probes;

    private int misses;

    Search(QueueIndexes ofQueue, @Nullable Selector selector, Waiter waiter) {
        this.ofQueue = ofQueue;
        this.backlog = ofQueue.queue().backlog();
        this.waiter = waiter;
        this.memory = ofQueue.all().ledger().memory();
        this.share = memory.newShare(Footprint.Part.CLIENTS);
        this.selective = selector != null;
        this.testWeight = 1 + (selector == null ? 0 : selector.testedLength() / CHARACTERS_PER_WEIGHT);
        this.cursor = new Cursor(backlog);
        ofQueue.opened();
        Lookup lookup = selector == null ? null : Lookup.of(selector);
        this.plan = lookup == null ? null : Plan.of(lookup, this::use);
        choose();
    }

    /** The first entry that it has not passed and that may match. With none, ask {@link #awaitsIndex}. */
    public @Nullable Entry peek() {
        Entry next = probes == null ? cursor.peek() : cursor.peek(probes::ceilingInLane);
        if (next != null && probes != null && next.key() > probes.frontier()) {
            next = null; // An entry of a higher priority may not be in the index yet.
        }
        while (!returns.isEmpty() && (next == null || returns.firstLong() < next.key())) {
            Entry returned = backlog.find(returns.firstLong());
            if (returned != null) {
                return returned;
            }
            returns.remove(returns.firstLong());
            weighReturns();
        }
        return next;
    }

    public void pass(long key) {
        if (returns.isEmpty() || !returns.remove(key)) {
            cursor.pass(key);
        } else {
            weighReturns();
        }
    }

    /** Passes all of a lane up to a key, for a caller that knows none of it to be available. */
    public void skipThrough(long key) {
        cursor.skipThrough(key);
    }

    /** Brings up again an entry that it has passed. */
    public void lookAgainAt(long key) {
        if (cursor.hasPassed(key)
                && returns.add(key)
                && (returns.size() > MAX_RETURNS || !memory.admits(Memory.Need.DEFINITION, share.bytes(), 0))) {
            returns.forEach(cursor::revisit);
            returns.clear();
        }
        weighReturns();
    }

    /** Says that an entry which it brought up did not match. */
    public void missed() {
        if (plan != null
                && probes != null
                && ++misses >= MISSES_PER_PLAN + probes.all().size()) {
            choose();
        }
    }

    /** Whether more may come up without any arrival. If so, the waiter is told when to resume. */
    public boolean awaitsIndex() {
        boolean awaits = false;
        for (Index index : probes == null ? List.<Index>of() : probes.indexes()) {
            if (index.frontier() != KeyTable.NONE) {
                index.wakeAtTheEnd(this);
                awaits = true;
            }
        }
        return awaits;
    }

    /** The first entry from a key on that may match, whatever its place. It scans while an index is unfinished. */
    public @Nullable Entry ceiling(long key) {
        if (probes == null || probes.frontier() != KeyTable.NONE) {
            return backlog.ceiling(key);
        }
        for (Entry first = backlog.ceiling(key);
                first != null;
                first = backlog.ceiling(Backlog.endOfLane(first.key()))) {
            long found = probes.ceilingInLane(first.key());
            if (found != KeyTable.NONE) {
                return backlog.get(found);
            }
        }
        return null;
    }

    /** Loads the body of an entry that it brought up, and of some that it will. */
    public void load(long key, Runnable then) {
        if (!isIndexed()) {
            ofQueue.all().loader().loadFrom(backlog, key, then);
            return;
        }
        ofQueue.all().loader().loadSome(() -> messagesFrom(key), then);
    }

    public boolean isSelective() {
        return selective;
    }

    public boolean isIndexed() {
        return probes != null;
    }

    /** What bringing up one entry costs, with 1 for a step of a scan by a short selector. */
    public int weight() {
        return testWeight + (probes == null ? 0 : probes.weight());
    }

    public void close() {
        share.set(0);
        stopWaiting();
        indexes.forEach(index -> index.addUsers(-1));
        ofQueue.closed(this);
    }

    void arrived() {
        waiter.arrived();
    }

    /** An index has gained a key under a hash that this search waits for. */
    void indexed(Index index, int hash, long key) {
        Objects.requireNonNull(probes).added(index, hash, key);
        arrived();
    }

    void revisit(Entry entry) {
        waiter.becameAvailable(entry);
    }

    void resume() {
        waiter.resume();
    }

    /** For when an index has gone. */
    void replan() {
        choose();
        resume();
    }

    /** Its place holds whichever way it goes on, since all that it has skipped cannot match. */
    private void choose() {
        stopWaiting();
        misses = 0;
        Plan.Choice choice = plan == null ? null : plan.choose();
        probes = choice == null ? null : new Probes(choice.probes());
        ofQueue.setScanning(this, choice == null);
        if (choice != null) {
            choice.probes().forEach(probe -> probe.index().addWaiter(probe.hash(), this));
        }
    }

    private void weighReturns() {
        share.set((long) returns.size() * Weights.SET_MEMBER);
    }

    private void stopWaiting() {
        if (probes != null) {
            probes.all().forEach(probe -> probe.index().removeWaiter(probe.hash(), this));
        }
    }

    private @Nullable Index use(String identifier) {
        Index index = ofQueue.indexOn(identifier);
        if (index != null && indexes.add(index)) {
            index.addUsers(+1);
        }
        return index;
    }

    private LongStream messagesFrom(long key) {
        return Stream.iterate(backlog.find(key), Objects::nonNull, entry -> ceiling(entry.key() + 1))
                .limit(Math.max(1, READ_AHEAD / weight()))
                .mapToLong(Entry::message);
    }
}
