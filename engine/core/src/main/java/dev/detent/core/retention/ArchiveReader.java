package dev.detent.core.retention;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.journal.Change;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Feeder;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueWatcher;
import dev.detent.core.state.TopicTree;
import dev.detent.wire.Source;
import dev.detent.wire.message.EncodedMessage;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Fills a subscription from an archive as its consumer asks for more, and goes on so once it has caught up. It never
 * takes publications as they are sent, so there is no moment of changing over at which one could be missed.
 */
public final class ArchiveReader implements Feeder, QueueWatcher {
    private static final int ENTRIES_PER_FEED = 1024;

    private final Ledger ledger;
    private final Archive archive;
    private final Predicate<String> topics;
    private final @Nullable Selector selector;
    private @Nullable MessageQueue queue;
    private long position;
    private LongConsumer listener = unheard -> {};
    private long reported;
    private boolean reportDue;

    ArchiveReader(Ledger ledger, Archive archive, Source source, long position) {
        this.ledger = ledger;
        this.archive = archive;
        this.position = position;
        String topic = source.address().name();
        this.topics = TopicTree.isPattern(source.address()) ? TopicTree.matcherOf(topic) : topic::equals;
        this.selector = source.selector() == null ? null : Selector.parse(source.selector());
    }

    public void attachTo(MessageQueue subscription) {
        queue = subscription;
        subscription.setFeeder(this);
        subscription.addWatcher(this);
        archive.addReader(this);
        // Its application may next start from the present time, so a crash must not hide that the clock came this far.
        ledger.record(ledger.state().clocks().carriedTo(ledger.now()), true);
    }

    /** A message with a delivery delay holds up those behind it, or resuming after one of them would skip it. */
    @Override
    public boolean feed() {
        long before = position;
        for (int left = ENTRIES_PER_FEED; left > 0; left--) {
            Entry entry = archive.after(position);
            if (entry == null || entry.isDelayed()) {
                break;
            }
            position = Backlog.orderOf(entry.key());
            ledger.enqueue(
                    queue(),
                    new Change.Enqueued(queue().id(), entry.key(), entry.message(), entry.expiresAt(), 0, 0, 0),
                    false);
        }
        if (position == before) {
            return false;
        }
        queue().hideUntilDurable();
        archive.reviewSoon();
        return true;
    }

    @Override
    public boolean wants(EncodedMessage message) {
        return topics.test(message.header().destination().name()) && (selector == null || selector.matches(message, 1));
    }

    @Override
    public void reportTo(LongConsumer listener) {
        this.listener = listener;
        reported = -1;
        report();
    }

    @Override
    public void arrived(long key, boolean available) {}

    /** One report serves all that leave in a turn. */
    @Override
    public void left(boolean taken) {
        if (!reportDue) {
            reportDue = true;
            ledger.timers().at(ledger.now(), this::report);
        }
    }

    private void report() {
        reportDue = false;
        if (queue().isDeleted()) {
            return;
        }
        Entry first = queue().backlog().ceiling(0);
        long passed = first == null ? position : Backlog.orderOf(first.key()) - 1;
        if (passed > reported) {
            reported = passed;
            listener.accept(passed);
        }
    }

    @Override
    public void detach() {
        archive.removeReader(this);
    }

    /** The last that it has taken. */
    long position() {
        return position;
    }

    MessageQueue queue() {
        return Objects.requireNonNull(queue);
    }
}
