package dev.detent.server.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jms.AdminClient;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.server.messagefile.MessageReader;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Formats;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a release has written opens whole in every later one. A failure here is never cured by a new fixture. */
class OlderStoresTest {
    @TempDir
    Path folder;

    static List<Fixtures> levels() {
        return Fixtures.all();
    }

    static Stream<Arguments> fileStores() {
        return levels().stream()
                .flatMap(level -> Stream.of(Fixtures.LOG, Fixtures.CHECKPOINT).map(name -> Arguments.of(level, name)));
    }

    @ParameterizedTest
    @MethodSource("fileStores")
    void aFileStoreOpensWhole(Fixtures fixtures, String name) throws Exception {
        Path data = fixtures.unpack(name, folder);
        try (StoppedStore store = FixtureWriter.stopped(data)) {
            assertThat(store.verify().isWhole()).isTrue();
        }
        try (Site site = Site.serving(data, Site.settings())) {
            Contents contents = contentsOf(site, fixtures);
            contents.checkContinuity();
            contents.checkAll();
            contents.checkLinkTo(fixtures.unpack(Fixtures.FAR, folder));
        }
    }

    @ParameterizedTest
    @MethodSource("fileStores")
    void itsDelaysAndLifetimesEndOnTime(Fixtures fixtures, String name) throws Exception {
        Path data = fixtures.unpack(name, folder);
        Duration day = Duration.ofDays(1);
        try (Site site = after(History.DELAY.minus(day), data);
                JMSContext context = site.client()) {
            assertThat(Contents.texts(context, "delayed", 0)).isEmpty();
        }
        try (Site site = after(History.DELAY.plus(day), data);
                JMSContext context = site.client()) {
            assertThat(Contents.texts(context, "delayed", 1)).containsExactly("at last");
        }
        try (Site site = after(History.LIFETIME.minus(day), data)) {
            site.engine().settle();
            assertThat(site.row(Subject.QUEUE_STATUS, "mortal")).containsEntry("CURDEPTH", "1");
        }
        try (Site site = after(History.LIFETIME.plus(day), data)) {
            site.await(Subject.QUEUE_STATUS, "mortal", "EXPIRED", "1");
        }
    }

    @ParameterizedTest
    @MethodSource("levels")
    void aBackupIsRestoredWhole(Fixtures fixtures) throws Exception {
        Path data = folder.resolve("restored");
        FixtureWriter.restore(fixtures.unpack(Fixtures.BACKUP, folder), data, Site.settings());

        try (Site site = Site.serving(data, Site.settings())) {
            checkRestored(site, fixtures);
        }
    }

    @ParameterizedTest
    @MethodSource("levels")
    void aStoreInADatabaseOpensWhole(Fixtures fixtures) throws Exception {
        Path jdbc = fixtures.unpack(Fixtures.JDBC, folder);
        String url = Site.newDatabase();

        try (Connection database = DriverManager.getConnection(url)) {
            load(jdbc, database);
            try (Site site = Site.serving(jdbc.resolve("member"), Site.inDatabase(url))) {
                checkGroup(List.of(site), fixtures);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("levels")
    void aRaftGroupOpensWhole(Fixtures fixtures) throws Exception {
        Path raft = fixtures.unpack(Fixtures.RAFT, folder);
        List<Settings> settings = Site.inRaftGroup();
        List<Site> members = new ArrayList<>();
        try {
            for (int i = 0; i < settings.size(); i++) {
                members.add(Site.serving(raft.resolve(Site.RAFT_IDS.get(i)), settings.get(i)));
            }
            checkGroup(members, fixtures);
        } finally {
            members.forEach(Site::close);
        }
    }

    @ParameterizedTest
    @MethodSource("levels")
    void anExportIsImportedWhole(Fixtures fixtures) throws Exception {
        Address queue = Address.queue("imported");
        List<byte[]> messages = new ArrayList<>();
        MessageReader.read(
                fixtures.unpack(Fixtures.TEXTS, folder).resolve(Fixtures.EXPORT_FILE),
                message -> messages.add(message.encodeFor(queue, true)));

        try (Site site = Site.serving(folder.resolve("new"), Site.settings());
                AdminClient admin = new AdminClient(site.url(), site.engine().adminToken());
                JMSContext context = site.client()) {
            var importer = admin.rawMessages();
            for (byte[] message : messages) {
                importer.send(message, queue, true);
            }
            importer.commit();
            Specimens.check(
                    Contents.receive(context.createConsumer(context.createQueue(queue.name())), Specimens.COUNT));
        }
    }

    static void load(Path jdbc, Connection database) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.execute("RUNSCRIPT FROM '" + jdbc.resolve(Fixtures.SCRIPT_FILE) + "'");
        }
    }

    private void checkGroup(List<Site> members, Fixtures fixtures) throws Exception {
        Site active = Site.activeAmong(members);
        checkRestored(active, fixtures);
        try (JMSContext context = active.client()) {
            assertThat(Contents.texts(context, "later", 1)).containsExactly("sent to the group");
        }
        Site.patiently()
                .untilAsserted(() -> assertThat(active.engine().members())
                        .extracting(row -> row.get("MAXFORMAT"))
                        .hasSameSizeAs(members)
                        .containsOnly(Integer.toString(Formats.LEVEL)));
    }

    private void checkRestored(Site site, Fixtures fixtures) throws Exception {
        assertThat(site.row(Subject.ENGINE, "")).containsEntry("HELD", "YES");
        site.mqsc("RESUME QMGR");
        contentsOf(site, fixtures).checkAll();
        site.mqsc("UPGRADE QMGR");
        assertThat(site.row(Subject.ENGINE, "")).containsEntry("FORMAT", Integer.toString(Formats.LEVEL));
    }

    private Contents contentsOf(Site site, Fixtures fixtures) throws IOException {
        return new Contents(site, fixtures.shown(folder), fixtures.level());
    }

    /** In the boot that wrote the store, so that the engine can tell how long it was down. */
    private static Site after(Duration time, Path data) throws IOException {
        return Site.at(new PastClocks(History.LAST_BOOT, History.END.plus(time)), data, Site.settings());
    }
}
