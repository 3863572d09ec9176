package dev.detent.bench.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.bench.client.Layout;
import dev.detent.bench.process.Child;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.util.List;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.BridgeConfiguration;
import org.apache.activemq.artemis.core.config.ClusterConnectionConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.HAPolicyConfiguration;
import org.apache.activemq.artemis.core.config.ha.ReplicaPolicyConfiguration;
import org.apache.activemq.artemis.core.config.ha.ReplicatedPolicyConfiguration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.config.storage.DatabaseStorageConfiguration;
import org.apache.activemq.artemis.core.io.aio.AIOSequentialFileFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.CheckDependencies;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.utils.Env;

/**
 * Runs Artemis until the process is ended. Arguments: data folder, port, journal type, and perhaps a {@link Role} with
 * its argument. It answers each line of input with whether it has a backup that is in sync.
 */
public final class ArtemisBroker {
    private static final int JOURNAL_BUFFER_TIMEOUT_NANOS = 20_000;

    private static final long JDBC_SYNC_PERIOD_MILLIS = 1;
    private static final String SELF = "self";
    private static final String OTHER = "other";

    /** What a broker does besides serving clients from its own journal. */
    public enum Role {
        /** Takes a JDBC URL. */
        ON_DATABASE,
        /** Takes its backup's port. */
        PRIMARY,
        /** Takes its primary's port. */
        BACKUP,
        /** Takes the port of the {@link #BRIDGE_END}. */
        BRIDGE,
        BRIDGE_END
    }

    private ArtemisBroker() {}

    public static void main(String[] arguments) throws Exception {
        File data = new File(arguments[0]);
        JournalType journal = JournalType.valueOf(arguments[2]);
        // Artemis would carry on without either, and be measured at less than its best.
        if (Env.isLinuxOs() && !CheckDependencies.isEpollAvailable()) {
            throw new IllegalStateException("Netty's native epoll does not load");
        }
        if (journal == JournalType.ASYNCIO && !AIOSequentialFileFactory.isSupported(data)) {
            throw new IllegalStateException("libaio does not load, or does not work in " + data);
        }
        Configuration configuration = new ConfigurationImpl()
                .setJournalType(journal)
                .setJournalBufferTimeout_NIO(JOURNAL_BUFFER_TIMEOUT_NANOS)
                .setJournalBufferTimeout_AIO(JOURNAL_BUFFER_TIMEOUT_NANOS)
                .setJournalPoolFiles(10)
                .setJournalDatasync(true)
                .setJournalSyncTransactional(true)
                .setJournalSyncNonTransactional(true)
                .setMaxDiskUsage(-1)
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .addAcceptorConfiguration("bench", address(arguments[1]) + "&protocols=CORE");
        configuration.setBrokerInstance(data);
        // Unused, but Artemis warns about each queue that has none.
        SimpleString deadLetters = SimpleString.of("DLQ");
        configuration.addAddressSetting(
                "#", new AddressSettings().setDeadLetterAddress(deadLetters).setExpiryAddress(deadLetters));
        if (arguments.length > 3) {
            switch (Role.valueOf(arguments[3])) {
                case ON_DATABASE -> configuration.setStoreConfiguration(database(arguments[4]));
                case PRIMARY -> pair(configuration, arguments[1], arguments[4], new ReplicatedPolicyConfiguration());
                case BACKUP -> pair(configuration, arguments[1], arguments[4], new ReplicaPolicyConfiguration());
                case BRIDGE -> bridge(configuration, arguments[4]);
                case BRIDGE_END -> defineForwardedQueue(configuration);
            }
        }
        ActiveMQServer server =
                new EmbeddedActiveMQ().setConfiguration(configuration).start().getActiveMQServer();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (input.readLine() != null) {
            System.out.println(Child.ANSWER + server.isReplicaSync());
        }
        Thread.currentThread().join();
    }

    private static DatabaseStorageConfiguration database(String url) {
        DatabaseStorageConfiguration store = new DatabaseStorageConfiguration();
        store.setDataSource(Pools.of(url));
        store.setJdbcJournalSyncPeriodMillis(JDBC_SYNC_PERIOD_MILLIS);
        return store;
    }

    private static void pair(Configuration configuration, String port, String otherPort, HAPolicyConfiguration policy)
            throws Exception {
        configuration
                .addConnectorConfiguration(SELF, address(port))
                .addConnectorConfiguration(OTHER, address(otherPort))
                .setClusterUser("bench")
                .setClusterPassword("bench")
                .setHAPolicyConfiguration(policy)
                .addClusterConfiguration(new ClusterConnectionConfiguration()
                        .setName("pair")
                        .setConnectorName(SELF)
                        .setStaticConnectors(List.of(OTHER)));
    }

    private static void bridge(Configuration configuration, String endPort) throws Exception {
        defineForwardedQueue(configuration);
        configuration
                .addConnectorConfiguration(OTHER, address(endPort))
                .setBridgeConfigurations(List.of(new BridgeConfiguration()
                        .setName("link")
                        .setQueueName(Layout.FORWARDED)
                        .setForwardingAddress(Layout.FORWARDED)
                        .setStaticConnectors(List.of(OTHER))
                        .setUseDuplicateDetection(true)));
    }

    private static void defineForwardedQueue(Configuration configuration) {
        configuration.addQueueConfiguration(
                QueueConfiguration.of(Layout.FORWARDED).setRoutingType(RoutingType.ANYCAST));
    }

    private static String address(String port) {
        return "tcp://127.0.0.1:" + port + "?useEpoll=true";
    }
}
