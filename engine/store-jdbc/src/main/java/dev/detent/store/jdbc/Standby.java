package dev.detent.store.jdbc;

import dev.detent.store.Log;
import dev.detent.store.jdbc.sql.Options;
import dev.detent.store.jdbc.sql.PostgresSessions;
import dev.detent.store.jdbc.sql.RetryPolicy;
import dev.detent.store.jdbc.sql.Session;
import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.table.Head;
import dev.detent.store.jdbc.table.LogTable;
import dev.detent.store.jdbc.table.Row;
import dev.detent.store.jdbc.table.RowBuilder;
import dev.detent.store.jdbc.table.StoreTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Follows the log until its owner leaves or falls silent, and then takes over. */
final class Standby {
    private final Session session;
    private final Options options;
    private final MemberTable memberTable;
    private final LossDetector lossDetector;
    private final LogTailer tailer;
    private final SilenceTimer silence;
    private boolean caughtUp;
    private @Nullable Term term;

    Standby(Session session, Options options, MemberTable memberTable, LossDetector lossDetector, LogTailer tailer) {
        this.lossDetector = lossDetector;
        this.session = session;
        this.options = options;
        this.memberTable = memberTable;
        this.tailer = tailer;
        silence = new SilenceTimer(options.takeoverAfter(), options.renewalInterval());
    }

    /** @param atFirst holds until an owner has shown a sign of life. After that, nobody waits for this member. */
    Term awaitTerm(RetryPolicy atFirst) throws IOException {
        while (true) {
            session.run(silence.wasEverBroken() ? RetryPolicy.ENDLESS : atFirst, this::look);
            if (term != null) {
                return term;
            }
            if (caughtUp) {
                session.pause(options.pollInterval());
            }
        }
    }

    private void look(Sql sql) throws SQLException, IOException {
        lossDetector.check(sql);
        Head head = StoreTable.read(sql);
        if (!head.published() && !head.owner().equals(memberTable.self())) {
            throw new IOException("A restore is filling " + sql.tables() + ", or was interrupted. Wait for it, or drop"
                    + " the tables and restore again.");
        }
        if (sql.isNew()) {
            silence.reset();
        }
        silence.observe(head, System.nanoTime());
        caughtUp = tailer.step(sql, head);
        if (head.published()) {
            memberTable.exchangeIfDue(sql, head.owner(), tailer.lagBytes(head));
        }
        // If this member is still named, it knows that its last term is over.
        if (caughtUp && (head.owner().isEmpty() || head.owner().equals(memberTable.self()) || silence.isTooLong())) {
            term = takeOver(sql, head);
        }
    }

    /**
     * The new epoch stops the old owner's next insert, and the claim stops one that is already past its fence. If that
     * one wins the position, the claim fails, and the next look reads the row and tries again.
     */
    private @Nullable Term takeOver(Sql sql, Head seen) throws SQLException, IOException {
        // This can take a while, so it is done before other standbys start to wait for renewals.
        NavigableSet<Long> segments = new TreeSet<>(LogTable.segmentsFrom(sql, 0));
        PostgresSessions.evictStalled(sql);
        if (!StoreTable.takeOver(sql, seen, memberTable.self())) {
            return null;
        }
        long epoch = seen.epoch() + 1;
        Head head = readToTheEnd(sql, epoch);
        if (head == null) {
            return null;
        }
        long position = tailer.cursor();
        Row last = Row.of(position, Log.after(position + 1, options.segmentBytes()), epoch, new byte[0]);
        LogTable.insert(sql, last);
        if (head.lostCommits()) {
            RowBuilder mark = new RowBuilder(last.next(), options.segmentBytes(), epoch);
            mark.add(tailer.lossMark());
            last = Objects.requireNonNull(mark.take()).row();
            LogTable.insert(sql, last);
            if (readToTheEnd(sql, epoch) == null || !StoreTable.settleLoss(sql, epoch)) {
                return null;
            }
        }
        segments.addAll(LogTable.segmentsFrom(sql, Log.segmentOf(seen.lastRow())));
        return new Term(head, last, tailer.batchEnd(), segments);
    }

    /** Returns null if the epoch is over. */
    private @Nullable Head readToTheEnd(Sql sql, long epoch) throws SQLException, IOException {
        Head head;
        do {
            head = StoreTable.read(sql);
            if (head.epoch() != epoch) {
                return null;
            }
        } while (!tailer.step(sql, head));
        return head;
    }
}
