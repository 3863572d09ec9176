package dev.detent.core;

import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.Change;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.Id;
import dev.detent.wire.Refusal;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes messages in. Every send is first staged, then published or discarded; a transaction only waits in between. */
final class Intake {
    /** A stored message that no consumer can see yet. */
    record Staged(Change.Put put, boolean durable, List<MessageQueue> queues) {}

    /** Over a century: longer lifetimes and delays are cut to this, so that no sum overflows. */
    private static final long LONGEST_MILLIS = 1L << 42;

    private final Ledger ledger;
    private final MessageIndex messages;
    private final Destinations destinations;
    private final Dispatcher dispatcher;
    private final Capacity capacity;

    Intake(Ledger ledger, Destinations destinations, Dispatcher dispatcher, Capacity capacity) {
        this.ledger = ledger;
        this.messages = ledger.state().messages();
        this.destinations = destinations;
        this.dispatcher = dispatcher;
        this.capacity = capacity;
    }

    /** Takes the pieces, unless it refuses, or returns null because nobody subscribes. */
    @Nullable
    Staged accept(EncodedMessage message, Pieces pieces, Client sender) {
        Header header = message.header();
        pieces.check(header.persistent());
        capacity.checkSize(message.bytes().length + pieces.bytes());
        if (header.timeToLive() > 0 && header.delay() > header.timeToLive()) {
            throw new Refusal(
                    Refusal.Code.INVALID_REQUEST,
                    "The message would expire before its delivery delay of " + header.delay() + " ms is over");
        }
        List<MessageQueue> queues = destinations.route(message, sender);
        if (queues.isEmpty()) {
            return null;
        }
        boolean durable = header.persistent() && anyDurable(queues);
        capacity.checkRoomForMessage(durable);
        return stage(message, pieces.take(), queues, durable);
    }

    Staged stage(EncodedMessage message, LongList pieces, List<MessageQueue> queues, boolean durable) {
        Header header = message.header();
        int correlationHash = Objects.hashCode(header.correlationText());
        long number = store(message.bytes(), durable, hash(header.id()), correlationHash, GroupKeys.of(message));
        if (!pieces.isEmpty()) {
            ledger.record(new Change.Chained(number, pieces), durable);
        }
        Change.Put put = new Change.Put(number, header.priority(), after(header.timeToLive()), after(header.delay()));
        return reserve(put, durable, queues);
    }

    Staged reserve(Change.Put put, boolean durable, List<MessageQueue> queues) {
        queues.forEach(queue -> queue.addUncommitted(1));
        return new Staged(put, durable, queues);
    }

    long storePiece(byte[] piece, boolean durable, long bytesBefore) {
        capacity.checkSize(bytesBefore + piece.length);
        capacity.checkRoomForMessage(durable);
        return store(piece, durable, 0, 0, StoredMessage.NO_GROUP);
    }

    /** Puts a staged message on its queues, hidden if need be until all of the present command is durable. */
    void publish(Staged staged, boolean hidden) {
        Change.Put put = staged.put;
        long key = Backlog.key(put.priority(), ledger.state().nextOrder());
        long availableAt = put.availableAt() > ledger.now() ? put.availableAt() : 0;
        boolean arrived = false;
        for (MessageQueue queue : staged.queues) {
            queue.addUncommitted(-1);
            if (queue.isDeleted()) {
                ledger.state().countDiscarded();
            } else {
                ledger.record(
                        new Change.Enqueued(queue.id(), key, put.message(), put.expiresAt(), availableAt, 0, 0),
                        staged.durable && queue.isDurable());
                if (hidden) {
                    queue.hideUntilDurable();
                }
                dispatcher.arrivedAt(queue);
                arrived = true;
            }
        }
        if (!arrived) {
            forget(put.message(), staged.durable);
        }
    }

    void discard(Staged staged) {
        staged.queues.forEach(queue -> queue.addUncommitted(-1));
        forget(staged.put.message(), staged.durable);
    }

    void forget(long message, boolean durable) {
        ledger.record(new Change.Discarded(message), durable);
    }

    /** Forgets the messages of transactions that the last run left open, but for those that are prepared. */
    void discardLeftovers(LongSet prepared) {
        for (StoredMessage message = messages.ceiling(0); message != null; ) {
            long number = message.number();
            if (message.references() == 0 && !prepared.contains(number)) {
                forget(number, true);
            }
            message = messages.ceiling(number + 1);
        }
    }

    private long store(byte[] body, boolean durable, int idHash, int correlationHash, long groupKey) {
        long number = ledger.state().nextMessage();
        long position = durable ? ledger.journal().writeBody(body) : StoredMessage.NOWHERE;
        ledger.record(new Change.Indexed(number, position, body.length, idHash, correlationHash, groupKey), durable);
        messages.cache(messages.get(number), body);
        return number;
    }

    private long after(long millis) {
        return millis == 0 ? Entry.NEVER : ledger.now() + Math.min(millis, LONGEST_MILLIS);
    }

    private static boolean anyDurable(List<MessageQueue> queues) {
        for (MessageQueue queue : queues) {
            if (queue.isDurable()) {
                return true;
            }
        }
        return false;
    }

    private static int hash(Id id) {
        return Long.hashCode(id.incarnation() ^ (id.connection() * 0x9E3779B97F4A7C15L + id.counter()));
    }
}
