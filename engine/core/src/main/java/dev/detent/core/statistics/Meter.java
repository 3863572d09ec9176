package dev.detent.core.statistics;

import dev.detent.core.search.Search;
import dev.detent.core.state.Ledger;
import dev.detent.core.statistics.Usage.Event;

/** Counts what one consumer or browser does, towards its queue, its application and its selector's shape. */
public final class Meter {
    private final Ledger ledger;
    private final Usage queue;
    private final Usage application;
    private final UsageTable<Statistics.Use> uses;
    private final UsageTable.Line<Statistics.Use> use;

    Meter(
            Ledger ledger,
            Usage queue,
            Usage application,
            UsageTable<Statistics.Use> uses,
            UsageTable.Line<Statistics.Use> use) {
        this.ledger = ledger;
        this.queue = queue;
        this.application = application;
        this.uses = uses;
        this.use = use;
    }

    public void add(Event event, long count) {
        long now = ledger.now();
        queue.add(event, count, now);
        application.add(event, count, now);
        use.usage().add(event, count, now);
    }

    public void examined(boolean matched) {
        add(matched ? Event.MATCH : Event.SKIP, 1);
    }

    /** Counts gets, whether valid or empty, by the way in which they are answered. */
    public void asked(Search search, long gets) {
        add(search.isIndexed() ? Event.INDEXED_GET : search.isSelective() ? Event.SCANNED_GET : Event.NEXT_GET, gets);
    }

    public void waited(long totalMillis, long longestMillis) {
        add(Event.WAIT_MILLI, totalMillis);
        queue.waited(longestMillis);
        application.waited(longestMillis);
        use.usage().waited(longestMillis);
    }

    /** What is counted afterwards may be missed by the table of selectors. */
    public void close() {
        uses.release(use);
    }
}
