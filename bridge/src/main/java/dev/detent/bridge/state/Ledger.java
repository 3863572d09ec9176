package dev.detent.bridge.state;

import dev.detent.wire.BranchId;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** The routes' counts. It takes part in each batch's transaction, so a batch is counted exactly if it commits. */
public final class Ledger {
    private final StateFile state;

    public Ledger(StateFile state) {
        this.state = state;
        state.update(
                "CREATE TABLE IF NOT EXISTS totals (route TEXT, count TEXT, n INTEGER, PRIMARY KEY (route, count))");
        state.update("CREATE TABLE IF NOT EXISTS prepared (xid TEXT, route TEXT, count TEXT, n INTEGER)");
    }

    /** By route, including those that are no longer in the file. */
    public SortedMap<String, Counts> totals() {
        record Total(String route, Count count, long n) {}
        List<Total> rows = state.query(
                "SELECT route, count, n FROM totals",
                row -> new Total(row.getString(1), Count.valueOf(row.getString(2)), row.getLong(3)));
        SortedMap<String, Counts> totals = new TreeMap<>();
        rows.forEach(
                row -> totals.computeIfAbsent(row.route, route -> new Counts()).add(row.count, row.n));
        return totals;
    }

    /** Whether some batch of the route is neither counted nor known to have been rolled back. */
    public boolean isInDoubt(String route) {
        return state.first("SELECT xid FROM prepared WHERE route = ?", row -> row.getString(1), route) != null;
    }

    /** A resource that adds the batch to the route's counts when it commits. */
    public XAResource entry(String route, Counts batch) {
        return new LedgerResource(route, batch);
    }

    /** A resource that can only finish what others have prepared. */
    public XAResource forRecovery() {
        return new LedgerResource("", new Counts());
    }

    /** It never syncs: the transaction's log is in the same file, and is written after a prepare and cleared after a commit. */
    private final class LedgerResource implements XAResource {
        private final String route;
        private final Counts batch;

        LedgerResource(String route, Counts batch) {
            this.route = route;
            this.batch = batch;
        }

        @Override
        public int prepare(Xid xid) {
            state.change(() -> {
                for (Count count : Count.values()) {
                    state.update(
                            "INSERT INTO prepared VALUES (?, ?, ?, ?)",
                            BranchId.of(xid).toString(),
                            route,
                            count.name(),
                            batch.get(count));
                }
            });
            return XA_OK;
        }

        @Override
        public void commit(Xid xid, boolean onePhase) {
            state.change(() -> {
                state.update("""
                        INSERT INTO totals SELECT route, count, n FROM prepared WHERE xid = ?
                        ON CONFLICT DO UPDATE SET n = n + excluded.n""", BranchId.of(xid).toString());
                rollback(xid);
            });
        }

        @Override
        public void rollback(Xid xid) {
            state.update("DELETE FROM prepared WHERE xid = ?", BranchId.of(xid).toString());
        }

        @Override
        public Xid[] recover(int flags) {
            return state.query("SELECT DISTINCT xid FROM prepared", row -> BranchId.parse(row.getString(1)))
                    .toArray(Xid[]::new);
        }

        @Override
        public void start(Xid xid, int flags) {}

        @Override
        public void end(Xid xid, int flags) {}

        @Override
        public void forget(Xid xid) {}

        @Override
        public boolean isSameRM(XAResource other) {
            return false;
        }

        @Override
        public int getTransactionTimeout() {
            return 0;
        }

        @Override
        public boolean setTransactionTimeout(int seconds) {
            return false;
        }
    }
}
