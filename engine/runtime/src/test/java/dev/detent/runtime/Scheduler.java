package dev.detent.runtime;

import dev.detent.store.file.Workers;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;

/** Virtual time, and the four threads of an engine as queues that a seed interleaves. */
public final class Scheduler implements Loop {
    private record Alarm(long time, long order, Runnable task) {}

    private final Random random;
    private final Queue<Runnable> loop = new ArrayDeque<>();
    private final Queue<Runnable> writer = new ArrayDeque<>();
    private final Queue<Runnable> reader = new ArrayDeque<>();
    private final Queue<Runnable> background = new ArrayDeque<>();
    private final List<Queue<Runnable>> threads = List.of(loop, writer, reader, background);
    private final Queue<Alarm> alarms =
            new PriorityQueue<>(Comparator.comparingLong(Alarm::time).thenComparingLong(Alarm::order));
    private long now;
    private long alarmsSet;
    private long tasksRun;
    private Queue<Runnable> stalled;

    Scheduler(Random random) {
        this.random = random;
    }

    Workers workers() {
        return new Workers(this, writer::add, reader::add, background::add);
    }

    @Override
    public void execute(Runnable task) {
        loop.add(task);
    }

    @Override
    public Timer schedule(Runnable task, long delayMillis) {
        Alarm alarm = new Alarm(now + Math.max(0, delayMillis), alarmsSet++, task);
        alarms.add(alarm);
        return () -> alarms.remove(alarm);
    }

    /** Runs one task of any thread that is not stalled, and tells whether there was one. */
    public boolean step() {
        advanceTo(now);
        int first = random.nextInt(threads.size());
        for (int i = 0; i < threads.size(); i++) {
            Queue<Runnable> thread = threads.get((first + i) % threads.size());
            if (thread != stalled && !thread.isEmpty()) {
                tasksRun++;
                thread.remove().run();
                return true;
            }
        }
        return false;
    }

    void stallWriter() {
        stalled = writer;
    }

    void stallBackground() {
        stalled = background;
    }

    public void stallAnyWorker() {
        stalled = threads.get(random.nextInt(1, threads.size()));
    }

    public void resume() {
        stalled = null;
    }

    public void advanceTo(long time) {
        now = time;
        while (nextAlarm() <= now) {
            loop.add(alarms.remove().task());
        }
    }

    public long nextAlarm() {
        return alarms.isEmpty() ? Long.MAX_VALUE : alarms.element().time();
    }

    /** Forgets all that was waiting, as the end of a process does. */
    void clear() {
        threads.forEach(Queue::clear);
        alarms.clear();
        resume();
    }

    /** True time, in milliseconds. */
    long now() {
        return now;
    }

    public long tasksRun() {
        return tasksRun;
    }
}
