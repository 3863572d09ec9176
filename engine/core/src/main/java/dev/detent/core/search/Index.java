package dev.detent.core.search;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Cursor;
import dev.detent.core.index.Entry;
import dev.detent.core.index.Footprint;
import dev.detent.core.index.KeyTable;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.selector.IndexedField;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Timers;
import dev.detent.wire.message.EncodedMessage;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A queue's entries, and its waiting searches, by the hash of one header field or property. It follows the queue as a
 * consumer would, so building it and keeping it up to date are one thing, done in bounded steps.
 */
final class Index {
    /** What it takes while it is empty. */
    static final int OWN_BYTES = 2048;

    private static final long IDLE_MILLIS = 10 * 60_000;
    private static final long REVIEW_MILLIS = 10_000;
    private static final long SMALL_BYTES = 128 * 1024;

    /** Reading a property costs about as much as indexing so many hashes from their rows. */
    private static final int BODY_WEIGHT = 2;

    private static final long COLD = Long.MAX_VALUE;

    private final QueueIndexes ofQueue;
    private final Ledger ledger;
    private final MessageQueue queue;
    private final IndexedField field;
    private final KeyTable table;
    private final Cursor cursor;
    private final Int2ObjectOpenHashMap<Set<Search>> waiters = new Int2ObjectOpenHashMap<>(2);
    private final Set<Search> awaitingTheEnd = new LinkedHashSet<>(0);
    private Timers.Timer timer;
    private int users;
    private long lastUsedAt;
    private boolean busy;
    private boolean farBehind = true;
    private boolean abandoned;

    Index(QueueIndexes ofQueue, IndexedField field) {
        this.ofQueue = ofQueue;
        this.ledger = ofQueue.all().ledger();
        this.queue = ofQueue.queue();
        this.field = field;
        this.table = new KeyTable(queue.backlog());
        this.cursor = new Cursor(queue.backlog());
        this.lastUsedAt = ledger.now();
        this.timer = reviewIn(REVIEW_MILLIS);
        ledger.memory().footprint().add(Footprint.Part.DEFINITIONS, OWN_BYTES);
        schedule();
    }

    IndexedField field() {
        return field;
    }

    KeyTable table() {
        return table;
    }

    /** The key of the first entry that it does not have yet, or {@link KeyTable#NONE}. */
    long frontier() {
        Entry next = cursor.peek();
        return next == null ? KeyTable.NONE : next.key();
    }

    void addUsers(int change) {
        users += change;
        lastUsedAt = abandoned ? lastUsedAt : ledger.now();
    }

    void addWaiter(int hash, Search search) {
        waiters.computeIfAbsent(hash, key -> new LinkedHashSet<>(2)).add(search);
    }

    void removeWaiter(int hash, Search search) {
        waiters.computeIfPresent(hash, (key, all) -> all.remove(search) && all.isEmpty() ? null : all);
        awaitingTheEnd.remove(search);
    }

    void wakeAtTheEnd(Search search) {
        awaitingTheEnd.add(search);
    }

    void schedule() {
        if (!busy && !abandoned) {
            busy = true;
            ofQueue.all().enlist(this);
        }
    }

    /** Indexes some more entries, and returns how much of the budget that took. */
    int catchUp(int budget) {
        busy = false;
        farBehind = true;
        int spent = 1;
        for (Entry entry; !abandoned && (entry = cursor.peek()) != null; spent += needsBodies() ? BODY_WEIGHT : 1) {
            if (spent > budget) {
                schedule();
                return spent;
            }
            if (!add(entry)) {
                return spent;
            }
        }
        farBehind = false;
        awaitingTheEnd.forEach(Search::resume);
        awaitingTheEnd.clear();
        return spent;
    }

    /** If the entry's value is on disk, any of the waiters may want it. */
    void becameAvailable(Entry entry) {
        long hash = waiters.isEmpty() ? IndexedField.ABSENT : hashOf(entry);
        if (hash == COLD) {
            allWaiters().forEach(search -> search.revisit(entry));
        } else if (hash != IndexedField.ABSENT) {
            waiters.getOrDefault((int) hash, Set.of()).forEach(search -> search.revisit(entry));
        }
    }

    /** Frees its memory. It stays in its place for a while, so that it is not built again at once. */
    void abandon() {
        abandoned = true;
        table.clear();
        ofQueue.all().abandoned(this);
        allWaiters().forEach(Search::replan);
    }

    void discard() {
        ledger.memory().footprint().add(Footprint.Part.DEFINITIONS, -OWN_BYTES);
        timer.cancel();
        abandon();
    }

    /** Whether its last step did not reach the end of the queue. */
    boolean isFarBehind() {
        return farBehind;
    }

    boolean isTooLarge() {
        return !ledger.memory().admits(Memory.Need.MESSAGE, table.bytes(), 0);
    }

    boolean isAbandoned() {
        return abandoned;
    }

    boolean needsBodies() {
        return !field.isInRow();
    }

    boolean isUsed() {
        return users > 0;
    }

    long lastUsedAt() {
        return lastUsedAt;
    }

    /** Returns false if it must wait for the entry's body. */
    private boolean add(Entry entry) {
        long key = entry.key();
        long hash = hashOf(entry);
        if (hash == COLD) {
            busy = true;
            // At once, since a body that was just read may be evicted before the next turn.
            ofQueue.all()
                    .loader()
                    .loadSome(() -> messagesFrom(key), () -> catchUp(BODY_WEIGHT * Indexes.ENTRIES_PER_STEP));
            return false;
        }
        cursor.pass(key);
        if (hash != IndexedField.ABSENT) {
            table.add((int) hash, key);
            for (Search search : waiters.getOrDefault((int) hash, Set.of())) {
                search.indexed(this, (int) hash, key);
            }
            if (isTooLarge()) {
                abandon(); // Room for messages comes first, and a scan finds the same ones.
            }
        }
        return true;
    }

    private LongStream messagesFrom(long key) {
        Backlog backlog = queue.backlog();
        return Stream.iterate(backlog.ceiling(key), Objects::nonNull, entry -> backlog.ceiling(entry.key() + 1))
                .mapToLong(Entry::message);
    }

    private long hashOf(Entry entry) {
        StoredMessage row = ledger.state().messages().get(entry.message());
        if (field.isInRow()) {
            return field.hashIn(row);
        }
        byte[] body = row.cachedBody();
        return body == null ? COLD : field.hashIn(new EncodedMessage(body));
    }

    private Set<Search> allWaiters() {
        Set<Search> all = new LinkedHashSet<>();
        waiters.values().forEach(all::addAll);
        return all;
    }

    private Timers.Timer reviewIn(long millis) {
        return ledger.timers().at(ledger.now() + millis, this::review);
    }

    /** An index of IDs stays while the queue is deep enough for it to matter. */
    private void review() {
        boolean isIdle = (abandoned || users == 0) && ledger.now() - lastUsedAt >= IDLE_MILLIS;
        if (isIdle && (abandoned || needsBodies() || queue.backlog().size() == 0)) {
            ofQueue.drop(this);
        } else if (table.shrink()) {
            timer = reviewIn(1);
        } else {
            timer = reviewIn(table.bytes() > SMALL_BYTES && !isIdle ? REVIEW_MILLIS : IDLE_MILLIS);
        }
    }
}
