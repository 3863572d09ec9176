package dev.detent.server.formats;

import dev.detent.admin.Progress;
import dev.detent.core.journal.Change;
import dev.detent.jms.AdminClient;
import dev.detent.runtime.backup.NewStores;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.server.messagefile.MessageWriter;
import dev.detent.store.FolderDisk;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Formats;
import dev.detent.wire.Parcel;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes the fixtures of this release's format level. No build runs it: docs/records.md says when to, and how. */
class FixtureWriter {
    private static final int MOST_ROUNDS = 40;

    /** The engine reviews its segments a little after a change. If this is too short, that costs only another round. */
    private static final long REVIEW_MILLIS = 600;

    private final Fixtures fixtures = new Fixtures(Formats.LEVEL);

    @TempDir
    Path folder;

    @Test
    void write() throws Exception {
        Path home = folder.resolve("home");
        Map<String, String> shown = History.write(home, folder.resolve("far"));
        fixtures.pack(Fixtures.LOG, home);
        fixtures.pack(Fixtures.FAR, folder.resolve("far"));
        writeTexts(home, shown);

        compact(home);
        fixtures.pack(Fixtures.CHECKPOINT, home);

        Path backup = folder.resolve("backup");
        try (StoppedStore store = stopped(home)) {
            store.backUpInto(FolderDisk.made(backup), Instant.EPOCH);
        }
        fixtures.pack(Fixtures.BACKUP, backup);
        writeDatabase(backup);
        writeRaftGroup(backup);
    }

    static StoppedStore stopped(Path data) throws IOException {
        return new StoppedStore(new FolderDisk(data), finding -> {}, Progress.hidden());
    }

    private void writeTexts(Path home, Map<String, String> shown) throws Exception {
        Path texts = Files.createDirectory(folder.resolve("texts"));
        Properties properties = new Properties();
        properties.putAll(shown);
        try (var out = Files.newBufferedWriter(texts.resolve(Fixtures.SHOWN_FILE))) {
            properties.store(out, null);
        }
        Address queue = Address.queue(Specimens.QUEUE);
        try (Site site = inThePast(home);
                AdminClient admin = new AdminClient(site.url(), site.engine().adminToken());
                OutputStream file = Files.newOutputStream(texts.resolve(Fixtures.EXPORT_FILE))) {
            MessageWriter writer = new MessageWriter(file, queue, null, Instant.EPOCH);
            var messages = admin.rawMessages().browse(queue, null);
            for (Parcel next = messages.next(); next != null; next = messages.next()) {
                writer.write(next.message(), next.deliveryCount());
            }
            writer.finish();
        }
        fixtures.pack(Fixtures.TEXTS, texts);
    }

    /** Until a start would replay a checkpoint, and then the moves of a compaction. */
    private static void compact(Path home) throws Exception {
        for (int round = 0; round < MOST_ROUNDS; round++) {
            try (Site site = inThePast(home)) {
                churn(site);
                Thread.sleep(REVIEW_MILLIS);
            }
            try (BareLog log = BareLog.inFiles(home)) {
                if (!log.inCheckpoint.isEmpty() && log.afterCheckpoint.contains(Change.Moved.class)) {
                    return;
                }
            }
        }
        throw new AssertionError("Nothing was compacted");
    }

    /** Leaves dead space, with some live bytes between it. */
    private static void churn(Site site) throws IOException {
        site.mqsc("DEFINE QLOCAL('churn') REPLACE\nDEFINE QLOCAL('stragglers') REPLACE");
        try (JMSContext context = site.client()) {
            for (int i = 0; i < 8; i++) {
                context.createProducer().send(context.createQueue("churn"), new byte[50_000]);
                History.send(context, "stragglers", "kept");
            }
        }
        site.mqsc("DELETE QLOCAL('churn') PURGE");
    }

    private void writeDatabase(Path backup) throws Exception {
        Path jdbc = folder.resolve("jdbc");
        String url = Site.newDatabase();
        Settings settings = Site.inDatabase(url);
        try (Connection database = DriverManager.getConnection(url);
                Statement statement = database.createStatement()) {
            restore(backup, jdbc.resolve("member"), settings);
            try (Site site = Site.serving(jdbc.resolve("member"), settings)) {
                churn(Site.activeAmong(List.of(site)));
                Site.patiently()
                        .until(() ->
                                !site.row(Subject.USAGE, "").get("CHECKPOINTS").equals("0"));
            }
            try (Site site = Site.serving(jdbc.resolve("member"), settings)) {
                sendAfterRestore(Site.activeAmong(List.of(site)));
            }
            statement.execute("SCRIPT NOPASSWORDS NOSETTINGS TO '" + jdbc.resolve(Fixtures.SCRIPT_FILE) + "'");
        }
        fixtures.pack(Fixtures.JDBC, jdbc);
    }

    private void writeRaftGroup(Path backup) throws IOException {
        Path raft = folder.resolve("raft");
        List<Settings> settings = Site.inRaftGroup();
        restore(backup, raft.resolve(Site.RAFT_IDS.get(0)), settings.get(0));
        List<Site> members = new ArrayList<>();
        try {
            for (int i = 0; i < settings.size(); i++) {
                members.add(Site.serving(raft.resolve(Site.RAFT_IDS.get(i)), settings.get(i)));
            }
            Site active = Site.activeAmong(members);
            sendAfterRestore(active);
            Site.patiently()
                    .until(() -> active.engine().members().stream()
                            .allMatch(row -> row.get("ROLE").matches("ACTIVE|STANDBY")
                                    && row.get("LAG").equals("0")));
        } finally {
            members.forEach(Site::close);
        }
        fixtures.pack(Fixtures.RAFT, raft);
    }

    static void restore(Path backup, Path data, Settings settings) throws IOException {
        try (StoppedStore store = stopped(backup)) {
            store.restoreInto(NewStores.claim(data, settings));
        }
    }

    private static void sendAfterRestore(Site site) throws IOException {
        site.mqsc("DEFINE QLOCAL('later')");
        try (JMSContext context = site.client()) {
            History.send(context, "later", "sent to the group");
        }
    }

    /** A moment after the history's end, so that no lease runs out. */
    private static Site inThePast(Path home) throws IOException {
        return Site.at(new PastClocks(History.LAST_BOOT, History.END.plusMinutes(1)), home, Site.settings());
    }
}
