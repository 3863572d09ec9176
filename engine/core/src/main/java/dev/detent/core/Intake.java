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
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes messages in. Every send is first staged, then published or discarded; a transaction only waits in between. */
final class Intake {
    /** A stored message that no consumer can see yet. */
    record Staged(long message, boolean durable, int priority, long expiresAt, List<MessageQueue> queues) {}

    /** Over a century: longer lifetimes are cut to this, so that no sum overflows. */
    private static final long LONGEST_LIFETIME = 1L << 42;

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

    /** Returns null for a publication that nobody subscribes to. */
    @Nullable
    Staged stage(EncodedMessage message, Client sender) {
        byte[] body = message.bytes();
        Header header = message.header();
        capacity.checkSize(body.length);
        List<MessageQueue> queues = destinations.route(message, sender);
        if (queues.isEmpty()) {
            return null;
        }
        boolean durable = header.persistent() && anyDurable(queues);
        capacity.checkRoomForMessage(durable);

        long number = ledger.state().nextMessage();
        long position = durable ? ledger.journal().writeBody(body) : StoredMessage.NOWHERE;
        int correlationHash = Objects.hashCode(header.correlationText());
        ledger.record(new Change.Indexed(number, position, body.length, hash(header.id()), correlationHash), durable);
        messages.cache(messages.get(number), body);
        queues.forEach(queue -> queue.addUncommitted(1));
        long lifetime = Math.min(header.timeToLive(), LONGEST_LIFETIME);
        return new Staged(
                number, durable, header.priority(), lifetime == 0 ? Entry.NEVER : ledger.now() + lifetime, queues);
    }

    void publish(Staged staged) {
        long key = Backlog.key(staged.priority, ledger.state().nextOrder());
        boolean arrived = false;
        for (MessageQueue queue : staged.queues) {
            queue.addUncommitted(-1);
            if (queue.isDeleted()) {
                ledger.state().countDiscarded();
            } else {
                ledger.record(
                        new Change.Enqueued(queue.id(), key, staged.message, staged.expiresAt, 0),
                        staged.durable && queue.isDurable());
                dispatcher.arrivedAt(queue);
                arrived = true;
            }
        }
        if (!arrived) {
            ledger.record(new Change.Discarded(staged.message), staged.durable);
        }
    }

    /** Keeps a published message from view until everything written so far is durable. */
    void hideUntilDurable(Staged staged) {
        long end = ledger.journal().end();
        staged.queues.forEach(queue -> queue.setVisibleAfter(end));
    }

    void discard(Staged staged) {
        staged.queues.forEach(queue -> queue.addUncommitted(-1));
        ledger.record(new Change.Discarded(staged.message), staged.durable);
    }

    /** Forgets the messages of transactions that the last run left open. */
    void discardLeftovers() {
        for (StoredMessage message = messages.ceiling(0); message != null; ) {
            long number = message.number();
            if (message.references() == 0) {
                ledger.record(new Change.Discarded(number), true);
            }
            message = messages.ceiling(number + 1);
        }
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
