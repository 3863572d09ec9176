package dev.detent.junit;

import dev.detent.runtime.Loop;
import dev.detent.runtime.Threads;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** An engine's loop whose timers follow a {@link LeapingClock}. */
final class LeapingLoop implements Loop, AutoCloseable {
    private final ScheduledExecutorService thread = Threads.newLoop();
    private final Loop real = Loop.of(thread);
    private final LeapingClock clock;

    /** Confined to the loop. */
    private final Set<Alarm> alarms = new LinkedHashSet<>();

    LeapingLoop(LeapingClock clock) {
        this.clock = clock;
    }

    @Override
    public void execute(Runnable task) {
        real.execute(task);
    }

    @Override
    public Timer schedule(Runnable task, long delayMillis) {
        Alarm alarm = new Alarm(task, now() + delayMillis);
        alarms.add(alarm);
        alarm.set();
        return alarm;
    }

    /** Leaps between two events, and sets each alarm for the time that it now has left. */
    void leap(Duration time) {
        Runnable leap = () -> {
            clock.leap(time);
            alarms.forEach(Alarm::set);
        };
        CompletableFuture.runAsync(leap, thread).join();
    }

    @Override
    public void close() {
        thread.shutdown();
    }

    private long now() {
        return TimeUnit.NANOSECONDS.toMillis(clock.nanoTime());
    }

    private final class Alarm implements Timer {
        private final Runnable task;
        private final long dueAt;
        private Timer timer = Timer.NONE;

        Alarm(Runnable task, long dueAt) {
            this.task = task;
            this.dueAt = dueAt;
        }

        void set() {
            timer.cancel();
            timer = real.schedule(this::ring, dueAt - now());
        }

        private void ring() {
            alarms.remove(this);
            task.run();
        }

        @Override
        public void cancel() {
            alarms.remove(this);
            timer.cancel();
        }
    }
}
