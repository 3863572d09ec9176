package dev.detent.bench.peer;

import java.io.File;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.io.aio.AIOSequentialFileFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.CheckDependencies;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.utils.Env;

/** Runs Artemis until the process is ended. Arguments: data folder, port, journal type. */
public final class ArtemisBroker {
    private static final int JOURNAL_BUFFER_TIMEOUT_NANOS = 20_000;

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
                .addAcceptorConfiguration("bench", "tcp://127.0.0.1:" + arguments[1] + "?protocols=CORE&useEpoll=true");
        configuration.setBrokerInstance(data);
        // Unused, but Artemis warns about each queue that has none.
        SimpleString deadLetters = SimpleString.of("DLQ");
        configuration.addAddressSetting(
                "#", new AddressSettings().setDeadLetterAddress(deadLetters).setExpiryAddress(deadLetters));
        new EmbeddedActiveMQ().setConfiguration(configuration).start();
        Thread.currentThread().join();
    }
}
