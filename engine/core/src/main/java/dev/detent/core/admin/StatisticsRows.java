package dev.detent.core.admin;

import dev.detent.core.Broker;
import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.index.Hashes;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.statistics.Statistics.Use;
import dev.detent.core.statistics.Usage;
import dev.detent.core.statistics.UsageTable;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Figure;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Shows and resets the statistics of gets. */
final class StatisticsRows {
    static final List<Subject> SUBJECTS =
            List.of(Subject.QUEUE_STATISTICS, Subject.APPLICATION_STATISTICS, Subject.SELECTOR_STATISTICS);

    /** A few stragglers are normal, so a queue's residue is judged by the message that is so far from its oldest. */
    private static final int RESIDUE = 100;

    private final Broker broker;
    private final Ledger ledger;

    StatisticsRows(Broker broker) {
        this.broker = broker;
        this.ledger = broker.ledger();
    }

    AdminResult answer(AdminCommand command, Predicate<String> scope) {
        Listing listing = new Listing(command, command.name(), scope);
        boolean resets = command.verb() == Verb.RESET;
        switch (command.subject()) {
            case APPLICATION_STATISTICS -> {
                for (UsageTable.Line<String> line :
                        broker.statistics().applications().lines()) {
                    listing.offer(
                            line.key(),
                            0,
                            () -> withFigures(
                                    new Row("APPLTAG", line.key()).put("CONNS", line.users()), line.usage(), resets));
                }
            }
            case SELECTOR_STATISTICS -> {
                for (UsageTable.Line<Use> line : broker.statistics().uses().lines()) {
                    listing.offer(
                            line.key().queue(), line.number(), () -> withFigures(use(line), line.usage(), resets));
                }
            }
            default ->
                listing.offerQueues(
                        ledger.state().catalog(), queue -> withFigures(queue(queue), queue.usage(), resets));
        }
        return listing.result();
    }

    private static Row use(UsageTable.Line<Use> line) {
        return new Row("QUEUE", line.key().queue())
                .put("APPLTAG", line.key().application())
                .put("SELECTOR", line.key().shape())
                .put("IPPROCS", line.users());
    }

    private Row queue(MessageQueue queue) {
        Entry old = residueOf(queue.backlog());
        Row row = new Row("QUEUE", queue.name()).putInstant("TAKEN", ledger.wallTime());
        if (old != null) {
            row.put("OLDAGE", Math.max(0, ledger.now() - old.waitingSince()) / 1000)
                    .put(
                            "OLDLIFE",
                            old.expiresAt() == Entry.NEVER
                                    ? "NOLIMIT"
                                    : Long.toString((old.expiresAt() - Backlog.timeOf(old.key())) / 1000))
                    .put(
                            "OLDCORREL",
                            ledger.state().messages().get(old.message()).correlationHash() != Hashes.NO_CORRELATION);
        }
        return row;
    }

    /** Counts on from the oldest message in the order of delivery, and round. Null if that one is not available. */
    private static @Nullable Entry residueOf(Backlog backlog) {
        if (backlog.availableFrom(0) < RESIDUE) {
            return null;
        }
        long oldest = backlog.oldestKey();
        Entry entry = backlog.find(oldest);
        for (int place = 1; place < RESIDUE && entry != null; place++) {
            Entry next = backlog.ceiling(entry.key() + 1);
            entry = next == null ? backlog.ceiling(0) : next;
        }
        return entry != null && entry.isAvailable() ? entry : null;
    }

    private Map<String, String> withFigures(Row row, Usage usage, boolean resets) {
        for (Figure figure : Figure.values()) {
            row.put(figure.name(), usage.total(figure)).put(figure.recent(), usage.recent(figure, ledger.now()));
        }
        row.put("MAXWAIT", usage.longestWait());
        if (resets) {
            usage.reset();
        }
        return row.build();
    }
}
