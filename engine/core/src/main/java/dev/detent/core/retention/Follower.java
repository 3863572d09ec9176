package dev.detent.core.retention;

import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.journal.Change;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Feeder;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.TopicTree;
import dev.detent.wire.Source;
import dev.detent.wire.message.EncodedMessage;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Fills a subscription from an archive as its consumer asks for more, and goes on so once it has caught up. It never
 * takes publications as they are sent, so there is no moment of changing over at which one could be missed.
 */
public final class Follower implements Feeder {
    private static final int ENTRIES_PER_FEED = 1024;

    private final Ledger ledger;
    private final Archive archive;
    private final Predicate<String> topics;
    private final @Nullable Selector selector;
    private @Nullable MessageQueue queue;
    private long position;

    Follower(Ledger ledger, Archive archive, Source source, long position) {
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
        archive.follow(this);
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
    public void detach() {
        archive.unfollow(this);
    }

    /** The last that it has taken. */
    long position() {
        return position;
    }

    MessageQueue queue() {
        return Objects.requireNonNull(queue);
    }
}
