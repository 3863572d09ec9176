package dev.detent.core.retention;

import static dev.detent.wire.admin.Attribute.RETAGE;
import static dev.detent.wire.admin.Attribute.RETSIZE;

import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueWatcher;
import dev.detent.core.state.Retention;
import dev.detent.core.state.Timers;
import dev.detent.wire.Refusal;
import dev.detent.wire.Start;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One topic object's retained publications, in the order of commit, which is their position. It drops the oldest when
 * they pass its limits, but none that a reader has yet to read.
 */
final class Archive implements QueueWatcher {
    private static final int DROPS_PER_STEP = 1024;

    /** Age is reviewed no more often, so that a stream does not cost a record for each message that it drops. */
    private static final long LEAST_WAIT_MILLIS = 250;

    private final Ledger ledger;
    private final Dispatcher dispatcher;
    private final MessageQueue queue;
    private final Retention retention;
    private final Set<ArchiveReader> readers = new LinkedHashSet<>();
    private long maxAgeMillis;
    private long maxBytes;
    private Timers.@Nullable Timer timer;
    private long reviewAt = Long.MAX_VALUE;

    Archive(Ledger ledger, Dispatcher dispatcher, MessageQueue queue) {
        this.ledger = ledger;
        this.dispatcher = dispatcher;
        this.queue = queue;
        this.retention = Objects.requireNonNull(queue.retention());
        queue.addWatcher(this);
        readLimits();
    }

    void redefine(Profile profile) {
        if (!profile.attributes().equals(queue.profile().attributes())) {
            ledger.define(queue.definition().with(profile));
            readLimits();
        }
    }

    void close() {
        if (!readers.isEmpty() || queue.uncommitted() > 0) {
            throw new Refusal(
                    Refusal.Code.IN_USE,
                    "Consumers or transactions are using the " + definition().describe());
        }
        if (timer != null) {
            timer.cancel();
        }
        ledger.delete(queue);
    }

    /** The position after which a consumer with this start begins. */
    long positionBefore(Start start) {
        long position = positionAskedFor(start);
        boolean isPosition = start.kind() == Start.Kind.AFTER_POSITION;
        if (position < retention.droppedThrough() || (isPosition && position < since())) {
            throw new Refusal(
                    Refusal.Code.INVALID_DESTINATION,
                    "The " + definition().describe() + " no longer reaches back to that "
                            + (isPosition ? "position" : "time")
                            + ", so messages would be missed. Start from=oldest to take what is left");
        }
        if (isPosition && position > ledger.state().lastOrder()) {
            throw new Refusal(
                    Refusal.Code.INVALID_DESTINATION, "The position " + start.positionText() + " was never given out");
        }
        // A consumer will resume from this, so it must be a position that holds after a crash.
        long newest = Math.max(queue.backlog().lastOrder(), retention.droppedThrough());
        return Math.max(since(), isPosition ? position : Math.min(position, newest));
    }

    /** Whether it had begun by then. */
    boolean existedAt(Start start) {
        return start.kind() == Start.Kind.OLDEST || positionAskedFor(start) >= since();
    }

    /** The position after which it began. */
    long since() {
        return definition().since();
    }

    private long positionAskedFor(Start start) {
        return switch (start.kind()) {
            case OLDEST -> retention.droppedThrough();
            case AFTER_POSITION -> start.value();
            case AT_TIME ->
                Backlog.firstOrderAt(ledger.state().clocks().firstMomentAt(start.value(), ledger.now())) - 1;
        };
    }

    /** The first entry after a position. */
    @Nullable
    Entry after(long position) {
        return queue.backlog().ceiling(Backlog.key(0, position + 1));
    }

    void addReader(ArchiveReader reader) {
        readers.add(reader);
    }

    void removeReader(ArchiveReader reader) {
        readers.remove(reader);
        reviewSoon();
    }

    @Override
    public void arrived(long key, boolean available) {
        wakeReaders();
        if (retention.bytes() > maxBytes) {
            reviewBy(ledger.now());
        } else if (reviewAt == Long.MAX_VALUE) {
            awaitOldest();
        }
    }

    @Override
    public void becameAvailable(long key, boolean firstTime) {
        wakeReaders();
    }

    /** A delayed message that has expired no longer holds up those behind it. */
    @Override
    public void left(boolean taken) {
        wakeReaders();
    }

    /** For when a reader has moved on. */
    void reviewSoon() {
        reviewBy(ledger.now() + LEAST_WAIT_MILLIS);
    }

    private void wakeReaders() {
        readers.forEach(reader -> dispatcher.arrivedAt(reader.queue()));
    }

    private void readLimits() {
        long seconds = RETAGE.numberIn(queue.profile().attributes(), Retention.NONE);
        maxAgeMillis = seconds == Retention.NONE ? Retention.NONE : seconds * 1000;
        maxBytes = RETSIZE.numberIn(queue.profile().attributes(), Retention.NONE);
        reviewBy(ledger.now());
    }

    private void reviewBy(long time) {
        if (time < reviewAt) {
            if (timer != null) {
                timer.cancel();
            }
            reviewAt = time;
            timer = ledger.timers().at(time, this::review);
        }
    }

    private void review() {
        reviewAt = Long.MAX_VALUE;
        long read = readers.stream().mapToLong(ArchiveReader::position).min().orElse(Long.MAX_VALUE);
        long bytes = retention.bytes();
        long last = 0;
        int drops = 0;
        Entry entry = after(0);
        for (; entry != null && drops < DROPS_PER_STEP && isPastLimits(entry, bytes); drops++) {
            if (Backlog.orderOf(entry.key()) > read) {
                break;
            }
            last = Backlog.orderOf(entry.key());
            bytes -= ledger.state().messages().wholeLengthOf(entry.message());
            entry = after(last);
        }
        boolean pinned = drops < DROPS_PER_STEP && entry != null && isPastLimits(entry, bytes);
        if (drops > 0) {
            ledger.record(new Change.Trimmed(queue.id(), last), true);
        }
        if (drops == DROPS_PER_STEP) {
            reviewBy(ledger.now() + 1); // In a later turn.
        } else if (!pinned) {
            awaitOldest();
        }
    }

    private boolean isPastLimits(Entry entry, long bytes) {
        return bytes > maxBytes || ledger.ageOf(entry.key()) > maxAgeMillis;
    }

    private void awaitOldest() {
        Entry oldest = after(0);
        if (oldest != null && maxAgeMillis != Retention.NONE) {
            reviewBy(Math.max(Backlog.timeOf(oldest.key()) + maxAgeMillis + 1, ledger.now() + LEAST_WAIT_MILLIS));
        }
    }

    private Change.Retained definition() {
        return (Change.Retained) queue.definition();
    }
}
