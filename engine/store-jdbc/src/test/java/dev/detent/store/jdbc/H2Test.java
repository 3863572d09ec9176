package dev.detent.store.jdbc;

import static dev.detent.store.Rig.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.store.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class H2Test extends DatabaseContract {
    @TempDir
    static Path folder;

    /** Keeps the database open between tests. */
    private static Connection keeper;

    @BeforeAll
    static void open() throws SQLException {
        keeper = DriverManager.getConnection(url("shared"));
    }

    @AfterAll
    static void close() throws SQLException {
        keeper.close();
    }

    private static String url(String name) {
        return "jdbc:h2:" + folder.resolve(name) + ";TRACE_LEVEL_FILE=0";
    }

    @Override
    Map<String, String> database() {
        return Map.of("store.jdbc.url", url("shared"));
    }

    @Test
    void whatIsConfirmedIsInTheFile() throws IOException {
        Rig rig = site.join("store.jdbc.url=" + url("lazy") + ";WRITE_DELAY=600000")
                .own();
        long position = rig.store(bytes(1, 10));
        Files.copy(folder.resolve("lazy.mv.db"), folder.resolve("copy.mv.db"));
        assertThat(site.join("store.jdbc.url=" + url("copy"), HASTY).own().batches)
                .containsOnlyKeys(position);
    }

    @Test
    void aMemberThatHasHadAStoreDoesNotMakeAnother() throws IOException {
        Site.Node first = site.join();
        first.own().log.close();
        assertThatIOException()
                .isThrownBy(site.joinIn(first.folder, "", "store.jdbc.table-prefix=mistyped_")::own)
                .withMessageContainingAll("none in the tables mistyped_*", "jdbc-store");
        assertThat(site.joinIn(first.folder, "").own().ownership.epoch()).isEqualTo(2);
    }

    @Test
    void aDatabaseInMemoryGetsAWarning() throws IOException {
        site.join().own();
        assertThat(logged.messages).singleElement().asString().contains("Made a new store");
        site.join("store.jdbc.url=jdbc:h2:mem:warned").own();
        assertThat(logged.messages).last().asString().contains("in memory");
    }
}
