package dev.detent.runtime.backup;

import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.core.journal.Profile;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.State;
import dev.detent.core.state.Subscription;
import dev.detent.store.Log;
import dev.detent.store.file.Image;
import dev.detent.wire.Address;
import dev.detent.wire.MalformedException;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import it.unimi.dsi.fastutil.longs.LongSets;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Rebuilds the state from records that may have gaps, and remembers what the later ones say of the missing ones. */
final class Replay implements Image.Reader {
    static final String SALVAGED = "SALVAGED";

    final State state = new State();
    final Gaps gaps = new Gaps();

    /** By queue, the keys of the entries whose messages are unknown. */
    final Map<Long, LongSet> emptyEntries = new TreeMap<>();

    /** By message, the bodies that compaction moved, and of which no other record is left. */
    final NavigableMap<Long, Log.Extent> strays = new TreeMap<>();

    /** The large messages that lack a piece. */
    final LongSet incomplete = new LongOpenHashSet();

    private final Image image;
    private final Image.Findings findings;
    private long lastBodyPosition;
    private int lastBodyLength;

    Replay(Image image, Image.Findings findings) {
        this.image = image;
        this.findings = findings;
    }

    /** What stands in for a queue or subscription whose definition is gone. */
    static Address standInFor(long queue) {
        return Address.queue(SALVAGED + "." + queue);
    }

    @Override
    public void batch(long position, ByteBuffer batch) {
        boolean whole = decode(
                batch,
                change -> apply(
                        image.isBackup() && change instanceof Change.Indexed indexed
                                ? Parts.placed(indexed, position + indexed.position())
                                : change),
                (offset, length) -> {
                    lastBodyPosition = position + offset;
                    lastBodyLength = length;
                });
        if (!whole) {
            gap();
        }
    }

    /** Returns false, having reported it, if the batch ends in what is no record. */
    boolean decode(ByteBuffer batch, Consumer<Change> changes, Journal.Bodies bodies) {
        try {
            Journal.replay(batch, changes, bodies);
            return true;
        } catch (MalformedException e) {
            findings.damage("A batch has its checksum, but holds what is no record: " + e.getMessage());
            return false;
        }
    }

    @Override
    public void damagedBatch(long position, ByteBuffer batch, int checksum) {
        if (BodyDamage.explains(batch, checksum)) {
            batch(position, batch);
        } else {
            gap();
        }
    }

    @Override
    public void gap() {
        if (image.isBackup()) {
            gaps.addInSnapshot(state);
        } else {
            gaps.addInLog(state);
        }
    }

    void apply(Change change) {
        gaps.follow(change);
        try {
            if (gaps.isEmpty() || mend(change)) {
                state.apply(change);
            }
        } catch (RuntimeException misfit) {
            // After a gap it is about something that went with the gap. A record looks that up before it changes
            // anything.
            if (gaps.isEmpty()) {
                findings.damage("A record does not fit those before it: " + misfit.getMessage());
                gap();
                if (change instanceof Change.Chained chained) {
                    incomplete.add(chained.message());
                }
            }
        }
    }

    /** Makes up for what a record takes for granted, and returns whether it should then be applied. */
    private boolean mend(Change change) {
        if (change instanceof Change.Enqueued enqueued) {
            return admit(enqueued);
        } else if (change instanceof Change.Removal removal) {
            emptyEntries.getOrDefault(removal.queue(), LongSets.EMPTY_SET).remove(removal.key());
        } else if (change instanceof Change.Cleared cleared) {
            emptyEntries.remove(cleared.queue());
        } else if (change instanceof Change.Deleted deleted) {
            emptyEntries.remove(deleted.queue());
        } else if (change instanceof Change.Discarded discarded) {
            strays.remove(discarded.message());
        } else if (change instanceof Change.Definition definition) {
            deleteNamesake(definition);
        } else if (change instanceof Change.Moved moved && !knows(moved.message())) {
            if (moved.position() == lastBodyPosition) {
                strays.put(moved.message(), new Log.Extent(lastBodyPosition, Journal.storedLength(lastBodyLength)));
            }
        } else if (change instanceof Change.Chained chained
                && !(knows(chained.message()) && chained.pieces().longStream().allMatch(this::knows))) {
            incomplete.add(chained.message());
            return false;
        }
        return true;
    }

    private boolean admit(Change.Enqueued enqueued) {
        long queue = enqueued.queue();
        if (state.catalog().find(queue) == null) {
            define(queue, standInFor(queue));
        }
        if (!knows(enqueued.message())) {
            emptyEntries.computeIfAbsent(queue, unused -> new LongOpenHashSet()).add(enqueued.key());
        }
        return knows(enqueued.message());
    }

    void define(long queue, Address address) {
        Change.Clock clock = state.clocks().last();
        state.apply(
                new Change.QueueDefined(queue, address, Profile.of(Map.of(), clock == null ? 0 : clock.wallTime())));
    }

    /** A name is given out again only after its holder was deleted, so that record must have been in a gap. */
    private void deleteNamesake(Change.Definition definition) {
        MessageQueue holder = null;
        if (definition instanceof Change.QueueDefined defined) {
            holder = state.catalog().queueAt(defined.address());
        } else if (definition instanceof Change.Retained retained) {
            holder = state.catalog().retentions().get(retained.topicObject());
        } else if (definition instanceof Change.Subscribed subscribed) {
            String name = Objects.requireNonNullElse(subscribed.source().subscription(), "");
            Subscription old = state.catalog().subscription(subscribed.owner(), name, true);
            holder = old == null ? null : old.queue();
        }
        if (holder != null && holder.id() != definition.queue()) {
            apply(new Change.Deleted(holder.id()));
        }
    }

    boolean knows(long message) {
        return state.messages().find(message) != null;
    }
}
