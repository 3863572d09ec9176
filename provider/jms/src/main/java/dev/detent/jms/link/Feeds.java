package dev.detent.jms.link;

import dev.detent.wire.Address;
import dev.detent.wire.BranchId;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.Start;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A link's feeds: it starts and stops them, and keeps them from sitting on messages that others want. */
public final class Feeds {
    private static final long REVIEW_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final Link link;
    private final Condition idle;
    private final Numbered<Feed> all = new Numbered<>();
    private final Map<Address, Set<Feed>> byQueue = new HashMap<>();
    private final FeedLine toReview = new FeedLine();
    private final Set<Bookmark> bookmarks = new HashSet<>();
    private boolean reviewing;
    private boolean started;

    Feeds(Link link) {
        this.link = link;
        idle = link.newSignal();
    }

    public void start() {
        link.lock();
        try {
            if (!started) {
                started = true;
                wakeAll();
            }
        } finally {
            link.unlock();
        }
    }

    /** Pauses delivery, gives back what was fetched ahead from queues, and waits for running handlers. */
    public void stop() {
        link.lock();
        try {
            started = false;
            List<Feed> feeds = all.snapshot();
            for (Feed feed : feeds) {
                feed.giveBack();
                feed.wake();
            }
            link.outbox().flushDueSoon();
            awaitIdle(feeds);
        } finally {
            link.unlockAndFlush();
        }
    }

    /** Reads a page of a queue. The first page includes what this link had fetched ahead. */
    public Response.Page browse(Address queue, @Nullable String selector, long from) throws JMSException {
        link.lock();
        try {
            if (from == 0) {
                reclaim(queue, feed -> true);
            }
            return new Browsing(link, queue).read(selector, from);
        } finally {
            link.unlock();
        }
    }

    List<Feed> all() {
        return all.snapshot();
    }

    void wakeAll() {
        all().forEach(Feed::wake);
    }

    void reconcile(History history) {
        all().forEach(feed -> feed.holdings().reconcile(history));
    }

    boolean isStarted() {
        return started;
    }

    Feed add(Channel channel, Source source, AckMode acks) {
        Feed feed = all.add(number -> new Feed(link, channel, number, source, acks));
        if (source.from() != null) {
            bookmarks.add(feed.bookmark());
        }
        if (!source.address().isTopic()) {
            byQueue.computeIfAbsent(source.address(), queue -> new HashSet<>()).add(feed);
        }
        return feed;
    }

    void remove(Feed feed) {
        all.remove(feed.number());
        toReview.remove(feed.review);
        bookmarks.remove(feed.bookmark());
        byQueue.computeIfPresent(
                feed.address(), (queue, feeds) -> feeds.remove(feed) && feeds.isEmpty() ? null : feeds);
    }

    void deliver(Response.Deliver frame, long now) {
        Feed feed = all.get(frame.consumer());
        if (feed != null) {
            feed.deliver(frame, now);
        }
    }

    void closed(Response.ConsumerClosed frame) {
        Feed feed = all.get(frame.consumer());
        if (feed != null) {
            feed.tenure().closedInEngine();
        }
    }

    void withheld(Response.Withheld frame) {
        Feed feed = all.get(frame.consumer());
        if (feed != null) {
            feed.withheld();
        }
    }

    void bar(Response.Barred frame) {
        Feed feed = all.get(frame.consumer());
        if (feed != null) {
            feed.tenure().fail(Failures.refused(Refusal.Code.NOT_AUTHORISED, frame.reason()));
            link.outbox().flushDueSoon();
        }
    }

    void progress(Response.Progress frame) {
        Feed feed = all.get(frame.consumer());
        if (feed != null) {
            feed.bookmark().passed(Start.after(link.terms().store(), frame.position()));
        }
    }

    void committed(BranchId branch) {
        bookmarks.forEach(bookmark -> bookmark.committed(branch));
    }

    /** Has feeds give back what they have fetched ahead, because an administrator has disabled their gets. */
    void recall(List<Integer> numbers) {
        for (int number : numbers) {
            Feed feed = all.get(number);
            if (feed != null) {
                feed.restart();
            }
        }
        link.outbox().flushDueSoon();
    }

    /** Has the chosen feeds of a queue give back their messages, unless they are about to use them. */
    void reclaim(Address queue, Predicate<Feed> chosen) {
        for (Feed feed : byQueue.getOrDefault(queue, Set.of())) {
            if (!feed.isAwaited() && chosen.test(feed)) {
                feed.giveBack();
            }
        }
    }

    /** Has no deadline, because it waits for the application's own code. */
    void awaitIdle(List<Feed> feeds) {
        for (Feed feed : feeds) {
            while (feed.isBusy()) {
                idle.awaitUninterruptibly();
            }
        }
    }

    void mayBeIdle() {
        idle.signalAll();
    }

    void reviewLater(Feed feed) {
        toReview.add(feed.review);
        scheduleReview();
    }

    private void scheduleReview() {
        if (!reviewing && !toReview.isEmpty() && link.isAlive()) {
            reviewing = true;
            Background.after(REVIEW_NANOS, this::review);
        }
    }

    private void review() {
        link.lock();
        try {
            reviewing = false;
            long now = System.nanoTime();
            for (int left = toReview.size(); left > 0 && !toReview.isEmpty(); left--) {
                Feed feed = toReview.first();
                toReview.remove(feed.review);
                if (feed.review(now)) {
                    toReview.add(feed.review);
                }
            }
            scheduleReview();
            link.outbox().flushDueSoon();
        } finally {
            link.unlock();
        }
    }
}
