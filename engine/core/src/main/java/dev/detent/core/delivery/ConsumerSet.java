package dev.detent.core.delivery;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Cursor;
import dev.detent.core.index.Entry;
import dev.detent.core.index.Footprint;
import dev.detent.core.search.Search;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Feeder;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Weights;
import dev.detent.core.statistics.Usage.Event;
import dev.detent.wire.message.EncodedMessage;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The consumers of one queue that have the same selector. They share a place in it, and take turns. An entry of a group
 * steps aside into that group's line, so that a group which must wait holds up nothing else.
 */
final class ConsumerSet implements Search.Waiter {
    /** A long scan yields to other work after this many entries. */
    private static final int ENTRIES_PER_RUN = 4096;

    private final Ledger ledger;
    private final Dispatcher dispatcher;
    private final QueueConsumers consumers;
    private final MessageQueue queue;
    private final Groups groups;
    private final @Nullable Selector selector;
    private final Search search;

    /** The furthest that {@link #search} has been. An entry of a group that lies before it has been lined up. */
    private final Cursor furthest;
    /** Those that had credit and room when last asked, next in turn first. */
    private final ObjectLinkedOpenHashSet<Consumer> ready = new ObjectLinkedOpenHashSet<>(2);

    private final ObjectLinkedOpenHashSet<Consumer> polling = new ObjectLinkedOpenHashSet<>(0);
    private final ReadyLines readyLines = new ReadyLines();
    private final Map<Consumer, Set<GroupLine>> linesAwaitingOwner = new HashMap<>();
    private final Set<GroupLine> lines = new ObjectLinkedOpenHashSet<>(0);
    private final Memory.Share linesShare;
    private int members;
    private boolean scheduled;
    private boolean awaitsMemory;
    private int takenInTurn;

    /** Whether an entry has been released since the last run. */
    private boolean anyCameBack;

    /** Whether it has stopped at an entry until {@link #proceed}. */
    private boolean stalled;

    ConsumerSet(Ledger ledger, Dispatcher dispatcher, QueueConsumers consumers, @Nullable Selector selector) {
        this.ledger = ledger;
        this.dispatcher = dispatcher;
        this.consumers = consumers;
        this.queue = consumers.queue();
        this.groups = consumers.groups();
        this.selector = selector;
        this.linesShare = ledger.memory().newShare(Footprint.Part.CLIENTS);

        this.furthest = new Cursor(queue.backlog());
        this.search = dispatcher.indexes().open(queue, selector, this);
    }

    static String keyOf(@Nullable Selector selector) {
        return selector == null ? "" : selector.text();
    }

    String key() {
        return keyOf(selector);
    }

    MessageQueue queue() {
        return queue;
    }

    Search search() {
        return search;
    }

    boolean wants(EncodedMessage message, int deliveryCount) {
        return selector == null || selector.matches(message, deliveryCount);
    }

    void join() {
        members++;
        consumers.count++;
    }

    void leave(Consumer consumer) {
        ready.remove(consumer);
        polling.remove(consumer);
        linesAwaitingOwner.remove(consumer);
        groups.disown(consumer);
        consumers.count--;
        if (--members == 0) {
            search.close();
            consumers.remove(this);
        }
    }

    void dropLines() {
        lines.forEach(line -> groups.dropLine(this, line.group));
        linesShare.set(0);
    }

    void offer(Consumer consumer) {
        ready.add(consumer);
        Set<GroupLine> awaiting = linesAwaitingOwner.remove(consumer);
        if (awaiting != null) {
            awaiting.forEach(readyLines::add);
        }
        schedule();
    }

    /** Runs at once for its only consumer. A scan would take too long for that. */
    void serveByIndex(Consumer consumer) {
        if (members == 1 && search.isIndexed()) {
            ready.add(consumer);
            run();
            ready.remove(consumer);
        }
    }

    void poll(Consumer consumer) {
        polling.add(consumer);
        offer(consumer);
    }

    @Override
    public void arrived() {
        if (!ready.isEmpty()) {
            ready.first().meter().add(Event.WAKE, 1);
            schedule();
        }
    }

    @Override
    public void resume() {
        schedule();
    }

    /** Looks again at an entry that it may have passed. */
    @Override
    public void becameAvailable(Entry entry) {
        anyCameBack = true;
        if (furthest.hasPassed(entry.key()) && InFlight.isInGroup(queue, entry)) {
            lineUp(entry);
        } else {
            search.lookAgainAt(entry.key());
        }
        schedule();
    }

    void resumeLine(GroupLine line) {
        readyLines.add(line);
        schedule();
    }

    void schedule() {
        if (!scheduled && !stalled && !ready.isEmpty()) {
            scheduled = true;
            dispatcher.enlist(this);
        }
    }

    /** Returns how much work that was. */
    int runScheduled() {
        scheduled = false;
        return stalled ? 0 : run();
    }

    /** Runs at once, since a body that was just read may be evicted before a scheduled run. */
    void proceed() {
        stalled = false;
        run();
    }

    private int run() {
        int work = deal();
        if (takenInTurn > 0 && !ready.isEmpty()) {
            endTurn(ready.first());
        }
        anyCameBack = false;
        return work;
    }

    private int deal() {
        int work = 0;
        for (; work < ENTRIES_PER_RUN; work += search.weight()) {
            Consumer next = nextInTurn();
            if (next == null || stalled) {
                return work;
            }
            boolean looksOn = !groups.isWholeQueueWaitingIn(this) && findsRoomForLines();
            Entry entry = looksOn ? search.peek() : null;
            GroupLine line = readyLines.firstUpTo(entry == null ? Long.MAX_VALUE : entry.key());
            if (line != null) {
                serve(line, next);
                continue;
            }
            if (entry == null && looksOn && feed()) {
                break;
            }
            if (entry == null) {
                if (!search.awaitsIndex()) {
                    answerPolls();
                }
                return work + 1;
            }
            long key = entry.key();
            if (!entry.isAvailable()) {
                pass(key);
                skipThrough(Backlog.endOfUnavailableRun(entry));
            } else if (InFlight.isInGroup(queue, entry)) {
                if (!furthest.hasPassed(key)) {
                    lineUp(entry);
                }
                pass(key);
            } else if (examine(entry, next)) {
                pass(key);
            }
        }
        schedule();
        return work;
    }

    /** Without room, the messages behind those that wait must wait too, until a line moves or others free memory. */
    private boolean findsRoomForLines() {
        if (lines.isEmpty() || ledger.memory().admits(Memory.Need.SESSION, linesShare.bytes(), 0)) {
            return true;
        }
        if (!awaitsMemory) {
            awaitsMemory = true;
            ledger.timers().at(ledger.now() + Memory.RETRY_MILLIS, () -> {
                awaitsMemory = false;
                schedule();
            });
        }
        return false;
    }

    private boolean feed() {
        Feeder feeder = queue.feeder();
        return feeder != null && feeder.feed();
    }

    private void pass(long key) {
        search.pass(key);
        furthest.skipThrough(key);
    }

    /** A new consumer must not have to step over each of a million delayed messages. */
    private void skipThrough(long key) {
        search.skipThrough(key);
        furthest.skipThrough(key);
    }

    private void lineUp(Entry entry) {
        Group group = groups.of(entry);
        GroupLine line = group.lines.computeIfAbsent(this, consumerSet -> new GroupLine(group));
        line.keys.enqueue(entry.key());
        linesShare.add(Weights.LISTED_KEY + (lines.add(line) ? Weights.GROUP_LINE : 0));
        readyLines.add(line);
    }

    /** Deals with the first key of a line, or sets the line aside. */
    private void serve(GroupLine line, Consumer next) {
        Entry entry = queue.backlog().find(line.keys.firstLong());
        if (entry != null && entry.isAvailable()) {
            if (groups.isClosedTo(this, line.group)) {
                readyLines.remove(line);
                return;
            }
            Consumer owner = groups.ownerIn(this, line.group);
            if (owner != null && !owner.canTake()) {
                readyLines.remove(line);
                linesAwaitingOwner
                        .computeIfAbsent(owner, waitedFor -> new ObjectLinkedOpenHashSet<>())
                        .add(line);
                return;
            }
            if (!examine(entry, owner == null ? next : owner)) {
                return;
            }
        }
        line.keys.dequeueLong();
        linesShare.add(-Weights.LISTED_KEY);
        if (line.keys.isEmpty()) {
            lines.remove(line);
            linesShare.add(-Weights.GROUP_LINE);
            readyLines.remove(line);
            groups.dropLine(this, line.group);
        } else {
            readyLines.add(line);
        }
    }

    /** Delivers an available entry, or finds it unwanted. Returns false if it must wait instead. */
    private boolean examine(Entry entry, Consumer consumer) {
        if (ledger.hasLapsed(entry)) {
            dispatcher.inFlight().expire(queue, entry);
            return true;
        }
        if (entry.deliveries() > 0 && dispatcher.defersRedelivery(this)) {
            stalled = true;
            return false;
        }
        if (dispatcher.inFlight().takeIfPoison(queue, entry)) {
            return true;
        }
        byte[] body = ledger.state().messages().cachedBodyOf(entry);
        if (body == null) {
            stalled = true;
            search.load(entry.key(), this::proceed);
            return false;
        }
        Feeder feeder = queue.feeder();
        if (feeder != null && !feeder.wants(new EncodedMessage(body))) {
            ledger.removeTransferred(queue, entry);
            return true;
        }
        boolean matches = selector == null || wants(new EncodedMessage(body), entry.deliveries() + 1);
        if (matches && !consumer.hasRoomFor(body)) {
            return false;
        }
        consumer.meter().examined(matches);
        if (matches) {
            consumer.deliver(entry, body);
            if (!keepsTurn(consumer, entry)) {
                endTurn(consumer);
            }
        } else {
            search.missed();
        }
        return true;
    }

    /**
     * A quick consumer is through several messages before another could be woken, so it takes those that came together.
     * Groups would then all settle on one consumer, and messages that came back may be slow ones, so both are dealt singly.
     */
    private boolean keepsTurn(Consumer consumer, Entry delivered) {
        return !anyCameBack && !InFlight.isInGroup(queue, delivered) && ++takenInTurn < consumer.messagesPerTurn();
    }

    private void endTurn(Consumer consumer) {
        ready.addAndMoveToLast(consumer);
        takenInTurn = 0;
    }

    private @Nullable Consumer nextInTurn() {
        while (!ready.isEmpty()) {
            if (ready.first().canTake()) {
                return ready.first();
            }
            ready.removeFirst();
            takenInTurn = 0;
        }
        return null;
    }

    private void answerPolls() {
        if (!polling.isEmpty()) {
            List<Consumer> waiting = List.copyOf(polling);
            polling.clear();
            waiting.forEach(Consumer::answerPoll);
        }
    }
}
