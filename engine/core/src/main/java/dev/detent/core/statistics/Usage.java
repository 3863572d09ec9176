package dev.detent.core.statistics;

import dev.detent.wire.admin.Figure;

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

    // Where the totals stand as they were at the start of this period, and of the one before.
    private static final int PRESENT = EVENTS;
    private static final int PREVIOUS = 2 * EVENTS;

    /** Most temporary queues and subscriptions are many and quiet, so each starts with this, which stays zero. */
    private static final long[] UNUSED = new long[3 * EVENTS];

    private long[] counts = UNUSED;
    private long periodEnd;
    private long longestWait;

    public void add(Event event, long count, long now) {
        if (now >= periodEnd) {
            if (counts == UNUSED) {
                counts = UNUSED.clone();
            }
            System.arraycopy(counts, startOfRecent(now), counts, PREVIOUS, EVENTS);
            System.arraycopy(counts, 0, counts, PRESENT, EVENTS);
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
        return read(figure, 0);
    }

    /** The count in this minute of engine time and the one before. */
    public long recent(Figure figure, long now) {
        return total(figure) - read(figure, startOfRecent(now));
    }

    public void reset() {
        counts = UNUSED;
        periodEnd = 0;
        longestWait = 0;
    }

    private int startOfRecent(long now) {
        return now < periodEnd ? PREVIOUS : now < periodEnd + PERIOD_MILLIS ? PRESENT : 0;
    }

    private long read(Figure figure, int from) {
        return switch (figure) {
            case GETS -> read(Figure.NEXT, from) + read(Figure.SPECIFIC, from);
            case VALIDGETS -> read(Figure.GETS, from) - read(Figure.EMPTYGETS, from);
            case EMPTYGETS -> read(Event.EMPTY_GET, from);
            case DESTRUCTIVE -> read(Figure.GETS, from) - read(Figure.BROWSING, from);
            case BROWSING -> read(Event.BROWSING_GET, from);
            case NEXT -> read(Event.NEXT_GET, from);
            case SPECIFIC -> read(Figure.INDEXED, from) + read(Figure.SCANNED, from);
            case INDEXED -> read(Event.INDEXED_GET, from);
            case SCANNED -> read(Event.SCANNED_GET, from);
            case EXAMINED -> read(Event.MATCH, from) + read(Event.SKIP, from);
            case SKIPPED -> read(Event.SKIP, from);
            case WOKEN -> read(Event.WAKE, from);
            case GIVENBACK -> read(Event.GIVE_BACK, from);
            case WAITED -> read(Event.WAIT_MILLI, from);
            case PUTS -> read(Event.PUT, from);
            case OPENS -> read(Event.OPEN, from);
            case CONNECTS -> read(Event.CONNECT, from);
        };
    }

    private long read(Event event, int from) {
        return counts[from + event.ordinal()];
    }
}
