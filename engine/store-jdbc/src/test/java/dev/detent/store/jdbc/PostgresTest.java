package dev.detent.store.jdbc;

import static dev.detent.store.Rig.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.it.databases.DatabaseServer;
import dev.detent.it.databases.Postgres;
import dev.detent.store.Log;
import dev.detent.store.Rig;
import dev.detent.store.jdbc.sql.Dialect;
import dev.detent.store.jdbc.sql.Tables;
import dev.detent.store.jdbc.table.DeposedException;
import dev.detent.store.jdbc.table.Row;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("system")
class PostgresTest extends ServerContract {
    private static Postgres server;

    @BeforeAll
    static void start() throws IOException {
        server = Postgres.start();
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @Override
    DatabaseServer server() {
        return server;
    }

    @Test
    void commitsAreSynchronousWhateverTheSessionWasGiven() throws Exception {
        site.join().own().log.close();
        site.execute("ALTER TABLE @log ADD CHECK (current_setting('synchronous_commit') = 'on')");
        Rig rig = site.join("store.jdbc.url=" + server.url() + "?options=-c%20synchronous_commit=off")
                .own();
        assertThat(rig.store(bytes(1, 10))).isPositive();
    }

    @Test
    void aServerThatDoesNotSyncIsRefused() throws Exception {
        setFsync("off");
        try {
            assertThatIOException().isThrownBy(site.join()::own).withMessageContaining("fsync is off");
        } finally {
            setFsync("on");
        }
    }

    private void setFsync(String value) throws Exception {
        site.execute("ALTER SYSTEM SET fsync = " + value);
        site.execute("SELECT pg_reload_conf()");
        soon().until(() -> site.number("SELECT COUNT(*) WHERE current_setting('fsync') = '" + value + "'") == 1);
    }

    @Test
    void anUnloggedTableIsRefused() throws Exception {
        site.join().own().log.close();
        site.execute("ALTER TABLE @log SET UNLOGGED");
        assertThatIOException().isThrownBy(site.join()::own).withMessageContaining("log] are not logged");
    }

    @Test
    void aUserWithoutTheRightToMakeTablesIsToldOfTheDdlAndThenServed() throws Exception {
        site.execute("CREATE SCHEMA mq; CREATE USER plain PASSWORD 'plain-secret'; GRANT USAGE ON SCHEMA mq TO plain");
        String[] plain = {
            "store.jdbc.user=plain",
            "store.jdbc.password=",
            "store.jdbc.url=" + server.url() + "?password=plain%2Dsecret",
            "store.jdbc.table-prefix=mq.d_"
        };
        assertThatIOException()
                .isThrownBy(site.join(plain)::own)
                .withMessageContainingAll("`detent ddl postgresql`", "permission denied");

        site.execute(new Tables("mq.d_").ddl(Dialect.POSTGRESQL));
        site.execute("GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA mq TO plain");
        Rig rig = site.join(plain).own();
        rig.fillTo(2);
        assertThat(rig.checkpoint(bytes(1, 10))).isTrue();
    }

    @Test
    void aFullDatabaseHoldsTheLogUpUntilThereIsRoom() throws Exception {
        Rig rig = site.join().own();
        rig.store(bytes(1, 10));
        site.execute("CREATE FUNCTION @full() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
                + " CREATE TRIGGER no_room BEFORE INSERT ON @log EXECUTE FUNCTION @full();"
                + " CREATE TRIGGER no_room BEFORE INSERT ON @checkpoint EXECUTE FUNCTION @full()");
        assertThat(rig.checkpoint(bytes(2, 10))).isFalse();
        long position = rig.append(bytes(3, 10));
        rig.log.flush();
        rig.await(rig.log::isFull);
        assertThat(rig.losses).isEmpty();
        assertThat(rig.log.durablePosition()).isLessThan(position);

        site.execute("DROP FUNCTION @full CASCADE");
        rig.flushPast(position);
        assertThat(rig.log.isFull()).isFalse();
        assertThat(rig.checkpoint(bytes(2, 10))).isTrue();
    }

    @Test
    void aSmallReadFetchesLittleOfALargeRow() throws Exception {
        try (Wire wire = new Wire(server.port())) {
            Rig rig = site.join(through(wire)).own();
            long position = rig.store(bytes(1, Row.MAX_BYTES / 2));
            long before = wire.bytesToClients.get();
            assertThat(rig.read(List.of(new Log.Extent(position + 50, 10), new Log.Extent(position + 200_000, 10))))
                    .hasSize(2);
            assertThat(wire.bytesToClients.get() - before).isLessThan(Row.MAX_BYTES / 16);
            rig.log.close();
        }
    }

    @Test
    void anOwnerThatFreezesBetweenAnInsertAndItsCommitDoesNotBlockItsSuccessor() throws Exception {
        try (Wire wire = new Wire(server.port())) {
            Rig frozen = site.join(through(wire), "store.jdbc.timeout=1h").own();
            long confirmed = frozen.store(bytes(1, 10));
            byte[] last = bytes(2, 32);
            wire.freezeBeforeSyncOf(last);
            frozen.append(last);
            frozen.log.flush();
            soon().until(() -> site.number(
                            "SELECT COUNT(*) FROM pg_locks WHERE relation = '@log'::regclass AND mode = 'RowExclusiveLock'")
                    == 1);

            assertThat(site.join("store.jdbc.timeout=1h").own().batches).containsOnlyKeys(confirmed);
            wire.thaw();
            assertThat(lossOf(frozen)).isInstanceOf(DeposedException.class);
            assertThat(frozen.log.durablePosition()).isEqualTo(confirmed + 10);
        }
    }

    private static String through(Wire wire) {
        return "store.jdbc.url=" + server.url(wire.port()) + "?sslmode=disable";
    }
}
