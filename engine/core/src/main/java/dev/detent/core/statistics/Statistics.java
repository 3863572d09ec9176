package dev.detent.core.statistics;

import dev.detent.core.selector.Selector;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import org.jspecify.annotations.Nullable;

/** The engine's tables of statistics. Each queue keeps its own. */
public final class Statistics {
    /** One application's gets from one queue, by selectors of one shape. The shape is empty for no selector. */
    public record Use(String queue, String application, String shape) {}

    private static final int MAX_APPLICATIONS = 1000;
    private static final int MAX_USES = 4000;
    private static final String OTHERS = "(others)";

    private final Ledger ledger;
    private final UsageTable<String> applications = new UsageTable<>(MAX_APPLICATIONS, OTHERS);
    private final UsageTable<Use> uses = new UsageTable<>(MAX_USES, new Use(OTHERS, OTHERS, ""));

    public Statistics(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Finds, once, all that a consumer's or browser's gets count towards. The meter must be closed. */
    public Meter open(MessageQueue queue, UsageTable.Line<String> application, @Nullable Selector selector) {
        // Those that come and go in any number would push all others out of the table.
        String name = queue.isSubscription() ? "(subscriptions)" : queue.isDurable() ? queue.name() : "(temporary)";
        Use use = new Use(name, application.key(), selector == null ? "" : selector.shape());
        return new Meter(ledger, queue.usage(), application.usage(), uses, uses.acquire(use));
    }

    public UsageTable<String> applications() {
        return applications;
    }

    public UsageTable<Use> uses() {
        return uses;
    }
}
