package dev.detent.core.intake;

import static dev.detent.wire.admin.Attribute.BOQNAME;
import static dev.detent.wire.admin.Attribute.EXPQNAME;

import dev.detent.core.Broker;
import dev.detent.core.delivery.DeadLetterHandler;
import dev.detent.core.index.Entry;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.routing.Destinations;
import dev.detent.core.state.Lifetimes;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.State;
import dev.detent.wire.Address;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.SystemObject;
import dev.detent.wire.message.EncodedMessage;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Sees to the messages whose end needs their body: those that have failed too often, and expired ones that are to be
 * kept or reported. Until then each stays held.
 */
public final class DeadLetters implements DeadLetterHandler {
    private static final int BYTES_PER_STEP = 1 << 20;
    private static final int LEAST_WEIGHT_BYTES = 1024;
    private static final long RETRY_MILLIS = 1000;

    private record Case(MessageQueue queue, long key, boolean expired) {}

    private final Broker broker;
    private final Queue<Case> waiting = new ArrayDeque<>();

    /** Whether it is waiting for a body, or for a full disk to drain. */
    private boolean stalled;

    /** Whether the log is making room. The owner gets a turn once it has. */
    private boolean awaitsRoom;

    public DeadLetters(Broker broker) {
        this.broker = broker;
    }

    @Override
    public boolean keepsTrying(MessageQueue queue) {
        String own = queue.profile().get(BOQNAME);
        return broker.destinations().resolve(own.isEmpty() ? state().directory().deadLetterQueue() : own) == queue;
    }

    @Override
    public boolean wantsExpired(MessageQueue queue, Entry entry) {
        boolean isMereCopy = queue.retention() != null || queue.feeder() != null;
        return !isMereCopy
                && (!queue.profile().get(EXPQNAME).isEmpty()
                        || messages().get(entry.message()).hasMark(StoredMessage.REPORTS_EXPIRY));
    }

    @Override
    public void take(MessageQueue queue, long key, boolean expired) {
        waiting.add(new Case(queue, key, expired));
    }

    public boolean hasWork() {
        return !stalled && !awaitsRoom && !waiting.isEmpty();
    }

    public void step() {
        awaitsRoom = false;
        for (long left = BYTES_PER_STEP; left > 0 && hasWork(); ) {
            Case next = waiting.element();
            if (next.queue.isDeleted()) {
                waiting.remove();
                continue;
            }
            byte[] body = messages().cachedBodyOf(entryOf(next));
            if (body == null) {
                stalled = true;
                broker.loader().loadSome(this::waitingMessages, this::proceed);
                return;
            }
            if (broker.capacity().awaitsRoomFor(body.length)) {
                awaitsRoom = true;
                return;
            }
            try {
                settle(next, new EncodedMessage(body));
                waiting.remove();
                left -= Math.max(LEAST_WEIGHT_BYTES, body.length);
            } catch (Refusal noRoom) {
                retryLater();
            }
        }
    }

    private void retryLater() {
        stalled = true;
        broker.ledger().timers().at(broker.ledger().now() + RETRY_MILLIS, this::proceed);
    }

    private void proceed() {
        stalled = false;
        step();
    }

    private void settle(Case next, EncodedMessage message) {
        if (!next.expired) {
            String reason = "Its delivery failed " + entryOf(next).failures() + " times";
            deadLetter(
                    next,
                    DeadLetter.of(message, next.queue, entryOf(next).deliveries(), reason),
                    next.queue.profile().get(BOQNAME));
            broker.dispatcher().inFlight().removeDeadLetter(next.queue, entryOf(next));
            return;
        }
        String expiryQueue = next.queue.profile().get(EXPQNAME);
        if (!expiryQueue.isEmpty()) {
            deadLetter(next, DeadLetter.of(message, next.queue, entryOf(next).deliveries(), "It expired"), expiryQueue);
        }
        if (ExpiryReport.isAskedFor(message) && !broker.systemSender().reportExpiry(entryOf(next), message)) {
            broker.watchers().countDropped();
        }
        broker.dispatcher().inFlight().removeExpired(next.queue, entryOf(next));
    }

    private void deadLetter(Case next, EncodedMessage letter, String preferred) {
        long length = messages().contentLengthOf(entryOf(next), letter);
        broker.intake()
                .enqueueCopy(
                        entryOf(next),
                        letter,
                        queueFor(preferred, length, next.expired ? next.queue : null),
                        Lifetimes.UNLIMITED,
                        0);
    }

    /** The last resort takes a message whatever its own limits, since nothing may be lost. */
    MessageQueue queueFor(String preferred, long length, @Nullable MessageQueue expiredOn) {
        for (String name : List.of(preferred, state().directory().deadLetterQueue())) {
            MessageQueue target = name.isEmpty() ? null : queueThatTakes(name, length);
            if (target != null && target != expiredOn) { // Back on the queue where it expired, it would be delivered.
                return target;
            }
        }
        return state().catalog().get(SystemObject.DEAD_LETTER_QUEUE);
    }

    /** A queue that is not defined is created. */
    private @Nullable MessageQueue queueThatTakes(String name, long length) {
        try {
            Destinations destinations = broker.destinations();
            MessageQueue queue = destinations.isUnused(name)
                    ? destinations.defineWithDefaults(Address.queue(name))
                    : destinations.resolve(name);
            if (queue != null) {
                Destinations.checkIsNoTransmissionQueue(queue);
                broker.router().passThrough(Address.queue(name));
                broker.router().checkTakes(queue, length, null);
            }
            return queue;
        } catch (Refusal unfit) {
            return null;
        }
    }

    private LongStream waitingMessages() {
        return waiting.stream()
                .filter(waiter -> !waiter.queue.isDeleted())
                .mapToLong(waiter -> entryOf(waiter).message());
    }

    private static Entry entryOf(Case waiter) {
        return waiter.queue.backlog().get(waiter.key);
    }

    private MessageIndex messages() {
        return state().messages();
    }

    private State state() {
        return broker.ledger().state();
    }
}
