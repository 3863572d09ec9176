package dev.detent.wire;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The last lines that the {@link Logbook}s of this JVM have written, wherever their backend has put them. */
public final class RecentLines {
    public static final int CAPACITY = 1000;

    private static final int LONGEST_LINE = 1000;

    private record Line(Instant time, String text) {}

    private static final Deque<Line> LINES = new ArrayDeque<>();

    private RecentLines() {}

    /** Oldest first. */
    public static synchronized List<String> all() {
        return LINES.stream()
                .map(line -> Printable.time(line.time, ZoneId.systemDefault()) + " " + line.text)
                .toList();
    }

    static synchronized void add(String text) {
        if (LINES.size() == CAPACITY) {
            LINES.removeFirst();
        }
        LINES.add(new Line(Instant.now(), Names.abridged(text, LONGEST_LINE)));
    }
}
