package dev.detent.runtime.time;

import dev.detent.core.Broker;
import dev.detent.core.Downtime;
import dev.detent.core.journal.Change;
import dev.detent.core.state.ClockHistory;
import dev.detent.core.state.Ledger;
import dev.detent.wire.Logbook;
import java.time.Duration;
import java.time.Instant;

/** Brings the clocks to the core before each event, and has their readings logged when they no longer agree. */
public final class ClockWatch {
    private static final Logbook LOG = Logbook.of(ClockWatch.class);

    private final EngineClock clock;
    private final Ledger ledger;
    private final ClockHistory history;
    private final Downtime downtime;
    private long recordedAt;

    public ClockWatch(EngineClock clock, Broker broker) {
        this.clock = clock;
        this.ledger = broker.ledger();
        this.history = ledger.state().clocks();
        this.downtime = broker.downtime();
        long doubted = downtime.doubted();
        if (clock.gap() == EngineClock.Gap.FOREIGN) {
            downtime.recordAfterTakeover(advancedTo(clock.reading()));
        } else {
            record(clock.reading(), clock.gap() == EngineClock.Gap.BLIND);
        }
        if (downtime.doubted() > doubted) {
            LOG.write(
                    "DET2102I",
                    "By the wall clock the engine was down for " + Duration.ofMillis(downtime.doubted() - doubted)
                            + ". Messages that only this would expire are set aside for a day. They come back if the"
                            + " clock is put back, or with `detent reinstate`");
        }
    }

    public void advance() {
        long now = clock.now();
        long wall = clock.wallTime();
        ledger.advanceTo(now, wall);
        if (!history.fits(now, wall)) {
            Change.Clock reading = clock.reading();
            if (!history.fits(reading.engineTime(), reading.wallTime())) {
                record(reading, false);
            }
        }
    }

    public void record() {
        record(clock.reading(), false);
    }

    /** The engine time of the last reading in the log. */
    public long recordedAt() {
        return recordedAt;
    }

    private Change.Clock advancedTo(Change.Clock reading) {
        ledger.advanceTo(reading.engineTime(), reading.wallTime());
        recordedAt = ledger.now();
        return reading;
    }

    private void record(Change.Clock reading, boolean blind) {
        long step = downtime.record(advancedTo(reading), blind);
        if (step != 0) {
            LOG.write(
                    "DET2101W",
                    "The wall clock was stepped " + (step > 0 ? "forward" : "back") + " by "
                            + Duration.ofMillis(Math.abs(step)) + ", and now reads "
                            + Instant.ofEpochMilli(reading.wallTime()) + ". No lifetime, delay or wait depends on it");
        }
    }
}
