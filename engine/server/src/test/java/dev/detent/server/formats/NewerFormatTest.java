package dev.detent.server.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.core.journal.Change;
import dev.detent.runtime.backup.Hold;
import dev.detent.runtime.backup.StoppedStore;
import dev.detent.server.cli.Failure;
import dev.detent.store.FolderDisk;
import dev.detent.store.file.BackupFile;
import dev.detent.store.raft.ForcedRecovery;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Formats;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a later release has written is refused by everything that reads a store, and left as it was. */
class NewerFormatTest {
    private static final Change NEXT_LEVEL = new Change.Formatted(Formats.LEVEL + 1);
    private static final String NEWER_LEVEL = "The store has format " + (Formats.LEVEL + 1)
            + ", but this release of Detent reads only up to format " + Formats.LEVEL
            + ". Run the release that wrote it, or a later one.";

    private final Fixtures fixtures = new Fixtures(Formats.LEVEL);

    @TempDir
    Path folder;

    @Test
    void aFileStoreOfAHigherLevel() throws IOException {
        Path data = fixtures.unpack(Fixtures.LOG, folder);
        try (BareLog log = BareLog.inFiles(data)) {
            log.append(NEXT_LEVEL);
        }

        assertRefusedUntouched(data, NEWER_LEVEL, true);
    }

    @Test
    void aBackupOfAHigherLevel() throws IOException {
        Path backup = folder.resolve("backup");
        try (BackupFile file = new BackupFile(FolderDisk.made(backup), new SecureRandom())) {
            file.append(BareLog.batchOf(NEXT_LEVEL));
            file.finish(new UUID(1, 2), Instant.EPOCH);
        }

        assertRefusedUntouched(backup, NEWER_LEVEL, false);
    }

    @ParameterizedTest
    @CsvSource({
        "checkpoint, manifest-a",
        "checkpoint, manifest-b",
        "checkpoint, checkpoint",
        "log, segment-0000000001",
        "backup, detent.backup"
    })
    void aFileOfAHigherVersion(String fixture, String name) throws IOException {
        Path data = fixtures.unpack(fixture, folder);
        ByteBuffer file =
                ByteBuffer.wrap(Files.readAllBytes(data.resolve(name))).putInt(4, 99);
        int sealed = 28 + file.getInt(24);
        CRC32C checksum = new CRC32C();
        checksum.update(file.array(), 0, sealed);
        Files.write(
                data.resolve(name),
                file.putInt(sealed, (int) checksum.getValue()).array());

        assertRefusedUntouched(data, name + " has format 99, but this release", !fixture.equals(Fixtures.BACKUP));
    }

    @Test
    void aStandbyOnADatabaseStopsWhenTheLevelRises() throws Exception {
        String url = Site.newDatabase();
        Settings settings = Site.inDatabase(url);
        try (Connection unusedButKeepsItAlive = DriverManager.getConnection(url);
                BareLog next = BareLog.inGroup(folder.resolve("next"), settings);
                Site standby = Site.serving(folder.resolve("old"), settings)) {
            next.append(NEXT_LEVEL);

            assertStops(standby);
        }
    }

    @Test
    void membersOfARaftGroupStopWhenTheLevelRisesAndCannotBeRecovered() throws Exception {
        List<Settings> settings = Site.inRaftGroup();
        FutureTask<BareLog> elected = new FutureTask<>(() -> BareLog.inGroup(folder.resolve("a"), settings.get(0)));
        new Thread(elected).start();
        try (Site b = Site.serving(folder.resolve("b"), settings.get(1));
                Site c = Site.serving(folder.resolve("c"), settings.get(2))) {
            Site.patiently().ignoreExceptions().until(() -> {
                for (Site member : List.of(b, c)) {
                    if (member.isActive()) {
                        member.engine()
                                .administrator()
                                .execute(new AdminCommand(Verb.HANDOVER, Subject.MEMBER, "a", Map.of()));
                    }
                }
                return elected.isDone();
            });
            try (BareLog next = elected.get()) {
                next.append(NEXT_LEVEL);

                assertStops(b);
            }
        }
        try (ForcedRecovery survivor = ForcedRecovery.open(folder.resolve("b"))) {
            assertRefused(
                    () -> survivor.recover(Hold::requireReadable, Hold.batch().view(), settings.get(1)), NEWER_LEVEL);
        }
    }

    private static void assertStops(Site member) {
        assertThatThrownBy(() -> member.engine().stopped().get(Site.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .cause()
                .hasMessage(NEWER_LEVEL);
    }

    private void assertRefusedUntouched(Path data, String words, boolean starts) throws IOException {
        // A start tidies these away.
        Files.writeString(data.resolve("scratch.tmp"), "in the making");
        Files.writeString(data.resolve("spare-0000000099"), "of a wrong size");
        Map<Path, ByteBuffer> before = filesOf(data);
        Path made = folder.resolve("made");
        List<Use> uses = new ArrayList<>(List.of(
                StoppedStore::verify,
                store -> store.salvageInto(FolderDisk.made(made), 64 << 10),
                store -> store.restoreInto(FolderDisk.made(made), 64 << 10),
                store -> store.backUpInto(FolderDisk.made(made), Instant.EPOCH)));

        for (Use use : uses) {
            assertRefused(
                    () -> {
                        try (StoppedStore store = FixtureWriter.stopped(data)) {
                            use.of(store);
                        }
                    },
                    words);
        }
        if (starts) {
            assertRefused(() -> Site.serving(data, Site.settings()).close(), words);
        }

        assertThat(filesOf(data)).isEqualTo(before);
        assertThat(Files.exists(made) ? filesOf(made) : Map.of()).isEmpty();
    }

    /** As a command would say it. */
    private static void assertRefused(ThrowingCallable attempt, String words) {
        assertThatThrownBy(attempt)
                .extracting(refusal -> Failure.of(refusal).getMessage())
                .asString()
                .contains(words)
                .doesNotContain("Exception", "damage");
    }

    private static Map<Path, ByteBuffer> filesOf(Path data) throws IOException {
        Map<Path, ByteBuffer> files = new HashMap<>();
        try (Stream<Path> all = Files.list(data)) {
            for (Path file : all.filter(each -> !each.getFileName().toString().startsWith("lock"))
                    .toList()) {
                files.put(file, ByteBuffer.wrap(Files.readAllBytes(file)));
            }
        }
        return files;
    }

    private interface Use {
        void of(StoppedStore store) throws IOException;
    }
}
