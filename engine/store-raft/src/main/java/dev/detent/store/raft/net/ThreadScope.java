package dev.detent.store.raft.net;

import dev.detent.wire.Daemons;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Threads that end together. */
public final class ThreadScope {
    private static final long END_MILLIS = 30_000;

    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    private final CountDownLatch stop = new CountDownLatch(1);

    public synchronized void start(String name, Runnable job) {
        if (!isStopped()) {
            Thread thread = Daemons.named("detent-raft-" + name).newThread(job);
            threads.removeIf(other -> !other.isAlive());
            threads.add(thread);
            thread.start();
        }
    }

    public boolean isStopped() {
        return stop.getCount() == 0;
    }

    /** Waits, and returns whether to go on. */
    public boolean pause(long millis) {
        try {
            return !stop.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    public synchronized void stop() {
        stop.countDown();
    }

    public void stopAndJoin() {
        stop();
        try {
            for (Thread thread : threads) {
                thread.join(END_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
