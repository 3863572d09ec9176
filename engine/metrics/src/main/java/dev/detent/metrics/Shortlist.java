package dev.detent.metrics;

import static dev.detent.metrics.Readings.numberIn;

import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/** Keeps the queues or subscriptions that matter most, and only the sum of the others. */
final class Shortlist {
    private record Entry(double depth, double consumers, double enqueued, long place, Map<String, String> row) {}

    /** The figures of those that have no series of their own. */
    static final class Sum {
        private double count;
        private double messages;
        private double oldest;

        void add(Map<String, String> row) {
            count++;
            messages += numberIn(row, "CURDEPTH");
            oldest = Math.max(oldest, numberIn(row, "MSGAGE"));
        }

        void putInto(Readings readings, String kind) {
            readings.put(Metric.UNLISTED_DESTINATIONS, count, kind);
            readings.put(Metric.UNLISTED_MESSAGES, messages, kind);
            readings.put(Metric.UNLISTED_OLDEST_SECONDS, oldest, kind);
        }
    }

    private static final Comparator<Entry> LEAST_FIRST = Comparator.comparingDouble(Entry::depth)
            .thenComparingDouble(Entry::consumers)
            .thenComparingDouble(Entry::enqueued)
            .thenComparingLong(entry -> -entry.place);

    final Sum others = new Sum();
    final Sum temporary = new Sum();

    private final Queue<Entry> kept = new PriorityQueue<>(LEAST_FIRST);
    private final int limit;
    private long offered;

    Shortlist(int limit) {
        this.limit = limit;
    }

    void offer(Map<String, String> row, boolean isTemporary) {
        if (isTemporary) {
            temporary.add(row);
            return;
        }
        kept.add(new Entry(
                numberIn(row, "CURDEPTH"), numberIn(row, "IPPROCS"), numberIn(row, "ENQUEUED"), offered++, row));
        if (kept.size() > limit) {
            others.add(kept.remove().row);
        }
    }

    Iterable<Map<String, String>> rows() {
        return kept.stream().map(Entry::row).toList();
    }
}
