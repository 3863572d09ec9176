package dev.detent.store.jdbc;

import static dev.detent.store.Rig.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import dev.detent.store.CapturedLog;
import dev.detent.store.Log;
import dev.detent.store.Rig;
import dev.detent.store.jdbc.Site.Node;
import dev.detent.store.jdbc.sql.ConnectionSource;
import dev.detent.store.jdbc.sql.Dialect;
import dev.detent.store.jdbc.table.DeposedException;
import dev.detent.store.shared.Member;
import dev.detent.store.shared.SharedStores;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Hashtable;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import javax.naming.Context;
import javax.naming.NameNotFoundException;
import javax.naming.spi.InitialContextFactory;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the settings do, whichever the database. */
class SettingsTest {
    private static final String URL = "jdbc:h2:mem:settings;DB_CLOSE_DELAY=-1";
    private static final String[] BY_NAME = {"store.jdbc.url=", "store.jdbc.data-source=jdbc/detent"};

    @RegisterExtension
    final CapturedLog logged = new CapturedLog();

    private final Site site = new Site(Map.of("store.jdbc.url", URL));

    /** A container's names. */
    public static final class Names implements InitialContextFactory {
        static final Map<String, Object> BOUND = new ConcurrentHashMap<>();

        @Override
        public Context getInitialContext(Hashtable<?, ?> environment) {
            return (Context) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Context.class}, (unused, method, arguments) -> {
                        if (method.getName().equals("lookup") && !BOUND.containsKey(arguments[0].toString())) {
                            throw new NameNotFoundException(arguments[0].toString());
                        }
                        return arguments == null ? null : BOUND.get(arguments[0].toString());
                    });
        }
    }

    @AfterEach
    void cleanUp() throws Exception {
        System.clearProperty(Context.INITIAL_CONTEXT_FACTORY);
        Names.BOUND.clear();
        site.close();
    }

    @Test
    void isFoundAsAService() {
        assertThat(ServiceLoader.load(SharedStores.class))
                .extracting(SharedStores::kind)
                .containsExactly("jdbc");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            store.jdbc.url=                                            | needs either
            store.jdbc.data-source=jdbc/detent                         | but not both
            store.jdbc.url=postgresql://host/db?password=hunter2       | must start as in
            store.jdbc.url=jdbc:postgresql://me:hunter2@host/db        | login before its host
            store.jdbc.url=jdbc:postgresql://host/db?password=hunter2% | not URL-encoded
            store.jdbc.url=jdbc:postgresql://host/a/b?password=hunter2 | No JDBC driver accepts
            store.jdbc.url=jdbc:oracle:thin:me/hunter2@host:1521/db    | store.jdbc.driver-path
            store.jdbc.driver-path=missing.jar                         | 'missing.jar', which is not a file
            store.jdbc.table-prefix=a; DROP TABLE b                    | must be a letter
            store.jdbc.max-size=255KiB                                 | at least 4 times
            store.jdbc.takeover-after=99ms                             | at least 100ms
            """)
    void aWrongSettingIsNamedWithoutItsSecrets(String setting, String message) {
        Logger driver = Logger.getLogger("org.postgresql");
        driver.setParent(Logger.getLogger("dev.detent.store"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new JdbcStores().join(site.settings(setting), Path.of("unused"), ""))
                .withMessageContaining(message)
                .withMessageNotContaining("hunter2")
                .withNoCause();
        assertThat(logged.messages).noneMatch(line -> line.contains("hunter2"));
    }

    @Test
    void aStartThatTimesOutSaysWhyWithoutTheUrl() throws IOException {
        String url = "store.jdbc.url=jdbc:h2:relative;PASSWORD=hunter2";
        assertThatIOException()
                .isThrownBy(site.join(url, "sib.msgstore.jdbcInitialDatasourceWaitTimeout=50")::own)
                .withMessageContainingAll("50 ms", "jdbcInitialDatasourceWaitTimeout", "********")
                .withMessageNotContaining("hunter2")
                .withNoCause();

        assertThat(site.join(url).nextTerm().openAside()).isNotDone();
        await().atMost(Rig.PATIENCE).until(() -> !logged.messages.isEmpty());
        assertThat(logged.messages).noneMatch(line -> line.contains("hunter2"));
    }

    @Test
    void aStartWaitsForItsDatabase() throws IOException {
        Node node = site.join();
        node.cable.cut();
        CompletableFuture<Rig> opening = node.nextTerm().openAside();
        DatabaseContract.awaitMoreRefusals(node.cable);
        node.cable.mend();
        assertThat(opening.join().ownership.epoch()).isOne();
    }

    @Test
    void aStartThatCannotTakeAFreeStoreFailsInTheEnd() throws IOException {
        site.join().own().log.close();
        Node node = site.join("sib.msgstore.jdbcInitialDatasourceWaitTimeout=200");
        node.cable.fault = (sql, execution) -> {
            if (sql.contains("SET epoch")) {
                throw new SQLException("The row is locked", "55P03");
            }
            return execution.proceed();
        };
        assertThatIOException()
                .isThrownBy(node::own)
                .withMessageContainingAll("jdbcInitialDatasourceWaitTimeout", "The row is locked");
    }

    @Test
    void aStandbyThatHasSeenItsOwnerOutlastsTheInitialWait() throws Exception {
        Rig owner = site.join().own();
        Node node = site.join("sib.msgstore.jdbcInitialDatasourceWaitTimeout=0", DatabaseContract.PATIENT);
        Rig standby = node.nextTerm();
        CompletableFuture<Rig> opening = standby.openAside();
        for (int i = 0; i < 3; i++) {
            long position = owner.store(bytes(i, 10));
            await().atMost(Rig.PATIENCE).until(() -> standby.batches.containsKey(position));
        }
        node.cable.cut();
        DatabaseContract.awaitMoreRefusals(node.cable);
        owner.log.close();
        node.cable.mend();
        assertThat(opening.join().batches).hasSize(3);
    }

    @Test
    void closingEndsThePauseBetweenTries() throws IOException {
        Node node = site.join("sib.msgstore.jdbcStaleConnectionRetryDelay=1h");
        node.cable.cut();
        CompletableFuture<Rig> opening = node.nextTerm().openAside();
        await().atMost(Rig.PATIENCE).until(() -> !logged.messages.isEmpty());
        node.store.close();
        assertThat(opening).failsWithin(Rig.PATIENCE).withThrowableThat().withMessageContaining("closed");
        assertThat(node.cable.refusals).hasValue(1);
    }

    @Test
    void anOwnerThatLeavesIsNotWaitedFor() throws IOException {
        site.join().own().log.close();
        assertThat(site.join("store.jdbc.takeover-after=24h").own().ownership.epoch())
                .isEqualTo(2);
    }

    @Test
    void anOwnerWhoseWritesAreHeldUpGoesOnRenewing() throws Exception {
        Node node = site.join();
        Rig rig = node.own();
        CompletableFuture<Void> gate = new CompletableFuture<>();
        Semaphore renewed = new Semaphore(0);
        node.cable.fault = (sql, execution) -> {
            if (sql.matches(DatabaseContract.APPEND)) {
                gate.join();
            }
            Object result = execution.proceed();
            if (sql.contains("SET renewals")) {
                renewed.release();
            }
            return result;
        };
        long position = 0;
        while (rig.log.room() > 0) {
            position = rig.append(new byte[1 << 20]);
            rig.log.flush();
        }
        // Only time under watch counts, so a standby that looks once for each renewal cannot be misled by a starved
        // owner.
        Node watcher = site.join();
        watcher.cable.fault = (sql, execution) -> {
            if (sql.startsWith("SELECT store_id")) {
                renewed.drainPermits();
                renewed.tryAcquire(Rig.PATIENCE.toSeconds(), TimeUnit.SECONDS);
            }
            return execution.proceed();
        };
        CompletableFuture<Rig> standby = watcher.nextTerm().openAside();
        await().atMost(Rig.PATIENCE).until(() -> site.number("SELECT renewals FROM @store") > 8);
        gate.complete(null);
        rig.flushPast(position);
        assertThat(standby).isNotDone();
        assertThat(rig.log.room()).isPositive();
    }

    @Test
    void anOwnerWhoseThreadHangsIsReplaced() throws IOException {
        Rig hung = site.join(DatabaseContract.HASTY).own();
        await().atMost(Rig.PATIENCE)
                .until(() -> logged.messages.stream().anyMatch(line -> line.contains("thread hangs")));
        assertThat(site.join("store.jdbc.takeover-after=500ms").own().ownership.epoch())
                .isEqualTo(2);
        assertThat(DatabaseContract.lossOf(hung)).isInstanceOf(DeposedException.class);
    }

    @Test
    void aRestartedMemberReplacesItsEarlierLifeInTheList() throws IOException {
        Node earlier = site.joinAt("host:7414");
        earlier.own();
        earlier.cable.cut();
        Node later = site.joinAt("host:7414", DatabaseContract.HASTY);
        later.own();
        await().atMost(Rig.PATIENCE)
                .pollInterval(Duration.ofMillis(10))
                .untilAsserted(() -> assertThat(later.store.members())
                        .extracting(Member::role)
                        .containsExactly(Member.Role.ACTIVE));
    }

    @Test
    void isFullPastItsLargestSizeUntilSegmentsAreReleased() throws IOException {
        Rig rig = site.join("store.jdbc.max-size=256KiB").own();
        rig.fillTo(4);
        assertThat(rig.log.isFull()).isFalse();
        rig.fillTo(5);
        assertThat(rig.log.isFull()).isTrue();
        rig.store(bytes(1, 10));
        assertThat(rig.checkpoint()).isTrue();
        rig.progressEvents = 0;
        rig.releaseBelow(Log.segmentOf(rig.log.durablePosition()));
        assertThat(rig.log.isFull()).isFalse();
        assertThat(rig.progressEvents).isPositive();
    }

    @Test
    void aDriverIsLoadedFromItsPath() throws Exception {
        Path jar = Path.of(org.h2.Driver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (Connection connection = ConnectionSource.of(site.settings("store.jdbc.driver-path=" + jar))
                .connect()) {
            assertThat(connection.getClass().getName()).startsWith("org.h2.");
            assertThat(connection.getClass().getClassLoader())
                    .isNotSameAs(getClass().getClassLoader());
        }
    }

    @Test
    void aDataSourceIsWaitedForAndItsConnectionsCommitThemselves() throws Exception {
        System.setProperty(Context.INITIAL_CONTEXT_FACTORY, Names.class.getName());
        CompletableFuture<Rig> opening = site.join(BY_NAME).nextTerm().openAside();
        await().atMost(Rig.PATIENCE)
                .until(() -> logged.messages.stream().anyMatch(line -> line.contains("jdbc/detent cannot be found")));
        JdbcDataSource source = new JdbcDataSource();
        source.setURL(URL + ";AUTOCOMMIT=OFF");
        Names.BOUND.put("jdbc/detent", source);
        opening.join().store(bytes(1, 10));
        assertThat(site.number("SELECT COUNT(*) FROM @log WHERE payload_bytes > 0"))
                .isOne();
    }

    @Test
    void aNameMustBeThatOfALocalDataSource() throws IOException {
        System.setProperty(Context.INITIAL_CONTEXT_FACTORY, Names.class.getName());
        Names.BOUND.put("jdbc/detent", "text");
        assertThatIOException().isThrownBy(site.join(BY_NAME)::own).withMessageContaining("is not a DataSource");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> site.join("store.jdbc.url=", "store.jdbc.data-source=ldap:detent"))
                .withMessageContaining("a name in this JVM");
    }

    @Test
    void anUnknownDatabaseIsRefused() {
        assertThatIOException().isThrownBy(() -> Dialect.ofProduct("SQLite")).withMessageContaining("SQLite");
    }
}
