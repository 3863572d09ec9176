package dev.detent.store;

import dev.detent.wire.Logbook;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/** Tells whether the engine's own thread still runs tasks. It counts checks, so a pause of the whole JVM is no hang. */
public final class HangDetector {
    private static final Logbook LOG = Logbook.of(HangDetector.class);

    /** Half a minute. */
    private static final int MAX_MISSES = 60;

    private final Executor engine;
    private final AtomicLong misses = new AtomicLong();

    public HangDetector(Executor engine) {
        this.engine = engine;
    }

    /** Call it about twice a second. */
    public boolean isResponsive() {
        long missed = misses.getAndIncrement();
        if (missed == 0) {
            engine.execute(() -> misses.set(0));
        } else if (missed == MAX_MISSES) {
            LOG.write("DET3006W", "The engine's thread hangs, so a standby may take over");
        }
        return missed < MAX_MISSES;
    }
}
