package dev.detent.jms.protocol;

import dev.detent.jms.error.Failures;
import dev.detent.jms.transport.Background;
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

/** A connection's consumers: it starts and stops them, and keeps them from sitting on messages that others want. */
public final class Consumers {
    private static final long REVIEW_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final ClientConnection connection;
    private final Condition idle;
    private final Numbered<ClientConsumer> all = new Numbered<>();
    private final Map<Address, Set<ClientConsumer>> byQueue = new HashMap<>();
    private final ConsumerLine toReview = new ConsumerLine();
    private final Set<Bookmark> bookmarks = new HashSet<>();
    private boolean reviewing;
    private boolean started;

    Consumers(ClientConnection connection) {
        this.connection = connection;
        idle = connection.newSignal();
    }

    public void start() {
        connection.lock();
        try {
            if (!started) {
                started = true;
                wakeAll();
            }
        } finally {
            connection.unlock();
        }
    }

    /** Pauses delivery, gives back what was fetched ahead from queues, and waits for running handlers. */
    public void stop() {
        connection.lock();
        try {
            started = false;
            List<ClientConsumer> consumers = all.snapshot();
            for (ClientConsumer consumer : consumers) {
                consumer.giveBack();
                consumer.wake();
            }
            connection.outbox().flushDueSoon();
            awaitIdle(consumers);
        } finally {
            connection.unlockAndFlush();
        }
    }

    /** Reads a page of a queue. The first page includes what this connection had fetched ahead. */
    public Response.Page browse(Address queue, @Nullable String selector, long from) throws JMSException {
        connection.lock();
        try {
            if (from == 0) {
                reclaim(queue, consumer -> true);
            }
            return new PageReader(connection, queue).read(selector, from);
        } finally {
            connection.unlock();
        }
    }

    List<ClientConsumer> all() {
        return all.snapshot();
    }

    void wakeAll() {
        all().forEach(ClientConsumer::wake);
    }

    void reconcile(ReconnectOutcome outcome) {
        all().forEach(consumer -> consumer.deliveries().reconcile(outcome));
    }

    boolean isStarted() {
        return started;
    }

    ClientConsumer add(ClientSession session, Source source, AckMode acks) {
        ClientConsumer consumer = all.add(number -> new ClientConsumer(connection, session, number, source, acks));
        if (source.from() != null) {
            bookmarks.add(consumer.bookmark());
        }
        if (!source.address().isTopic()) {
            byQueue.computeIfAbsent(source.address(), queue -> new HashSet<>()).add(consumer);
        }
        return consumer;
    }

    void remove(ClientConsumer consumer) {
        all.remove(consumer.number());
        toReview.remove(consumer.review);
        bookmarks.remove(consumer.bookmark());
        byQueue.computeIfPresent(
                consumer.address(),
                (queue, consumers) -> consumers.remove(consumer) && consumers.isEmpty() ? null : consumers);
    }

    void deliver(Response.Deliver frame, long now) {
        ClientConsumer consumer = all.get(frame.consumer());
        if (consumer != null) {
            consumer.deliver(frame, now);
        }
    }

    void closed(Response.ConsumerClosed frame) {
        ClientConsumer consumer = all.get(frame.consumer());
        if (consumer != null) {
            consumer.lifecycle().closedInEngine();
        }
    }

    void withheld(Response.Withheld frame) {
        ClientConsumer consumer = all.get(frame.consumer());
        if (consumer != null) {
            consumer.withheld();
        }
    }

    void bar(Response.Barred frame) {
        ClientConsumer consumer = all.get(frame.consumer());
        if (consumer != null) {
            consumer.lifecycle().fail(Failures.refused(Refusal.Code.NOT_AUTHORISED, frame.reason()));
            connection.outbox().flushDueSoon();
        }
    }

    void progress(Response.Progress frame) {
        ClientConsumer consumer = all.get(frame.consumer());
        if (consumer != null) {
            consumer.bookmark().passed(Start.after(connection.terms().store(), frame.position()));
        }
    }

    void committed(BranchId branch) {
        bookmarks.forEach(bookmark -> bookmark.committed(branch));
    }

    /** Has consumers give back what they have fetched ahead, because an administrator has disabled their gets. */
    void recall(List<Integer> numbers) {
        for (int number : numbers) {
            ClientConsumer consumer = all.get(number);
            if (consumer != null) {
                consumer.restart();
            }
        }
        connection.outbox().flushDueSoon();
    }

    /** Has the chosen consumers of a queue give back their messages, unless they are about to use them. */
    void reclaim(Address queue, Predicate<ClientConsumer> chosen) {
        for (ClientConsumer consumer : byQueue.getOrDefault(queue, Set.of())) {
            if (!consumer.isAwaited() && chosen.test(consumer)) {
                consumer.giveBack();
            }
        }
    }

    /** Has no deadline, because it waits for the application's own code. */
    void awaitIdle(List<ClientConsumer> consumers) {
        for (ClientConsumer consumer : consumers) {
            while (consumer.isBusy()) {
                idle.awaitUninterruptibly();
            }
        }
    }

    void mayBeIdle() {
        idle.signalAll();
    }

    void reviewLater(ClientConsumer consumer) {
        toReview.add(consumer.review);
        scheduleReview();
    }

    private void scheduleReview() {
        if (!reviewing && !toReview.isEmpty() && connection.isAlive()) {
            reviewing = true;
            Background.after(REVIEW_NANOS, this::review);
        }
    }

    private void review() {
        connection.lock();
        try {
            reviewing = false;
            long now = System.nanoTime();
            for (int left = toReview.size(); left > 0 && !toReview.isEmpty(); left--) {
                ClientConsumer consumer = toReview.first();
                toReview.remove(consumer.review);
                if (consumer.review(now)) {
                    toReview.add(consumer.review);
                }
            }
            scheduleReview();
            connection.outbox().flushDueSoon();
        } finally {
            connection.unlock();
        }
    }
}
