package dev.detent.core.state;

import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Things to do at an engine time. None survives a restart. */
public final class Timers {
    /** One pending task. */
    public final class Timer {
        private final long time;
        private final long sequence = ++lastSequence;
        private final Runnable task;

        private Timer(long time, Runnable task) {
            this.time = time;
            this.task = task;
        }

        public void cancel() {
            pending.remove(this);
        }
    }

    private final NavigableSet<Timer> pending = new TreeSet<>(
            Comparator.<Timer>comparingLong(timer -> timer.time).thenComparingLong(timer -> timer.sequence));
    private long lastSequence;

    public Timer at(long time, Runnable task) {
        Timer timer = new Timer(time, task);
        pending.add(timer);
        return timer;
    }

    public long firstTime() {
        return pending.isEmpty() ? Long.MAX_VALUE : pending.first().time;
    }

    public void runFirst() {
        Timer first = pending.first();
        first.cancel();
        first.task.run();
    }
}
