package dev.detent.bench.peer;

import java.io.File;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.store.PersistenceAdapter;
import org.apache.activemq.store.jdbc.JDBCPersistenceAdapter;
import org.apache.activemq.store.jdbc.adapter.PostgresqlJDBCAdapter;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;

/** Runs ActiveMQ Classic until the process is ended. Arguments: data folder, port, and perhaps a database's URL. */
public final class ClassicBroker {
    private static final long NO_LIMIT = 0;

    private ClassicBroker() {}

    public static void main(String[] arguments) throws Exception {
        File data = new File(arguments[0]);

        PolicyEntry everyDestination = new PolicyEntry();
        everyDestination.setMaxPageSize(200_000);
        everyDestination.setMaxBrowsePageSize(200_000);
        PolicyMap policies = new PolicyMap();
        policies.setDefaultEntry(everyDestination);

        BrokerService broker = new BrokerService();
        broker.setDataDirectoryFile(data);
        broker.setPersistenceAdapter(arguments.length > 2 ? onDatabase(arguments[2]) : inFiles(data));
        broker.setDestinationPolicy(policies);
        broker.setAdvisorySupport(false);
        broker.setUseJmx(false);
        broker.getSystemUsage().getStoreUsage().setLimit(NO_LIMIT);
        broker.addConnector("tcp://127.0.0.1:" + arguments[1]);
        broker.start();
        broker.waitUntilStopped();
    }

    private static PersistenceAdapter inFiles(File data) {
        KahaDBPersistenceAdapter store = new KahaDBPersistenceAdapter();
        store.setDirectory(new File(data, "kahadb"));
        store.setPreallocationStrategy("zeros");
        store.setJournalDiskSyncStrategy("always");
        return store;
    }

    private static PersistenceAdapter onDatabase(String url) {
        PostgresqlJDBCAdapter dialect = new PostgresqlJDBCAdapter();
        dialect.setAcksPkName("pk_activemq_acks");
        JDBCPersistenceAdapter store = new JDBCPersistenceAdapter();
        store.setAdapter(dialect);
        store.setDataSource(Pools.of(url));
        // Its lock is a transaction that stays open, which would keep PostgreSQL from clearing away deleted rows.
        store.setUseLock(false);
        return store;
    }
}
