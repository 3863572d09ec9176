package dev.detent.core.link;

import dev.detent.core.Broker;
import dev.detent.core.index.Entry;
import dev.detent.core.journal.Change;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.LinkPositions.Position;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.link.Milestone;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The messages that a sender's receiver may or may not have. They are logged before they leave, and stay held on their
 * transmission queue until the receiver has said how far it came.
 */
final class InDoubtMessages {
    private final Broker broker;
    private final Ledger ledger;
    private final String channel;
    private @Nullable Position position;

    /** Messages up to this number were sent before a restart. That lost the non-persistent ones, whose keys may be reused. */
    private long inherited;

    InDoubtMessages(Broker broker, String channel) {
        this.broker = broker;
        this.ledger = broker.ledger();
        this.channel = channel;
        List<Position> known = ledger.state().links().positionsOf(channel);
        position = known.isEmpty() ? null : known.get(0);
        inherited = sent().sequence();
        for (long number = confirmed().sequence() + 1; number <= inherited; number++) {
            Entry entry = entryOf(number);
            if (entry != null && !entry.isHeld()) { // After a salvage, one may be named twice.
                hold(queue(), entry);
            }
        }
    }

    int size() {
        return position == null ? 0 : position.inDoubt();
    }

    Milestone confirmed() {
        return position == null ? Milestone.START : position.reached();
    }

    Milestone sent() {
        return position == null ? Milestone.START : position.sent();
    }

    String peer() {
        return position == null ? "" : position.peer();
    }

    String peerStore() {
        return position == null ? "" : position.peerStore();
    }

    /** Takes held entries. */
    void add(MessageQueue queue, LongList keys, long stamp) {
        LongList marked = new LongArrayList(keys.size());
        keys.forEach(key -> marked.add(queue.backlog().get(key).isDurable() ? key : ~key));
        ledger.record(new Change.Dispatched(position().id(), queue.id(), stamp, marked), true);
    }

    /** Removes the messages up to a number, and returns their length. */
    long confirm(long through) {
        long from = confirmed().sequence() + 1;
        long bytes = 0;
        for (long number = from; number <= through; number++) {
            Entry entry = entryOf(number);
            if (entry != null) {
                bytes += ledger.state().messages().wholeLengthOf(entry.message());
                ledger.acknowledge(queue(), entry);
            }
        }
        if (through >= from) {
            ledger.record(new Change.Advanced(position().id(), new Milestone(through, sent().stamp())), true);
        }
        return bytes;
    }

    /** Returns the rest to their queue, to be sent again under new numbers to this peer. */
    void backOut(String peer, String peerStore, boolean mayHaveArrived) {
        if (size() == 0 && peer.equals(peer()) && peerStore.equals(peerStore())) {
            return;
        }
        for (long number = confirmed().sequence() + 1; number <= sent().sequence(); number++) {
            Entry entry = entryOf(number);
            if (entry != null && entry.isHeld()) {
                if (mayHaveArrived) {
                    ledger.count(queue(), entry, +1, 0);
                }
                release(queue(), entry);
            }
        }
        long id = position == null ? ledger.state().links().nextId() : position.id();
        ledger.record(new Change.Linked(id, channel, peer, peerStore, confirmed()), true);
        position = ledger.state().links().get(id);
        inherited = 0;
    }

    /** Null if it went with a restart or a salvage. */
    @Nullable
    Entry entryOf(long number) {
        long key = position().keyOf(number);
        return key < 0 && number <= inherited
                ? null
                : ledger.state().catalog().findEntry(position().doubtQueue(), key < 0 ? ~key : key);
    }

    /** A message crosses during its delivery delay, so unlike a consumer's hold this keeps what is left of that. */
    void hold(MessageQueue queue, Entry entry) {
        long delayEnd = entry.delayEnd();
        queue.backlog().hold(entry);
        if (delayEnd != 0) {
            ledger.state().delay(queue, entry, delayEnd);
        }
    }

    void release(MessageQueue queue, Entry entry) {
        queue.backlog().release(entry);
        if (ledger.hasLapsed(entry)) {
            broker.dispatcher().inFlight().expire(queue, entry); // Its deadline passed it by while it was held.
        } else if (entry.isAvailable()) {
            broker.dispatcher().becameAvailable(queue, entry, false);
        }
    }

    private MessageQueue queue() {
        return ledger.state().catalog().get(position().doubtQueue());
    }

    private Position position() {
        return Objects.requireNonNull(position);
    }
}
