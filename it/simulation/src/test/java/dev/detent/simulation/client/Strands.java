package dev.detent.simulation.client;

import static dev.detent.simulation.Invariant.CALLS_END_IN_TIME;
import static dev.detent.simulation.Invariant.EVERYTHING_DRAINS;

import dev.detent.runtime.Machine;
import dev.detent.wire.Daemons;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;

/**
 * Threads of which only one runs at a time, on virtual time. When that one waits, it steps the network and the engine
 * until the seed picks the next.
 */
final class Strands {
    static final long FOREVER = Long.MAX_VALUE / 4;

    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final int MAX_STEPS = 1_000_000;
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(Daemons.named("strand"));
    private static final ThreadLocal<Strand> CURRENT = new ThreadLocal<>();

    interface Task {
        void run() throws Exception;
    }

    static final class Strand {
        final Strands strands;

        /** What the client is told of its thread. */
        final Thread identity;

        Host host;

        private final Semaphore turn = new Semaphore(0);
        private Task unstarted;
        private BooleanSupplier ready = () -> true;
        private long deadline;

        private Strand(Strands strands, Thread identity, Host host, Task task) {
            this.strands = strands;
            this.identity = identity;
            this.host = host;
            this.unstarted = task;
        }
    }

    private record Alarm(long time, long order, Host host, Runnable task) {}

    /** Unwinds the strands of a run that has failed. */
    private static final class Abandoned extends Error {
        private static final long serialVersionUID = 1;
    }

    final Random random;

    /** While it is, time also passes when there is work to do. */
    boolean jerky;

    private final Machine machine;
    private final BooleanSupplier surroundings;
    private final List<Strand> waiting = new ArrayList<>();
    private final Queue<Alarm> alarms =
            new PriorityQueue<>(Comparator.comparingLong(Alarm::time).thenComparingLong(Alarm::order));
    private final IdentityHashMap<Object, StrandLock> monitors = new IdentityHashMap<>();
    private final CompletableFuture<Void> end = new CompletableFuture<>();

    private long steps;
    private long alarmsSet;
    private long idleMillis;
    private long clockReadings;
    private boolean choosing;

    /** {@code surroundings} takes one step outside the clients, and tells whether there was any. */
    Strands(Machine machine, BooleanSupplier surroundings) {
        this.machine = machine;
        this.random = machine.random;
        this.surroundings = surroundings;
    }

    /** Null on any other thread. */
    static Strand current() {
        return CURRENT.get();
    }

    /** Returns once all strands have ended, or throws the first failure of any. */
    void run(Host host, Task first) throws Exception {
        resume(new Strand(this, new Thread(() -> {}), host, first));
        try {
            end.get();
        } catch (ExecutionException e) {
            throw new AssertionError(e.getCause().toString(), e.getCause());
        }
    }

    void start(Host host, Task task) {
        start(new Thread(() -> {}), host, task);
    }

    void start(Thread identity, Host host, Task task) {
        checkNotAbandoned();
        waiting.add(new Strand(this, identity, host, task));
    }

    /** Runs a task that does not wait. Returns what cancels it. */
    Runnable after(long nanos, Runnable task) {
        checkNotAbandoned();
        Alarm alarm = new Alarm(timeAfter(nanos), alarmsSet++, current().host, task);
        alarms.add(alarm);
        return () -> alarms.remove(alarm);
    }

    void await(BooleanSupplier ready, long nanos) {
        checkNotAbandoned();
        if (choosing) {
            throw abandon(new IllegalStateException("A timer's task waits"));
        }
        Strand self = current();
        self.ready = ready;
        self.deadline = timeAfter(nanos);
        waiting.add(self);
        Strand next = chooseNext();
        if (next != self) {
            resume(next);
            self.turn.acquireUninterruptibly();
            checkNotAbandoned();
        }
    }

    void sleep(long millis) {
        await(() -> false, millis * NANOS_PER_MILLI);
    }

    /** Now and then lets others run first, as an operating system would. */
    void mayGiveWay() {
        if (!choosing && !end.isDone() && random.nextInt(8) == 0) {
            sleep(0);
        }
    }

    void enter(Object monitor) {
        checkNotAbandoned();
        monitors.computeIfAbsent(monitor, unused -> new StrandLock()).take();
    }

    /** It must not throw, since the compiler's handler would then call it again, for ever. */
    void exit(Object monitor) {
        if (!end.isDone()) {
            monitors.get(monitor).unlock();
        }
    }

    /** For code that the client calls back, since the client would swallow its failure. */
    void guard(Task task) {
        try {
            task.run();
        } catch (Exception | AssertionError e) {
            throw abandon(e);
        }
    }

    /** Each reading takes a microsecond, so that a loop that watches the clock ends. */
    long nanoTime() {
        return machine.now() * NANOS_PER_MILLI + 1000 * ++clockReadings;
    }

    long steps() {
        return steps;
    }

    /** The time that has passed because everybody was waiting. */
    long idleMillis() {
        return idleMillis;
    }

    private long timeAfter(long nanos) {
        return nanos >= FOREVER / 2 ? Long.MAX_VALUE : machine.now() - Math.floorDiv(-nanos, NANOS_PER_MILLI);
    }

    private void resume(Strand strand) {
        Task task = strand.unstarted;
        strand.unstarted = null;
        if (task == null) {
            strand.turn.release();
        } else {
            THREADS.execute(() -> live(strand, task));
        }
    }

    private void live(Strand strand, Task task) {
        CURRENT.set(strand);
        try {
            task.run();
            checkNotAbandoned();
            if (waiting.isEmpty()) {
                end.complete(null);
            } else {
                resume(chooseNext());
            }
        } catch (Exception | Error e) {
            Abandoned unused = abandon(e);
        } finally {
            CURRENT.remove();
        }
    }

    private Strand chooseNext() {
        choosing = true;
        try {
            while (true) {
                EVERYTHING_DRAINS.check(++steps < MAX_STEPS, "the clients never come to rest");
                ringAlarms();
                Strand ready = anyReady();
                if ((ready == null || random.nextInt(3) > 0) && surroundings.getAsBoolean()) {
                    jerk();
                } else if (ready != null) {
                    waiting.remove(ready);
                    return ready;
                } else {
                    passIdleTime();
                }
            }
        } catch (RuntimeException | AssertionError e) {
            throw abandon(e);
        } finally {
            choosing = false;
        }
    }

    private void ringAlarms() {
        Strand self = current();
        Host own = self.host;
        while (!alarms.isEmpty() && alarms.element().time <= machine.now()) {
            Alarm alarm = alarms.remove();
            self.host = alarm.host;
            alarm.task.run();
        }
        self.host = own;
    }

    /** The last to wait is mostly asked first, since a change of threads is the dearest step. */
    private Strand anyReady() {
        int first = random.nextInt(3) == 0 ? random.nextInt(waiting.size()) : waiting.size() - 1;
        for (int i = 0; i < waiting.size(); i++) {
            Strand strand = waiting.get((first + i) % waiting.size());
            if (strand.deadline <= machine.now() || strand.ready.getAsBoolean()) {
                return strand;
            }
        }
        return null;
    }

    private void jerk() {
        if (jerky && random.nextInt(20) == 0) {
            machine.scheduler.advanceTo(machine.now() + random.nextInt(random.nextInt(50) == 0 ? 600 : 4));
        }
    }

    private void passIdleTime() {
        long next = Math.min(machine.scheduler.nextAlarm(), alarms.isEmpty() ? Long.MAX_VALUE : alarms.element().time);
        for (Strand strand : waiting) {
            next = Math.min(next, strand.deadline);
        }
        CALLS_END_IN_TIME.check(next != Long.MAX_VALUE, "a thread waits for ever");
        idleMillis += next - machine.now();
        machine.scheduler.advanceTo(next);
    }

    private Abandoned abandon(Throwable failure) {
        if (end.completeExceptionally(failure)) {
            waiting.forEach(strand -> strand.turn.release());
        }
        return new Abandoned();
    }

    private void checkNotAbandoned() {
        if (end.isDone()) {
            throw new Abandoned();
        }
    }
}
