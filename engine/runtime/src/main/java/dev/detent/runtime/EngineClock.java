package dev.detent.runtime;

import dev.detent.core.index.Backlog;
import dev.detent.core.journal.Change;
import dev.detent.core.state.State;

/** Engine time, in milliseconds: it goes on from the log's last reading at the rate of the monotonic clock. */
final class EngineClock {
    private static final int READING_TRIES = 8;

    private final HostClocks host;
    private final HostClocks.Boot boot;
    private final boolean startedBlind;
    private final long startNanos;
    private final long startTime;

    EngineClock(HostClocks host, State recovered) {
        this.host = host;
        this.boot = host.boot();
        this.startNanos = host.nanoTime();
        Change.Clock last = recovered.clocks().last();
        this.startedBlind = boot.id().isEmpty() || last == null || !boot.id().equals(last.boot());
        long known =
                last == null ? 1 : last.engineTime() + (startedBlind ? 0 : Math.max(0, boot.uptime() - last.uptime()));
        // The last message can be younger than the last reading.
        this.startTime = Math.max(known, Backlog.timeOf(recovered.lastOrder()));
    }

    long now() {
        return startTime + (host.nanoTime() - startNanos) / 1_000_000;
    }

    long wallTime() {
        return host.wallMillis();
    }

    /** Whether the time since the last run is missing from engine time, because only the wall clock could tell it. */
    boolean startedBlind() {
        return startedBlind;
    }

    /** Reads again if the thread was held up between the two clocks, which would look like a step. */
    Change.Clock reading() {
        long now = now();
        long wall = wallTime();
        for (int left = READING_TRIES; left > 0 && now() != now; left--) {
            now = now();
            wall = wallTime();
        }
        return new Change.Clock(now, wall, boot.id(), boot.uptime() + now - startTime);
    }
}
