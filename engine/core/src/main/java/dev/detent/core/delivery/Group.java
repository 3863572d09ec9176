package dev.detent.core.delivery;

import dev.detent.core.state.Timers;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of one message group on one queue. {@link Groups} has the rules. */
final class Group {
    final long id;
    /** The entries that each consumer set has come to and not yet dealt with. */
    final Map<ConsumerSet, GroupLine> lines = new LinkedHashMap<>(2);

    @Nullable
    Consumer owner;

    int held;
    /** The end of a back-off. */
    long notBefore;
    /** Since when its messages have waited for an owner that holds none of them, or 0. */
    long neglectedSince;

    /** Since when it has been held or retried with no message consumed, or 0. */
    long stalledSince;

    /** The key of the entry that was last held or retried. */
    long sample;

    Timers.@Nullable Timer timer;

    Group(long id) {
        this.id = id;
    }

    GroupStatus status() {
        return new GroupStatus(
                owner,
                held,
                stalledSince,
                notBefore,
                sample,
                lines.values().stream().mapToInt(line -> line.keys.size()).max().orElse(0));
    }
}
