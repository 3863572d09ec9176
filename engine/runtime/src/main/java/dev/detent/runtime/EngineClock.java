package dev.detent.runtime;

import dev.detent.core.journal.Change;
import org.jspecify.annotations.Nullable;

/** Engine time, in milliseconds: it goes on from the log's last reading at the rate of the monotonic clock. */
final class EngineClock {
    private final HostClocks host;
    private final HostClocks.Boot boot;
    private final long startNanos;
    private final long startTime;

    EngineClock(HostClocks host, Change.@Nullable Clock last) {
        this.host = host;
        this.boot = host.boot();
        this.startNanos = host.nanoTime();
        this.startTime = last == null ? 1 : last.engineTime() + downtimeSince(last, boot);
    }

    long now() {
        return startTime + (host.nanoTime() - startNanos) / 1_000_000;
    }

    long wallTime() {
        return host.wallMillis();
    }

    Change.Clock reading() {
        long now = now();
        return new Change.Clock(now, host.wallMillis(), boot.id(), boot.uptime() + now - startTime);
    }

    /** Across a reboot only the wall clock could tell, and a wrong one would expire messages that should live. */
    private static long downtimeSince(Change.Clock last, HostClocks.Boot boot) {
        boolean sameBoot = !boot.id().isEmpty() && boot.id().equals(last.boot());
        return sameBoot ? Math.max(0, boot.uptime() - last.uptime()) : 0;
    }
}
