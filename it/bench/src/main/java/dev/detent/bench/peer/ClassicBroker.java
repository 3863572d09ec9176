package dev.detent.bench.peer;

import java.io.File;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;

/** Runs ActiveMQ Classic until the process is ended. Arguments: data folder, port. */
public final class ClassicBroker {
    private static final long NO_LIMIT = 0;

    private ClassicBroker() {}

    public static void main(String[] arguments) throws Exception {
        File data = new File(arguments[0]);

        KahaDBPersistenceAdapter store = new KahaDBPersistenceAdapter();
        store.setDirectory(new File(data, "kahadb"));
        store.setPreallocationStrategy("zeros");
        store.setJournalDiskSyncStrategy("always");

        PolicyEntry everyDestination = new PolicyEntry();
        everyDestination.setMaxPageSize(200_000);
        PolicyMap policies = new PolicyMap();
        policies.setDefaultEntry(everyDestination);

        BrokerService broker = new BrokerService();
        broker.setDataDirectoryFile(data);
        broker.setPersistenceAdapter(store);
        broker.setDestinationPolicy(policies);
        broker.setAdvisorySupport(false);
        broker.setUseJmx(false);
        broker.getSystemUsage().getStoreUsage().setLimit(NO_LIMIT);
        broker.addConnector("tcp://127.0.0.1:" + arguments[1]);
        broker.start();
        broker.waitUntilStopped();
    }
}
