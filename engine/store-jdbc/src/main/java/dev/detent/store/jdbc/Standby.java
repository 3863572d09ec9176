package dev.detent.store.jdbc;

import dev.detent.store.Log;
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
    private final Roster roster;
    private final Witness witness;
    private final Tail tail;
    private final Silence silence;
    private boolean caughtUp;
    private @Nullable Term term;

    Standby(Session session, Options options, Roster roster, Witness witness, Tail tail) {
        this.witness = witness;
        this.session = session;
        this.options = options;
        this.roster = roster;
        this.tail = tail;
        silence = new Silence(options.takeoverAfter(), options.renewalInterval());
    }

    /** @param atFirst holds until an owner has shown a sign of life. After that, nobody waits for this member. */
    Term awaitTerm(Patience atFirst) throws IOException {
        while (true) {
            session.run(silence.wasEverBroken() ? Patience.ENDLESS : atFirst, this::look);
            if (term != null) {
                return term;
            }
            if (caughtUp) {
                session.pause(options.pollInterval());
            }
        }
    }

    private void look(Sql sql) throws SQLException, IOException {
        witness.testify(sql);
        Head head = StoreTable.read(sql);
        if (!head.published() && !head.owner().equals(roster.self())) {
            throw new IOException("A restore is filling " + sql.tables() + ", or was interrupted. Wait for it, or drop"
                    + " the tables and restore again.");
        }
        if (sql.isNew()) {
            silence.reset();
        }
        silence.observe(head, System.nanoTime());
        caughtUp = tail.step(sql, head);
        if (head.published()) {
            roster.exchangeIfDue(sql, head.owner(), tail.lagBytes(head));
        }
        // If this member is still named, it knows that its last term is over.
        if (caughtUp && (head.owner().isEmpty() || head.owner().equals(roster.self()) || silence.isTooLong())) {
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
        if (!StoreTable.takeOver(sql, seen, roster.self())) {
            return null;
        }
        long epoch = seen.epoch() + 1;
        Head head = readToTheEnd(sql, epoch);
        if (head == null) {
            return null;
        }
        long position = tail.cursor();
        Row last = Row.of(position, Log.after(position + 1, options.segmentBytes()), epoch, new byte[0]);
        LogTable.insert(sql, last);
        if (head.lostCommits()) {
            Gathering mark = new Gathering(last.next(), options.segmentBytes(), epoch);
            mark.add(tail.lossMark());
            last = Objects.requireNonNull(mark.take()).row();
            LogTable.insert(sql, last);
            if (readToTheEnd(sql, epoch) == null || !StoreTable.settleLoss(sql, epoch)) {
                return null;
            }
        }
        segments.addAll(LogTable.segmentsFrom(sql, Log.segmentOf(seen.lastRow())));
        return new Term(head, last, tail.batchEnd(), segments);
    }

    /** Returns null if the epoch is over. */
    private @Nullable Head readToTheEnd(Sql sql, long epoch) throws SQLException, IOException {
        Head head;
        do {
            head = StoreTable.read(sql);
            if (head.epoch() != epoch) {
                return null;
            }
        } while (!tail.step(sql, head));
        return head;
    }
}
