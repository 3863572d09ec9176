package dev.detent.store.raft.ratis;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.util.Daemon;

/**
 * Ends the threads that a closed Ratis server still runs. A change of role that overlaps the close starts the new role's
 * threads all the same, and they would keep an adapter's classes loaded for ever.
 */
final class RatisThreads {
    private static final long END_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final long JOIN_MILLIS = 100;

    private RatisThreads() {}

    /** A thread may start another as it ends, so this looks again until it finds none. */
    static void end(ThreadGroup group) {
        long start = System.nanoTime();
        try {
            for (var left = in(group); !left.isEmpty() && System.nanoTime() - start < END_NANOS; left = in(group)) {
                left.forEach(Thread::interrupt);
                left.get(0).join(JOIN_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Any thread that one of Ratis's starts joins its group, even one of the JDK's shared pools. Those are spared. */
    private static List<Thread> in(ThreadGroup group) {
        Thread[] threads = new Thread[2 * group.activeCount() + 1];
        return Arrays.stream(threads, 0, group.enumerate(threads))
                .filter(Daemon.class::isInstance)
                .toList();
    }
}
