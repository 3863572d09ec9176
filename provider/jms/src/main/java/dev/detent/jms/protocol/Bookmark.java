package dev.detent.jms.protocol;

import dev.detent.wire.BranchId;
import dev.detent.wire.Parcel;
import dev.detent.wire.Start;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How far a consumer has come in what its topic retains. Its subscription does not outlast a restart or a long outage, so
 * only this knows where the next must start, and what the application has seen. For other consumers it stays empty.
 */
final class Bookmark {
    /** A message that the application was handed. */
    private static final class Shown {
        int times;
        boolean consumed;

        @Nullable
        BranchId branch;
    }

    private record Unsettled(long delivery, Shown message) {}

    /** By position, all after {@link #start}. XA branches can consume them out of order. */
    private final NavigableMap<Long, Shown> shown = new TreeMap<>();

    private final ArrayDeque<Unsettled> unsettled = new ArrayDeque<>(0);
    private @Nullable Start start;

    Bookmark(@Nullable Start start) {
        this.start = start;
    }

    /** The engine has nothing left for the consumer up to this position. */
    void passed(Start position) {
        start = position;
        shown.headMap(position.value(), true).clear();
    }

    /** Returns the delivery with its own count, since the engine's starts again with each subscription. */
    Parcel show(long delivery, Parcel parcel) {
        if (start == null) {
            return parcel;
        }
        Shown message = shown.computeIfAbsent(parcel.position(), position -> new Shown());
        message.times++;
        message.branch = null;
        unsettled.add(new Unsettled(delivery, message));
        return new Parcel(parcel.key(), message.times, parcel.moreBytes(), parcel.message(), parcel.position());
    }

    /** The last delivery was not seen after all. */
    void takeBack() {
        if (!unsettled.isEmpty()) {
            unsettled.removeLast().message.times--;
        }
    }

    void consume(long upTo) {
        while (hasUnsettled(upTo)) {
            unsettled.remove().message.consumed = true;
        }
    }

    /** Leaves deliveries to the outcome of a branch or, without one, to come again. */
    void letGo(long upTo, @Nullable BranchId branch) {
        while (hasUnsettled(upTo)) {
            unsettled.remove().message.branch = branch;
        }
    }

    void committed(BranchId branch) {
        shown.values().forEach(message -> message.consumed |= branch.equals(message.branch));
    }

    /** A new subscription delivers such a message if it was consumed late, or behind one that was not. */
    boolean hasConsumed(Parcel parcel) {
        Shown message = shown.isEmpty() ? null : shown.get(parcel.position());
        return message != null && message.consumed;
    }

    /** Messages come in order, so nothing is missed by starting before the first that was shown and not consumed. */
    @Nullable
    Start resumption() {
        Start resumption = start;
        for (Map.Entry<Long, Shown> entry : shown.entrySet()) {
            if (resumption == null || !entry.getValue().consumed) {
                break;
            }
            resumption = new Start(Start.Kind.AFTER_POSITION, resumption.store(), entry.getKey());
        }
        return resumption;
    }

    void addAll(Bookmark other) {
        other.shown.forEach((position, message) -> {
            Shown copy = shown.computeIfAbsent(position, absent -> new Shown());
            copy.times = message.times;
            copy.consumed = message.consumed;
            copy.branch = message.branch;
        });
    }

    private boolean hasUnsettled(long upTo) {
        return !unsettled.isEmpty() && unsettled.element().delivery <= upTo;
    }
}
