package dev.detent.junit;

import dev.detent.runtime.HostClocks;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A machine's clocks, which run at the usual rate and can leap forward together. The machine never reboots. */
final class LeapingClock implements HostClocks {
    private final long startNanos = System.nanoTime();
    private final long startMillis = System.currentTimeMillis();
    private final AtomicLong skipped = new AtomicLong();

    void leap(Duration time) {
        skipped.addAndGet(time.toNanos());
    }

    long skippedNanos() {
        return skipped.get();
    }

    Clock inUtc() {
        InstantSource source = () -> Instant.ofEpochMilli(wallMillis());
        return source.withZone(ZoneOffset.UTC);
    }

    @Override
    public long nanoTime() {
        return System.nanoTime() - startNanos + skipped.get();
    }

    @Override
    public long wallMillis() {
        return startMillis + uptime();
    }

    @Override
    public Boot boot() {
        return new Boot("test", uptime());
    }

    private long uptime() {
        return TimeUnit.NANOSECONDS.toMillis(nanoTime());
    }
}
