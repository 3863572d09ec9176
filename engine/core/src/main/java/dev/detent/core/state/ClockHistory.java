package dev.detent.core.state;

import dev.detent.core.journal.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the wall clock has read at each engine time, as eras in which the two kept a steady distance. */
public final class ClockHistory {
    /** Within an era the wall clock is never further ahead than this, so that no reading is placed too late. */
    private static final long AHEAD_MILLIS = 2;

    private static final long BEHIND_MILLIS = 100;
    private static final int MAX_ERAS = 1024;

    private record Era(long start, long offset) {}

    private final List<Era> eras = new ArrayList<>();
    private Change.@Nullable Clock last;

    void add(Change.Clock reading) {
        last = reading;
        if (fits(reading.engineTime(), reading.wallTime())) {
            return;
        }
        eras.add(new Era(reading.engineTime(), reading.wallTime() - reading.engineTime()));
        if (eras.size() > MAX_ERAS) {
            // The later clock of the two places any reading in the earlier moment.
            Era second = eras.remove(1);
            eras.set(0, new Era(eras.get(0).start, Math.max(eras.get(0).offset, second.offset)));
        }
    }

    /** Whether a pair of readings belongs to the present era. */
    public boolean fits(long engineTime, long wallTime) {
        long drift = eras.isEmpty() ? Long.MAX_VALUE : wallTime - engineTime - eras.get(eras.size() - 1).offset;
        return drift <= AHEAD_MILLIS && drift >= -BEHIND_MILLIS;
    }

    /** How far the wall clock is ahead of where the last reading would have it. */
    public long driftOf(long engineTime, long wallTime) {
        return last == null ? 0 : (wallTime - last.wallTime()) - (engineTime - last.engineTime());
    }

    /** The first engine time at which the wall clock can have read this or later; {@code now} if it has not yet. */
    public long firstMomentAt(long wallTime, long now) {
        for (int i = 0; i < eras.size(); i++) {
            Era era = eras.get(i);
            long end = i + 1 < eras.size() ? eras.get(i + 1).start : now;
            if (wallTime <= end + era.offset + AHEAD_MILLIS) {
                return wallTime <= era.start + era.offset + AHEAD_MILLIS
                        ? era.start
                        : wallTime - era.offset - AHEAD_MILLIS;
            }
        }
        return now;
    }

    /** The last reading of the clocks, or null in a new store. */
    public Change.@Nullable Clock last() {
        return last;
    }

    /** The last reading, carried forward to a later engine time of the same run. */
    public Change.Clock carriedTo(long engineTime) {
        Change.Clock reading = Objects.requireNonNull(last);
        long passed = engineTime - reading.engineTime();
        return new Change.Clock(engineTime, reading.wallTime() + passed, reading.boot(), reading.uptime() + passed);
    }

    void describe(Consumer<Change> records) {
        eras.forEach(era -> records.accept(new Change.Clock(era.start, era.start + era.offset, "", 0)));
        if (last != null) {
            records.accept(last);
        }
    }
}
