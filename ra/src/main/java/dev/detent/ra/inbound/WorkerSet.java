package dev.detent.ra.inbound;

import dev.detent.jms.InboundConsumer;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** An endpoint's workers, and the threads on which some of them are taking a turn. */
final class WorkerSet {
    private final Set<Worker> workers = new HashSet<>();
    private final Set<Thread> threads = new HashSet<>();
    private boolean dismissed;

    synchronized void add(Worker worker) {
        workers.add(worker);
    }

    synchronized void remove(Worker worker) {
        workers.remove(worker);
        notifyAll();
    }

    synchronized int size() {
        return workers.size();
    }

    synchronized int threads() {
        return threads.size();
    }

    synchronized List<InboundConsumer> consumers() {
        return workers.stream().map(Worker::consumer).toList();
    }

    /** Returns false once the workers are dismissed. */
    synchronized boolean beginTurn() {
        return !dismissed && threads.add(Thread.currentThread());
    }

    synchronized void endTurn() {
        threads.remove(Thread.currentThread());
        notifyAll();
    }

    /** Waits for every worker to end, unless the caller is the bean itself. */
    synchronized void awaitGone(Duration limit) {
        await(() -> workers.isEmpty() || threads.contains(Thread.currentThread()), limit);
    }

    /** Lets no further turn begin, and returns whether those that are running end in time. */
    synchronized boolean dismiss(Duration limit) {
        dismissed = true;
        return await(threads::isEmpty, limit);
    }

    private boolean await(BooleanSupplier condition, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            while (!condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return condition.getAsBoolean();
    }
}
