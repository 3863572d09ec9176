package dev.detent.core;

import dev.detent.core.index.Entry;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.Address;
import dev.detent.wire.Encoder;
import dev.detent.wire.Refusal;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Moves messages that have failed too often to their dead-letter queue. Until one has moved, it stays held. */
final class DeadLetters {
    private static final int BYTES_PER_STEP = 1 << 20;
    private static final long RETRY_MILLIS = 1000;

    private record Condemned(MessageQueue queue, long key) {}

    private final Broker broker;
    private final Queue<Condemned> waiting = new ArrayDeque<>();
    /** Whether it is waiting for a body, or for room. */
    private boolean stalled;

    DeadLetters(Broker broker) {
        this.broker = broker;
    }

    void add(MessageQueue queue, long key) {
        waiting.add(new Condemned(queue, key));
    }

    boolean hasWork() {
        return !stalled && !waiting.isEmpty();
    }

    void step() {
        for (long left = BYTES_PER_STEP; left > 0 && hasWork(); ) {
            MessageQueue queue = waiting.element().queue;
            long key = waiting.element().key;
            if (queue.isDeleted()) {
                waiting.remove();
                continue;
            }
            Entry entry = queue.backlog().get(key);
            byte[] body = messages().get(entry.message()).cachedBody();
            if (body == null) {
                stalled = true;
                broker.loader.load(entry.message(), this::proceed);
                return;
            }
            if (broker.capacity.awaitsRoomFor(body.length)) {
                retryLater();
                return;
            }
            try {
                move(queue, entry, new EncodedMessage(body));
                waiting.remove();
                left -= body.length;
            } catch (Refusal noRoom) {
                retryLater();
            }
        }
    }

    private void retryLater() {
        stalled = true;
        broker.ledger.timers().at(broker.ledger.now() + RETRY_MILLIS, this::proceed);
    }

    private void proceed() {
        stalled = false;
        step();
    }

    private void move(MessageQueue origin, Entry entry, EncodedMessage message) {
        LongList pieces = messages().piecesOf(entry.message());
        // The pieces of a large message that only a volatile entry holds may be gone from the log.
        boolean durable = message.header().persistent() && (entry.isDurable() || pieces.isEmpty());
        broker.capacity.checkRoomForBody(durable); // The index gives back as much as it takes.
        Address address = origin.policy().deadLetterQueue();
        MessageQueue existing = broker.ledger.state().catalog().queueAt(address);
        MessageQueue target = existing != null ? existing : broker.destinations.define(address, Map.of());

        long key = entry.key();
        Intake.Staged copy =
                broker.intake.stage(annotate(message, origin, entry.failures()), pieces, List.of(target), durable);
        broker.intake.publish(copy, true);
        broker.dispatcher.custody().removeDeadLetter(origin, origin.backlog().get(key));
    }

    private static EncodedMessage annotate(EncodedMessage message, MessageQueue origin, int failures) {
        Map<String, @Nullable Object> properties = message.properties();
        properties.put("JMS_Detent_DeadLetterOrigin", origin.definition().describe());
        properties.put("JMS_Detent_DeadLetterReason", "Its delivery failed " + failures + " times");
        Header old = message.header();
        Header timeless = new Header(
                old.kind(),
                old.persistent(),
                old.priority(),
                old.id(),
                old.sentAt(),
                0,
                0,
                old.destination(),
                old.replyTo(),
                old.correlation(),
                old.type());
        byte[] bytes = message.bytes();
        Encoder out = new Encoder(bytes.length + 256);
        EncodedMessage.writeEnvelope(timeless, properties, out);
        return new EncodedMessage(out.raw(bytes, message.bodyOffset(), bytes.length - message.bodyOffset())
                .toBytes());
    }

    private MessageIndex messages() {
        return broker.ledger.state().messages();
    }
}
