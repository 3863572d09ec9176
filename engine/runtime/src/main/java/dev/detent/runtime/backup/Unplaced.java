package dev.detent.runtime.backup;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.intake.Indexing;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.State;
import dev.detent.store.Log;
import dev.detent.store.file.Image;
import dev.detent.wire.Address;
import dev.detent.wire.Bounds;
import dev.detent.wire.MalformedException;
import dev.detent.wire.message.EncodedMessage;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a queue for whole messages whose own queue was named in lost records, and says what stands in for what. */
final class Unplaced {
    private static final Address QUEUE = Address.queue(Replay.SALVAGED);

    private final Image image;
    private final Replay replay;
    private final State state;
    private long count;

    Unplaced(Image image, Replay replay) {
        this.image = image;
        this.replay = replay;
        this.state = replay.state;
    }

    /** A later piece of a large message is indexed without hashes. */
    static boolean isPiece(StoredMessage message) {
        return message.idHash() == 0 && message.correlationHash() == 0;
    }

    /** The first part of a large message has the size of a piece, give or take a header that the engine rewrote. */
    static boolean mayHavePieces(int length) {
        return length > Bounds.PIECE_BYTES - 4096;
    }

    /** Returns null unless the bytes start like a persistent message. */
    static @Nullable EncodedMessage decode(byte[] bytes) {
        try {
            EncodedMessage message = new EncodedMessage(bytes);
            return message.header().persistent() ? message : null;
        } catch (MalformedException e) {
            return null;
        }
    }

    void place(Report report) throws IOException {
        placeOrphans();
        for (Log.Extent body : replay.strays.values()) {
            placeStray(body);
        }
        if (count > 0) {
            report.unsure("The queue " + QUEUE.name() + " gets " + Report.count(count, "whole message") + " whose place"
                    + " is unknown. Such a message may have been waiting, consumed, or never committed");
        }
        for (MessageQueue queue : List.copyOf(state.catalog().all())) {
            if (queue.definition() instanceof Change.QueueDefined defined
                    && defined.address().equals(Replay.standInFor(queue.id()))) {
                describeStandIn(queue, report);
            }
        }
    }

    private void placeOrphans() {
        LongSet prepared = new LongOpenHashSet();
        for (Change.InDoubt branch : state.inDoubt().values()) {
            if (branch instanceof Change.Prepared work) {
                work.sends().forEach(send -> prepared.add(send.put().message()));
            }
        }
        StoredMessage message = state.messages().ceiling(0);
        while (message != null && replay.gaps.mayConcern(message.number())) {
            long number = message.number();
            if (message.references() == 0 && !isPiece(message) && !prepared.contains(number)) {
                enqueue(number);
            }
            message = state.messages().ceiling(number + 1);
        }
    }

    private void placeStray(Log.Extent body) throws IOException {
        byte[] stored = image.read(List.of(body)).get(0);
        EncodedMessage message = Journal.isWhole(stored) ? decode(Journal.bodyOf(stored, body.position())) : null;
        if (message != null && !mayHavePieces(message.bytes().length)) {
            long number = state.nextMessage();
            state.apply(Indexing.of(number, body.position(), message));
            enqueue(number);
        }
    }

    private void enqueue(long message) {
        if (state.catalog().queueAt(QUEUE) == null) {
            replay.define(state.nextQueue(), QUEUE);
        }
        long queue = Objects.requireNonNull(state.catalog().queueAt(QUEUE)).id();
        state.apply(new Change.Enqueued(queue, Backlog.key(0, state.lastOrder() + 1), message, Entry.NEVER, 0, 0, 0));
        count++;
    }

    private void describeStandIn(MessageQueue queue, Report report) throws IOException {
        Entry first = queue.backlog().ceiling(0);
        if (first == null) {
            state.apply(new Change.Deleted(queue.id()));
            return;
        }
        Log.Extent body = Losses.extentOf(state.messages().get(first.message()));
        EncodedMessage message = decode(image.read(List.of(body)).get(0));
        report.unsure("The " + queue.definition().describe() + " stands in for a queue or subscription whose definition"
                + " is gone. It has " + Report.count(queue.backlog().size(), "message")
                + (message == null
                        ? ""
                        : ", the first sent to the " + message.header().destination()));
    }
}
