package dev.detent.core.state;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Deadlines;
import dev.detent.core.index.Entry;
import dev.detent.core.index.Footprint;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.BranchId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Everything that records describe. Applying one checks nothing and refuses nothing: that was done before it was made. */
public final class State {
    private final Footprint footprint = new Footprint();
    private final Catalog catalog = new Catalog(footprint);
    private final MessageIndex messages = new MessageIndex(footprint);
    private final Expiries expiries = new Expiries(catalog, footprint);
    private final Deadlines delays = new Deadlines(footprint);
    private final Deadlines.Presence presence = catalog::hasEntry;
    private final Outcomes outcomes = new Outcomes(footprint);
    private final Map<BranchId, Change.InDoubt> inDoubt = new LinkedHashMap<>();
    private final Directory directory = new Directory();
    private final Map<String, Change.UserSet> users = new LinkedHashMap<>();
    private final AuthorityTable authorities = new AuthorityTable();
    private final LinkPositions links = new LinkPositions();
    private final RemoteEngines remoteEngines = new RemoteEngines(footprint);
    private int formatLevel;
    private boolean held;
    private String sharedStore = "";
    private final ClockHistory clocks = new ClockHistory();
    private long lastQueue;
    private long lastMessage;
    private long lastOrder;
    private long lastRestored;
    private long entries;

    private long discarded;

    public void apply(Change change) {
        if (change instanceof Change.Enqueued enqueued) {
            enqueue(enqueued);
        } else if (change instanceof Change.Counted counted) {
            catalog.get(counted.queue())
                    .backlog()
                    .get(counted.key())
                    .setCounts(counted.deliveries(), counted.failures());
        } else if (change instanceof Change.Acknowledged acknowledged) {
            dequeue(acknowledged.queue(), acknowledged.key()).acknowledged++;
        } else if (change instanceof Change.Indexed indexed) {
            messages.add(
                    indexed.message(),
                    indexed.position(),
                    indexed.length(),
                    indexed.idHash(),
                    indexed.correlationHash(),
                    indexed.groupKey());
            if (indexed.marks() != 0) {
                messages.get(indexed.message()).mark(indexed.marks());
            }
            lastMessage = Math.max(lastMessage, indexed.message());
        } else if (change instanceof Change.Completed completed) {
            outcomes.complete(completed);
        } else if (change instanceof Change.Expired expired) {
            dequeue(expired.queue(), expired.key()).expired++;
        } else if (change instanceof Change.Advanced advanced) {
            links.advance(advanced);
        } else if (change instanceof Change.Dispatched batch) {
            links.dispatch(batch);
        } else {
            applyRare(change);
        }
    }

    private void applyRare(Change change) {
        if (change instanceof Change.Moved moved) {
            // Replay has already dropped a message that only a non-durable subscription kept alive.
            StoredMessage message = messages.find(moved.message());
            if (message != null) {
                messages.move(message, moved.position());
            }
        } else if (change instanceof Change.Discarded dropped) {
            messages.remove(messages.get(dropped.message()));
        } else if (change instanceof Change.Definition definition) {
            catalog.define(definition);
            lastQueue = Math.max(lastQueue, definition.queue());
            if (definition instanceof Change.Retained retained) {
                // A crash can put engine time back a little, and no position may fall before its retention's start.
                lastOrder = Math.max(lastOrder, retained.since());
            }
        } else if (change instanceof Change.Cleared cleared) {
            MessageQueue queue = catalog.get(cleared.queue());
            queue.counters().cleared += empty(queue.backlog());
        } else if (change instanceof Change.Deleted deleted) {
            MessageQueue queue = catalog.get(deleted.queue());
            int left = empty(queue.backlog());
            discarded += queue.feeder() == null ? left : 0; // An archive reader had only copies of what is retained.
            catalog.remove(queue);
        } else if (change instanceof Change.DeadLettered dead) {
            dequeue(dead.queue(), dead.key()).deadLettered++;
        } else if (change instanceof Change.Transferred transferred) {
            dequeue(transferred.queue(), transferred.key()).moved++;
        } else if (change instanceof Change.Purged purged) {
            dequeue(purged.queue(), purged.key()).cleared++;
        } else if (change instanceof Change.Trimmed trimmed) {
            trim(catalog.get(trimmed.queue()), trimmed.through());
        } else if (change instanceof Change.Chained chained) {
            messages.chain(chained.message(), chained.pieces());
        } else {
            applyBookkeeping(change);
        }
    }

    private void applyBookkeeping(Change change) {
        if (change instanceof Change.Joined joined) {
            outcomes.join(joined);
        } else if (change instanceof Change.Left left) {
            outcomes.leave(left.client());
        } else if (change instanceof Change.InDoubt branch) {
            inDoubt.put(branch.branch(), branch);
        } else if (change instanceof Change.Resolved resolved) {
            inDoubt.remove(resolved.branch());
        } else if (change instanceof Change.UserSet user) {
            define(Weights.of(user) - Weights.of(users.get(user.name())));
            users.compute(user.name(), (name, old) -> user.passwordHash() == null ? null : user);
        } else if (change instanceof Change.Authority authority) {
            int before = authorities.size();
            authorities.apply(authority);
            define((authorities.size() - before) * Weights.of(authority));
        } else if (change instanceof Change.ObjectSet object) {
            define(Weights.of(object.name(), object.profile())
                    - Weights.of(object.name(), directory.find(object.subject(), object.name())));
            directory.set(object);
            if (object.subject() == Subject.CHANNEL && object.profile() == null) {
                links.forget(object.name());
                remoteEngines.forget(object.name());
            }
        } else if (change instanceof Change.Linked linked) {
            links.link(linked);
        } else if (change instanceof Change.Switched switched) {
            links.set(switched);
        } else if (change instanceof Change.Learned learned) {
            if (directory.find(Subject.CHANNEL, learned.channel()) != null) { // A salvage may have lost it.
                remoteEngines.apply(learned);
            }
        } else if (change instanceof Change.Held hold) {
            held = hold.held();
        } else if (change instanceof Change.Formatted format) {
            formatLevel = format.level();
        } else if (change instanceof Change.Owned owned) {
            sharedStore = owned.store();
        } else if (change instanceof Change.Restored) {
            held = true;
            lastRestored = lastMessage;
            outcomes.clients().forEach(joined -> outcomes.leave(joined.client()));
            catalog.all().forEach(queue -> flagAsRepeats(queue.backlog()));
        } else if (change instanceof Change.Clock reading) {
            clocks.add(reading);
        } else if (change instanceof Change.Doubted doubted) {
            expiries.setDoubts(doubted.doubts());
        } else if (change instanceof Change.Believed) {
            expiries.believeOldest();
        } else if (change instanceof Change.Counters counters) {
            lastQueue = counters.queue();
            lastMessage = counters.message();
            lastOrder = counters.order();
            lastRestored = counters.restored();
        } else {
            throw new IllegalStateException("No rule applies " + change);
        }
    }

    private void define(long moreBytes) {
        footprint.add(Footprint.Part.DEFINITIONS, moreBytes);
    }

    private void enqueue(Change.Enqueued enqueued) {
        MessageQueue queue = catalog.get(enqueued.queue());
        StoredMessage message = messages.get(enqueued.message());
        message.addReferences(1);
        boolean durable = message.isDurable() && queue.isDurable();
        boolean grouped = message.groupKey() != StoredMessage.NO_GROUP;
        Entry entry = queue.backlog().add(enqueued.key(), enqueued.message(), enqueued.expiresAt(), durable, grouped);
        // A restored branch's send reaches its queue only now, and may be a repeat like any other restored message.
        int leastDeliveries = enqueued.message() <= lastRestored ? 1 : 0;
        entry.setCounts(Math.max(leastDeliveries, enqueued.deliveries()), enqueued.failures());
        if (enqueued.availableAt() != 0) {
            delay(queue, entry, enqueued.availableAt());
        }
        queue.counters().enqueued++;
        entries++;
        lastOrder = Math.max(lastOrder, Backlog.orderOf(enqueued.key()));
        expiries.added(queue, entry);
        countRetained(queue, entry, +1);
    }

    /** Keeps an entry from consumers for a while. A back-off comes here without a record, and may end with a restart. */
    public void delay(MessageQueue queue, Entry entry, long until) {
        queue.backlog().delay(entry, until);
        delays.add(until, queue.id(), entry.key());
        delays.sweepIfOver(entries, presence);
    }

    /** Returns whether the entry had a delay that is now over. */
    public boolean endDelay(MessageQueue queue, Entry entry, long now) {
        if (!entry.isDelayed() || entry.delayEnd() > now) {
            return false;
        }
        queue.backlog().endDelay(entry);
        return true;
    }

    private void trim(MessageQueue queue, long through) {
        Backlog backlog = queue.backlog();
        for (Entry first; (first = backlog.ceiling(0)) != null && Backlog.orderOf(first.key()) <= through; ) {
            dequeue(queue.id(), first.key()).cleared++;
        }
        Objects.requireNonNull(queue.retention()).droppedThrough = through;
    }

    private void countRetained(MessageQueue queue, Entry entry, int sign) {
        Retention retention = queue.retention();
        if (retention != null) {
            retention.bytes += sign * messages.wholeLengthOf(entry.message());
        }
    }

    private QueueCounters dequeue(long id, long key) {
        MessageQueue queue = catalog.get(id);
        Entry entry = queue.backlog().get(key);
        countRetained(queue, entry, -1);
        letGo(entry);
        boolean hadDeadline = entry.expiresAt() != Entry.NEVER || entry.isDelayed();
        queue.backlog().remove(entry);
        if (hadDeadline) {
            sweepDeadlines();
        }
        return queue.counters();
    }

    private int empty(Backlog backlog) {
        int size = backlog.size();
        backlog.forEach(this::letGo);
        backlog.clear();
        for (int i = 0; i < size; i++) {
            sweepDeadlines();
        }
        return size;
    }

    /** Call it for each entry that has gone, or its deadlines would fill the memory until they are due. */
    private void sweepDeadlines() {
        expiries.sweep();
        delays.sweepIfOver(entries, presence);
    }

    private static void flagAsRepeats(Backlog backlog) {
        backlog.forEach(entry -> entry.setCounts(Math.max(1, entry.deliveries()), entry.failures()));
    }

    private void letGo(Entry entry) {
        entries--;
        expiries.removed(entry);
        messages.dropReference(entry.message());
    }

    /** Starts the statistics afresh, once recovery has replayed what came before. */
    public void restartCounters(long now) {
        catalog.all().forEach(queue -> queue.counters().restart(queue.backlog().size(), now));
        discarded = 0;
    }

    /** Counts a committed message whose queue was deleted while it was on its way. */
    public void countDiscarded() {
        discarded++;
    }

    /** The messages that have gone with a deleted queue or subscription. */
    public long discarded() {
        return discarded;
    }

    public Catalog catalog() {
        return catalog;
    }

    public MessageIndex messages() {
        return messages;
    }

    public Expiries expiries() {
        return expiries;
    }

    public Deadlines delays() {
        return delays;
    }

    public Outcomes outcomes() {
        return outcomes;
    }

    public Map<BranchId, Change.InDoubt> inDoubt() {
        return Collections.unmodifiableMap(inDoubt);
    }

    /** By name. */
    public Map<String, Change.UserSet> users() {
        return Collections.unmodifiableMap(users);
    }

    public AuthorityTable authorities() {
        return authorities;
    }

    /** Of a local queue, or of any object in the directory. */
    public @Nullable Profile profileOf(Subject subject, String name) {
        if (subject != Subject.QUEUE) {
            return directory.find(subject, name);
        }
        MessageQueue queue = catalog.queueAt(Address.queue(name));
        return queue == null ? null : queue.profile();
    }

    public LinkPositions links() {
        return links;
    }

    public RemoteEngines remoteEngines() {
        return remoteEngines;
    }

    public Directory directory() {
        return directory;
    }

    /** Whether the engine waits, after a restore, for an administrator to release it. */
    public boolean isHeld() {
        return held;
    }

    /** The level at which records are written, or 0 in a store that has none yet. */
    public int formatLevel() {
        return formatLevel;
    }

    public String sharedStore() {
        return sharedStore;
    }

    public ClockHistory clocks() {
        return clocks;
    }

    public long nextQueue() {
        return lastQueue + 1;
    }

    public long nextMessage() {
        return lastMessage + 1;
    }

    public long lastOrder() {
        return lastOrder;
    }

    Change.Counters counters() {
        return new Change.Counters(lastQueue, lastMessage, lastOrder, lastRestored);
    }

    /** The depths of all queues, added up. */
    public long entries() {
        return entries;
    }

    public long indexBytes() {
        return footprint.indexBytes();
    }

    Footprint footprint() {
        return footprint;
    }
}
