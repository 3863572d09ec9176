package dev.detent.core;

import dev.detent.core.body.Evictor;
import dev.detent.core.journal.Journal;
import dev.detent.core.journal.Storage;
import dev.detent.core.search.Indexes;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.State;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;

/** Decides whether memory and disk have room for another message. */
public final class Capacity {
    private final State state;
    private final Storage storage;
    private final Journal journal;
    private final Evictor evictor;
    private final Indexes indexes;
    private final int maxMessageBytes;

    Capacity(Ledger ledger, Storage storage, Evictor evictor, Indexes indexes, Limits limits) {
        this.state = ledger.state();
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

    public void checkRoomForMessage(boolean durable) {
        if (!indexes.makeRoomForMessage()) {
            throw new Refusal(
                    Refusal.Code.LIMIT,
                    "The engine's index is full at " + state.entries()
                            + " messages: consume some, or raise its heap or " + Registry.HEAP_SHARE.name());
        }
        checkRoomForBody(durable);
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
