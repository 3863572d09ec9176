package dev.detent.runtime.backup;

import dev.detent.core.journal.Change;
import dev.detent.core.state.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stretches of records that a replay had to do without, and what is known of each from its two sides. */
final class Gaps {
    private static final class Gap {
        final Change.@Nullable Clock before;
        final long firstMessage;
        Change.@Nullable Clock after;
        long nextMessage;

        Gap(Change.@Nullable Clock before, long firstMessage) {
            this.before = before;
            this.firstMessage = firstMessage;
        }
    }

    private final List<Gap> inLog = new ArrayList<>();
    private int timed;
    private int counted;
    private boolean inSnapshot;
    private boolean adjacent;
    private long firstUnaffectedMessage;

    /** Notes that batches are missing after those that made this state. */
    void addInLog(State state) {
        if (!adjacent) {
            inLog.add(new Gap(state.clocks().last(), state.nextMessage()));
        }
        adjacent = true;
        firstUnaffectedMessage = state.nextMessage();
    }

    /** Notes that a part of a checkpoint or backup is missing. */
    void addInSnapshot(State state) {
        inSnapshot = true;
        firstUnaffectedMessage = state.nextMessage();
    }

    void follow(Change change) {
        adjacent = false;
        if (change instanceof Change.Clock clock) {
            for (; timed < inLog.size(); timed++) {
                inLog.get(timed).after = clock;
            }
        } else if (change instanceof Change.Indexed indexed) {
            for (; counted < inLog.size(); counted++) {
                inLog.get(counted).nextMessage = indexed.message();
            }
        }
    }

    boolean isEmpty() {
        return inLog.isEmpty() && !inSnapshot;
    }

    /** Whether a message may have been parted from the record of its pieces, which in the log shares its batch. */
    boolean mayHidePieces() {
        return inSnapshot;
    }

    /** Whether the records that put a message on its queues may have been in a gap. */
    boolean mayConcern(long message) {
        return message < firstUnaffectedMessage;
    }

    void describe(Report report) {
        if (inSnapshot) {
            report.unsure("A part of the saved state is gone. Queues, attributes, users, XA branches and messages may"
                    + " be missing beyond those named here, and consumed messages may repeat");
        }
        for (Gap gap : inLog) {
            String from = gap.before == null ? "the store's creation" : timeOf(gap.before);
            String to = gap.after == null ? "the engine's last stop" : timeOf(gap.after);
            String most = gap.nextMessage == 0 ? "" : " (at most " + (gap.nextMessage - gap.firstMessage) + ")";
            report.unsure("Some records written between " + from + " and " + to + " are gone. The messages sent in"
                    + " them" + most + " are lost, those consumed in them will repeat, and their XA steps and"
                    + " administrators' changes are undone");
        }
    }

    private static String timeOf(Change.Clock clock) {
        return Instant.ofEpochMilli(clock.wallTime()).toString();
    }
}
