package dev.detent.runtime.time;

import dev.detent.core.index.Backlog;
import dev.detent.core.journal.Change;
import dev.detent.runtime.Group;
import dev.detent.runtime.HostClocks;
import dev.detent.runtime.storage.Recovery;

/** Engine time, in milliseconds: it goes on from the log's last reading at the rate of the monotonic clock. */
public final class EngineClock {
    private static final int READING_TRIES = 8;

    /** What is known of the time since the log's last reading, beyond what this engine saw pass. */
    enum Gap {
        /** The system's uptime tells it, and engine time includes it. */
        MEASURED,
        /** Only the wall clock could tell it. */
        BLIND,
        /** The reading is of another member's clocks, with which this one's cannot be compared, even on one host. */
        FOREIGN
    }

    private final HostClocks host;
    private final HostClocks.Boot boot;
    private final String bootName;
    private final Gap gap;
    private final long startNanos;
    private final long startTime;

    public EngineClock(HostClocks host, Recovery recovered, Group group) {
        this.host = host;
        this.boot = host.boot();
        this.startNanos = host.nanoTime();
        String member = group.isShared() ? group.self() + "@" : "";
        this.bootName = member + boot.id();
        Change.Clock last = recovered.state().clocks().last();
        if (last != null && last.boot().contains("@") && !last.boot().startsWith(member)) {
            gap = Gap.FOREIGN;
        } else {
            gap = last != null && !boot.id().isEmpty() && bootName.equals(last.boot()) ? Gap.MEASURED : Gap.BLIND;
        }
        long known = last == null
                ? 1
                : last.engineTime()
                        + Math.max(
                                recovered.millisSinceReading(),
                                gap == Gap.MEASURED ? boot.uptime() - last.uptime() : 0);
        // The last message can be younger than the last reading.
        this.startTime = Math.max(known, Backlog.timeOf(recovered.state().lastOrder()));
    }

    public long now() {
        return startTime + (host.nanoTime() - startNanos) / 1_000_000;
    }

    public long wallTime() {
        return host.wallMillis();
    }

    Gap gap() {
        return gap;
    }

    /** Reads again if the thread was held up between the two clocks, which would look like a step. */
    Change.Clock reading() {
        long now = now();
        long wall = wallTime();
        for (int left = READING_TRIES; left > 0 && now() != now; left--) {
            now = now();
            wall = wallTime();
        }
        return new Change.Clock(now, wall, bootName, boot.uptime() + now - startTime);
    }
}
