package dev.detent.server.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.journal.Change;
import dev.detent.wire.Formats;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A new kind of record needs a new format level, and fixtures of that level which hold it. */
class FixturesTest {
    /** They leave nothing behind that a checkpoint would write in the same way. */
    private static final Set<Class<?>> NEVER_IN_A_CHECKPOINT = Set.of(
            Change.Cleared.class,
            Change.Deleted.class,
            Change.Moved.class,
            Change.Discarded.class,
            Change.Counted.class,
            Change.Acknowledged.class,
            Change.Expired.class,
            Change.DeadLettered.class,
            Change.Transferred.class,
            Change.Purged.class,
            Change.Left.class,
            Change.Resolved.class,
            Change.Restored.class,
            Change.Believed.class,
            Change.Advanced.class);

    @Test
    void everyKindOfRecordIsInALogAndInACheckpoint(@TempDir Path folder) throws Exception {
        Fixtures fixtures = new Fixtures(Formats.LEVEL);
        List<BareLog> logs = new ArrayList<>();
        for (String name : List.of(Fixtures.LOG, Fixtures.CHECKPOINT)) {
            try (BareLog log = BareLog.inFiles(fixtures.unpack(name, folder))) {
                logs.add(log);
            }
        }
        Path jdbc = fixtures.unpack(Fixtures.JDBC, folder);
        String url = Site.newDatabase();
        try (Connection database = DriverManager.getConnection(url)) {
            OlderStoresTest.load(jdbc, database);
            try (BareLog log = BareLog.inGroup(jdbc.resolve("member"), Site.inDatabase(url))) {
                logs.add(log);
            }
        }

        assertThat(lacking(logs, log -> log.afterCheckpoint))
                .as("the kinds that no start replays from a log")
                .containsExactly(Change.Counters.class);
        assertThat(lacking(logs, log -> log.inCheckpoint))
                .as("the kinds that no checkpoint has")
                .hasSameElementsAs(NEVER_IN_A_CHECKPOINT);
    }

    private static List<Class<?>> lacking(List<BareLog> logs, Function<BareLog, Set<Class<?>>> part) {
        return kindsOf(Change.class)
                .filter(kind -> logs.stream().map(part).noneMatch(found -> found.contains(kind)))
                .toList();
    }

    private static Stream<Class<?>> kindsOf(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(FixturesTest::kindsOf)
                : Stream.of(type);
    }
}
