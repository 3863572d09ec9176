package dev.detent.server.formats;

import dev.detent.runtime.HostClocks;
import java.time.Duration;
import java.time.Instant;

/** The clocks of a machine that never existed, so that no test meets a fixture's boot or date by chance. */
final class PastClocks implements HostClocks {
    private static final Instant ORIGIN = Instant.parse("2020-01-01T00:00:00Z");

    private final String boot;
    private final long sinceOrigin;
    private final long startNanos = System.nanoTime();

    PastClocks(String boot, Duration sinceOrigin) {
        this.boot = boot;
        this.sinceOrigin = sinceOrigin.toMillis();
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public long wallMillis() {
        return ORIGIN.toEpochMilli() + uptime();
    }

    @Override
    public Boot boot() {
        return new Boot(boot, uptime());
    }

    private long uptime() {
        return sinceOrigin + (System.nanoTime() - startNanos) / 1_000_000;
    }
}
