package dev.detent.runtime.backup;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.State;
import dev.detent.store.Log;
import dev.detent.store.file.Image;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks each live body, names the messages that are lost, and takes them out of the state. */
final class Losses {
    private static final int READ_BYTES = 1 << 20;
    private static final int READ_MESSAGES = 4096;

    private final Image image;
    private final Replay replay;
    private final State state;
    private final MessageIndex messages;
    private final Report report;
    private final LongSet lost;

    /** The identity and place of each lost message whose header can still be read. */
    private final Map<Long, String> names = new HashMap<>();

    Losses(Image image, Replay replay, Report report) {
        this.image = image;
        this.replay = replay;
        this.state = replay.state;
        this.messages = state.messages();
        this.report = report;
        this.lost = new LongOpenHashSet(replay.incomplete);
    }

    void remove() throws IOException {
        checkBodies();
        for (long large : messages.largeMessages()) {
            if (messages.piecesOf(large).longStream().anyMatch(lost::contains) && lost.add(large)) {
                name(messages.get(large), read(List.of(messages.get(large))).get(0));
            }
        }
        if (!lost.isEmpty()) {
            state.catalog().all().forEach(this::removeFrom);
        }
        replay.emptyEntries.forEach((queue, keys) -> {
            if (!keys.isEmpty()) {
                String name = state.catalog().get(queue).definition().describe();
                report.lost(keys.size(), Report.count(keys.size(), "message") + " of the " + name + ", unidentified");
            }
        });
        mendBranches();
        // What is left of them was never committed. Heads go first, and take their pieces along.
        for (long message :
                lost.longStream().boxed().sorted(Comparator.reverseOrder()).toList()) {
            if (replay.knows(message)) {
                state.apply(new Change.Discarded(message));
            }
        }
    }

    private void checkBodies() throws IOException {
        List<StoredMessage> due = new ArrayList<>();
        long bytes = 0;
        for (StoredMessage message = messages.ceiling(0); message != null; ) {
            due.add(message);
            bytes += message.length();
            message = messages.ceiling(message.number() + 1);
            if (message == null || bytes >= READ_BYTES || due.size() == READ_MESSAGES) {
                Iterator<byte[]> stored = read(due).iterator();
                due.forEach(one -> check(one, stored.next()));
                due.clear();
                bytes = 0;
            }
        }
    }

    private List<byte[]> read(List<StoredMessage> wanted) throws IOException {
        return image.read(wanted.stream().map(Losses::extentOf).toList());
    }

    static Log.Extent extentOf(StoredMessage message) {
        return new Log.Extent(message.position(), Journal.storedLength(message.length()));
    }

    private void check(StoredMessage message, byte[] stored) {
        // The record of a message's pieces may be what is gone, and half a message must not pass for a whole one.
        boolean mayLackPieces = replay.gaps.mayHidePieces()
                && Unplaced.mayHavePieces(message.length())
                && !Unplaced.isPiece(message)
                && messages.piecesOf(message.number()).isEmpty();
        if (mayLackPieces || !Journal.isWhole(stored) || lost.contains(message.number())) {
            lost.add(message.number());
            name(message, stored);
        }
    }

    private void name(StoredMessage message, byte[] stored) {
        EncodedMessage readable = Unplaced.decode(stored);
        if (readable != null) {
            Header header = readable.header();
            names.put(
                    message.number(),
                    " (" + header.id() + ", sent " + Instant.ofEpochMilli(header.sentAt()) + ", in "
                            + image.placeOf(message.position()) + ")");
        }
    }

    /** Messages are numbered in the order of delivery. Neighbours without a name share a line. */
    private void removeFrom(MessageQueue queue) {
        Backlog backlog = queue.backlog();
        long place = 0;
        for (Entry entry = backlog.ceiling(0); entry != null; ) {
            long first = ++place;
            long message = entry.message();
            if (!lost.contains(message)) {
                entry = backlog.ceiling(entry.key() + 1);
                continue;
            }
            String name = names.get(message);
            String detail = name != null
                    ? name
                    : " (from " + image.placeOf(messages.get(message).position()) + ")";
            entry = remove(queue, entry);
            while (name == null
                    && entry != null
                    && lost.contains(entry.message())
                    && !names.containsKey(entry.message())) {
                entry = remove(queue, entry);
                place++;
            }
            String which = first == place ? "message " + first : "messages " + first + " to " + place;
            report.lost(
                    place - first + 1, which + " of the " + queue.definition().describe() + detail);
        }
    }

    /** Returns the next entry. */
    private @Nullable Entry remove(MessageQueue queue, Entry entry) {
        long key = entry.key();
        state.apply(new Change.Acknowledged(queue.id(), key));
        return queue.backlog().ceiling(key + 1);
    }

    /** A prepared branch has promised to obey its manager, so it stays, with what is left of its work. */
    private void mendBranches() {
        List<Change.InDoubt> newestFirst = new ArrayList<>(state.inDoubt().values());
        Collections.reverse(newestFirst);
        Set<Change.Prepared.Hold> held = new HashSet<>();
        for (Change.InDoubt branch : newestFirst) {
            if (branch instanceof Change.Prepared prepared) {
                List<Change.Prepared.Send> sends = prepared.sends().stream()
                        .filter(send -> survives(send, prepared))
                        .toList();
                List<Change.Prepared.Hold> holds = prepared.holds().stream()
                        .filter(hold -> state.catalog().findEntry(hold.queue(), hold.key()) != null && held.add(hold))
                        .toList();
                state.apply(new Change.Prepared(
                        prepared.branch(), prepared.origin(), prepared.user(), prepared.startedAt(), sends, holds));
            }
        }
    }

    private boolean survives(Change.Prepared.Send send, Change.Prepared branch) {
        long message = send.put().message();
        if (replay.knows(message) && !lost.contains(message)) {
            return true;
        }
        report.lost(1, "a message sent in the prepared XA branch " + branch.branch() + names.getOrDefault(message, ""));
        return false;
    }
}
