package dev.detent.runtime.audit;

import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Folds floods. In each period the first of a kind of event gets its line, and its repeats share one at the end. */
final class Repeats {
    static final int KINDS_FOR_HOST = 100;
    static final int KINDS = 1000;

    private final Map<Entry, Long> repeats = new LinkedHashMap<>();
    private final Map<String, Integer> kindsByHost = new HashMap<>();

    boolean isEmpty() {
        return repeats.isEmpty();
    }

    /** Counts an entry, and returns whether it must have a line of its own. */
    boolean isNews(Entry entry) {
        Entry likeness = entry.likeness();
        if (repeats.computeIfPresent(likeness, (same, count) -> count + 1) != null) {
            return false;
        }
        String host = likeness.from();
        boolean full = repeats.size() >= KINDS;
        if (!full && kindsByHost.merge(host, 1, Integer::sum) <= KINDS_FOR_HOST) {
            repeats.put(likeness, 0L);
            return true;
        }
        if (entry.kind() == Entry.Kind.VIEW) {
            return true; // It took a right, and which messages were seen must not be lost in a count.
        }
        String from = kindsByHost.containsKey(host) ? host : "";
        repeats.merge(Entry.summary(likeness.time(), entry.kind(), from, "refused", "Too many to list"), 1L, Long::sum);
        return false;
    }

    /** Ends the period, and returns the lines for what was folded in it. */
    List<Entry> close(OffsetDateTime now) {
        List<Entry> lines = new ArrayList<>();
        repeats.forEach((likeness, count) -> {
            if (count > 0) {
                lines.add(likeness.counted(now, count));
            }
        });
        repeats.clear();
        kindsByHost.clear();
        return lines;
    }
}
