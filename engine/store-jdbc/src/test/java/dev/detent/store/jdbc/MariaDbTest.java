package dev.detent.store.jdbc;

import static dev.detent.store.Rig.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.it.databases.DatabaseServer;
import dev.detent.it.databases.MariaDb;
import dev.detent.store.Rig;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("system")
class MariaDbTest extends ServerContract {
    private static MariaDb server;

    @BeforeAll
    static void start() throws IOException {
        System.setProperty("mariadb.logging.disable", "true");
        server = MariaDb.start();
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
    void lazyCommitsAreRefusedAtTheStartAndLater() throws Exception {
        Rig rig = site.join(HASTY).own();
        site.execute("SET GLOBAL innodb_flush_log_at_trx_commit = 2");
        try {
            assertThatIOException()
                    .isThrownBy(site.join()::own)
                    .withMessageContaining("innodb_flush_log_at_trx_commit is 2");
            assertThat(lossOf(rig)).hasMessageContaining("innodb_flush_log_at_trx_commit is 2");
        } finally {
            site.execute("SET GLOBAL innodb_flush_log_at_trx_commit = 1");
        }
    }

    @Test
    void tablesOfAnotherEngineAreRefusedAlsoInAnotherSchema() throws Exception {
        site.execute("CREATE DATABASE mq");
        String prefix = "store.jdbc.table-prefix=mq.d_";
        Rig rig = site.join(prefix).own();
        rig.store(bytes(1, 10));
        rig.log.close();
        site.execute("ALTER TABLE mq.d_log ENGINE = MyISAM");
        assertThatIOException().isThrownBy(site.join(prefix)::own).withMessageContaining("[d_log] are not InnoDB");
    }
}
