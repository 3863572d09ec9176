package dev.detent.it.soak;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.server.RunningEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** The soak's client. It repeats each job until its input ends, then settles the accounts. A failure ends it at once. */
final class Load {
    static final String RUNNING = "Running";
    static final String RESTING = "Resting ";
    static final String WARM = "Warm";

    /** @param step gets the number of its round, from which it makes names and values that were never used before */
    record Job(String name, int pauseMillis, Step step) {}

    interface Step {
        void run(int round) throws Exception;
    }

    /** So that the shortest run takes each branch of each job. */
    private static final int LEAST_ROUNDS = 4;

    /** Jobs share it for a round, and a rest has it alone. */
    private static final ReadWriteLock FLOOR = new ReentrantReadWriteLock(true);

    /** So many rounds of these fill what the engine remembers of applications, selectors and groups. */
    private static final int FILLING_ROUNDS = 1000;

    private static final Set<String> FILLING =
            Collections.synchronizedSet(new HashSet<>(Set.of("short connections", "novelties", "groups")));

    private Load() {}

    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            new AssertionError("In " + thread.getName(), failure).printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        Logger.getLogger("").setLevel(Level.SEVERE); // Each cut would be logged.
        RunningEngine engine = RunningEngine.read(Path.of(args[0]));
        try (Operator operator = new Operator(engine)) {
            try (Traffic traffic = new Traffic(engine.url())) {
                repeat(Stream.of(traffic.jobs(), new Visitors(engine.url()).jobs(), operator.jobs())
                        .flatMap(List::stream)
                        .toList());
                traffic.drain();
            }
            operator.checkThatNothingIsLeft();
        }
        assertThat(Tally.RECEIVED.get()).as("messages received").isEqualTo(Tally.DUE.get());
        System.out.println(Tally.RECEIVED + " messages arrived, each once and in order");
    }

    private static void repeat(List<Job> jobs) throws IOException, InterruptedException {
        CountDownLatch stop = new CountDownLatch(1);
        List<Thread> threads = jobs.stream()
                .map(job -> new Thread(() -> repeat(job, stop), job.name()))
                .toList();
        threads.forEach(Thread::start);
        System.out.println(RUNNING);
        // Each byte of input begins a rest, or ends it.
        for (int rest = 1; System.in.read() >= 0; rest++) {
            FLOOR.writeLock().lock();
            try {
                System.out.println(RESTING + rest);
                int unused = System.in.read();
            } finally {
                FLOOR.writeLock().unlock();
            }
        }
        stop.countDown();
        for (Thread thread : threads) {
            thread.join();
        }
    }

    private static void repeat(Job job, CountDownLatch stop) {
        int round = 0;
        try {
            do {
                FLOOR.readLock().lock();
                try {
                    job.step().run(round++);
                } finally {
                    FLOOR.readLock().unlock();
                }
                if (round == FILLING_ROUNDS && FILLING.remove(job.name()) && FILLING.isEmpty()) {
                    System.out.println(WARM);
                }
            } while (!stop.await(job.pauseMillis(), MILLISECONDS) || round < LEAST_ROUNDS);
        } catch (Exception e) {
            throw new AssertionError("Round " + round + " failed", e);
        }
        System.out.println(job.name() + ": " + round + " rounds");
    }
}
