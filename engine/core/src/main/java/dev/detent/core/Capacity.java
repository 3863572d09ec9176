package dev.detent.core;

import dev.detent.core.body.Evictor;
import dev.detent.core.journal.Journal;
import dev.detent.core.journal.Storage;
import dev.detent.core.routing.Route;
import dev.detent.core.search.Indexes;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Weights;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;

/** Decides whether memory and disk have room for another message. */
public final class Capacity {
    /** A sender to a queue of this depth is warned when memory gets short. */
    private static final int DEEP = 1000;

    private final Memory memory;
    private final Storage storage;
    private final Journal journal;
    private final Evictor evictor;
    private final Indexes indexes;
    private final int maxMessageBytes;

    Capacity(Ledger ledger, Storage storage, Evictor evictor, Indexes indexes, Limits limits) {
        this.memory = ledger.memory();
        this.journal = ledger.journal();
        this.storage = storage;
        this.evictor = evictor;
        this.indexes = indexes;
        this.maxMessageBytes = limits.settings().get(Registry.MAX_MESSAGE_SIZE);
    }

    public void checkSize(long messageBytes) {
        if (messageBytes > maxMessageBytes) {
            throw new Refusal(
                    Refusal.Code.LIMIT,
                    "A message of " + messageBytes + " bytes is over the limit of " + maxMessageBytes + " ("
                            + Registry.MAX_MESSAGE_SIZE.name() + ")");
        }
    }

    /** Refuses a message whose deepest queue has more than its share, or that the disk cannot take. */
    public void checkRoomForMessage(Route route, boolean durable) {
        long mostBytes = (long) (route.queues().size() + route.departures().size()) * Weights.FIRST_ENTRY;
        if (!memory.isOpenFor(mostBytes)) {
            MessageQueue deepest = deepestOf(route);
            if (!findsRoom(depthOf(deepest), mostBytes)) {
                throw memory.refusal(
                        "more messages on the " + deepest.definition().describe() + ", which has " + depthOf(deepest));
            }
        }
        checkRoomForBody(durable);
    }

    /** For a part of a message whose queues are not known yet. */
    public void checkRoomForPiece(int piecesBefore, boolean durable) {
        if (!findsRoom(piecesBefore, 0)) {
            throw memory.refusal("more messages");
        }
        checkRoomForBody(durable);
    }

    /** Whether memory is so short that the next message to these queues may be refused. */
    public boolean mayRefuseMore(Route route) {
        return !memory.isAmple() && !route.leadsNowhere() && depthOf(deepestOf(route)) >= DEEP;
    }

    private boolean findsRoom(long entries, long moreBytes) {
        if (memory.admits(Memory.Need.MESSAGE, entries * Weights.ENTRY, moreBytes)) {
            return true;
        }
        indexes.makeRoom();
        return memory.admits(Memory.Need.MESSAGE, entries * Weights.ENTRY, moreBytes);
    }

    private static MessageQueue deepestOf(Route route) {
        MessageQueue deepest = route.queues().isEmpty()
                ? route.departures().get(0).queue()
                : route.queues().get(0);
        for (MessageQueue queue : route.queues()) {
            deepest = depthOf(queue) > depthOf(deepest) ? queue : deepest;
        }
        for (Route.Departure departure : route.departures()) {
            deepest = depthOf(departure.queue()) > depthOf(deepest) ? departure.queue() : deepest;
        }
        return deepest;
    }

    private static long depthOf(MessageQueue queue) {
        return (long) queue.backlog().size() + queue.uncommitted();
    }

    public void checkRoomForBody(boolean durable) {
        if (durable || evictor.isOverBudget()) {
            checkDisk();
        }
    }

    public boolean awaitsRoomFor(int bytes) {
        return !storage.isFull() && !journal.findRoomFor(bytes);
    }

    boolean isDiskFull() {
        return storage.isFull();
    }

    public void checkDisk() {
        if (storage.isFull()) {
            throw new Refusal(
                    Refusal.Code.LIMIT, "The engine's store is full: consume some messages, or give it more space");
        }
    }
}
