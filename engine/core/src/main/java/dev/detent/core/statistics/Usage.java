package dev.detent.core.statistics;

import dev.detent.wire.admin.Figure;
import java.util.function.ToLongFunction;

/** What gets have asked for and cost, since the last reset and of late. It needs no timer, so it is free while idle. */
@SuppressWarnings("EnumOrdinal") // An array is what keeps counting cheap.
public final class Usage {
    /** What is stored. Each {@link Figure} is one of these, or a sum of some. */
    public enum Event {
        NEXT_GET,
        INDEXED_GET,
        SCANNED_GET,
        EMPTY_GET,
        BROWSING_GET,
        MATCH,
        SKIP,
        WAKE,
        GIVE_BACK,
        WAIT_MILLI,
        PUT,
        OPEN,
        CONNECT
    }

    private static final long PERIOD_MILLIS = 60_000;
    private static final int EVENTS = Event.values().length;

    // Where the marks are for the start of this period, and of the one before.
    private static final int PRESENT = 0;
    private static final int PREVIOUS = EVENTS;

    // Most temporary queues and subscriptions are many and quiet, so each starts with these, which stay zero.
    private static final long[] NO_COUNTS = new long[EVENTS];
    private static final int[] NO_MARKS = new int[2 * EVENTS];

    private long[] counts = NO_COUNTS;

    /** The low halves of earlier counts. They are enough for a difference, and each queue has them. */
    private int[] marks = NO_MARKS;

    private long periodEnd;
    private long longestWait;

    public void add(Event event, long count, long now) {
        if (now >= periodEnd) {
            if (counts == NO_COUNTS) {
                counts = NO_COUNTS.clone();
                marks = NO_MARKS.clone();
            }
            for (int i = 0; i < EVENTS; i++) {
                marks[PREVIOUS + i] = startOfRecent(i, now);
                marks[PRESENT + i] = (int) counts[i];
            }
            periodEnd = now - now % PERIOD_MILLIS + PERIOD_MILLIS;
        }
        counts[event.ordinal()] += count;
    }

    public void waited(long millis) {
        longestWait = Math.max(longestWait, millis);
    }

    /** The longest that an empty get has waited, in milliseconds. */
    public long longestWait() {
        return longestWait;
    }

    public long total(Figure figure) {
        return read(figure, event -> counts[event.ordinal()]);
    }

    /** The count in this minute of engine time and the one before. */
    public long recent(Figure figure, long now) {
        return read(
                figure,
                event -> Integer.toUnsignedLong((int) counts[event.ordinal()] - startOfRecent(event.ordinal(), now)));
    }

    public void reset() {
        counts = NO_COUNTS;
        marks = NO_MARKS;
        periodEnd = 0;
        longestWait = 0;
    }

    private int startOfRecent(int event, long now) {
        if (now >= periodEnd + PERIOD_MILLIS) {
            return (int) counts[event];
        }
        return marks[(now < periodEnd ? PREVIOUS : PRESENT) + event];
    }

    private static long read(Figure figure, ToLongFunction<Event> count) {
        return switch (figure) {
            case GETS -> read(Figure.NEXT, count) + read(Figure.SPECIFIC, count);
            case VALIDGETS -> read(Figure.GETS, count) - read(Figure.EMPTYGETS, count);
            case EMPTYGETS -> count.applyAsLong(Event.EMPTY_GET);
            case DESTRUCTIVE -> read(Figure.GETS, count) - read(Figure.BROWSING, count);
            case BROWSING -> count.applyAsLong(Event.BROWSING_GET);
            case NEXT -> count.applyAsLong(Event.NEXT_GET);
            case SPECIFIC -> read(Figure.INDEXED, count) + read(Figure.SCANNED, count);
            case INDEXED -> count.applyAsLong(Event.INDEXED_GET);
            case SCANNED -> count.applyAsLong(Event.SCANNED_GET);
            case EXAMINED -> count.applyAsLong(Event.MATCH) + count.applyAsLong(Event.SKIP);
            case SKIPPED -> count.applyAsLong(Event.SKIP);
            case WOKEN -> count.applyAsLong(Event.WAKE);
            case GIVENBACK -> count.applyAsLong(Event.GIVE_BACK);
            case WAITED -> count.applyAsLong(Event.WAIT_MILLI);
            case PUTS -> count.applyAsLong(Event.PUT);
            case OPENS -> count.applyAsLong(Event.OPEN);
            case CONNECTS -> count.applyAsLong(Event.CONNECT);
        };
    }
}
