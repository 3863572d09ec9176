package dev.detent.store.jdbc;

import dev.detent.store.Log;
import dev.detent.store.jdbc.sql.Database;
import dev.detent.store.jdbc.sql.Durability;
import dev.detent.store.jdbc.sql.RetryPolicy;
import dev.detent.store.jdbc.sql.Session;
import dev.detent.store.jdbc.sql.Sql;
import dev.detent.store.jdbc.table.Head;
import dev.detent.store.jdbc.table.Schema;
import dev.detent.store.jdbc.table.StoreTable;
import dev.detent.store.shared.Member;
import dev.detent.store.shared.SharedStore;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** One engine's membership of a store in a database. */
final class JdbcStore implements SharedStore {
    private static final Logbook LOG = Logbook.of(JdbcStore.class);

    private final Database database;
    private final MemberTable memberTable;
    private final StoreMarker marker;
    private final LossDetector lossDetector = new LossDetector();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile boolean contacted;

    JdbcStore(Database database, Path folder, String address) {
        marker = new StoreMarker(folder);
        this.database = database;
        memberTable = new MemberTable(address, database.options());
    }

    @Override
    public Log nextTerm(Executor owner) {
        JdbcLog.Opening opening = contacted
                ? new JdbcLog.Opening(StoreTable::read, RetryPolicy.ENDLESS)
                : new JdbcLog.Opening(this::makeContact, RetryPolicy.atStart(database.options()));
        return new JdbcLog(database, memberTable, lossDetector, opening, owner);
    }

    private Head makeContact(Sql sql) throws SQLException, IOException {
        if (!Schema.hasStore(sql)) {
            marker.requireNone(sql.tables());
            Optional<String> bar = database.options().barToNewStore();
            if (bar.isPresent()) {
                throw new IOException("There is no store in " + sql.tables()
                        + ". Check the database, the user and store.jdbc.table-prefix. " + bar.get());
            }
        }
        Head head = Schema.prepare(sql, "");
        if (Durability.isInMemory(sql)) {
            LOG.write("DET3102W", "The database is in memory, so every message is lost when it closes");
        } else {
            marker.record(head.store());
        }
        contacted = true;
        return head;
    }

    @Override
    public List<Member> members() {
        return memberTable.members();
    }

    @Override
    public void publishVoucher(String voucher) {
        memberTable.setVoucher(voucher);
    }

    @Override
    public List<String> vouchers() {
        return memberTable.vouchers();
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        try (database) {
            Session last = database.endAllButANewSession();
            if (contacted) {
                last.run(RetryPolicy.NONE, memberTable::leave);
            }
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "This member stays listed, as absent. {0}", e.getMessage());
        }
    }
}
