package dev.detent.store.jdbc;

import dev.detent.store.Rig;
import dev.detent.store.jdbc.sql.ConnectionSource;
import dev.detent.store.jdbc.sql.Database;
import dev.detent.store.jdbc.sql.Dialect;
import dev.detent.store.jdbc.sql.Options;
import dev.detent.store.jdbc.sql.SqlErrors;
import dev.detent.store.jdbc.sql.Tables;
import dev.detent.store.jdbc.table.Row;
import dev.detent.store.shared.SharedStore;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** One test's store, under a prefix of its own, and the members that the test starts on it. */
final class Site implements AutoCloseable {
    static final String FAILOVER = "sib.msgstore.jdbcFailoverOnDBConnectionLoss";

    /** A member, and its cable. */
    final class Node {
        final Cable cable;
        final SharedStore store;
        final Path folder;

        private Node(Settings settings, Path folder, String address) throws IOException {
            this.folder = folder;
            cable = new Cable(ConnectionSource.of(settings));
            store = new JdbcStore(new Database(Options.of(settings), cable), folder, address);
        }

        /** Not yet open. */
        Rig nextTerm() {
            Rig rig = new Rig(1, it -> store.nextTerm(it.owner::add));
            rigs.add(rig);
            return rig;
        }

        Rig own() throws IOException {
            return nextTerm().open();
        }
    }

    final Tables tables =
            new Tables("t" + Integer.toHexString(ThreadLocalRandom.current().nextInt()) + "_");

    private final Map<String, String> common;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Rig> rigs = new ArrayList<>();
    private Connection admin;

    Site(Map<String, String> database) {
        common = new HashMap<>(Map.of(
                "store.segment-size",
                "64KiB",
                "store.jdbc.takeover-after",
                "1500ms",
                "store.jdbc.timeout",
                "60s",
                "sib.msgstore.jdbcStaleConnectionRetryDelay",
                "20",
                "sib.msgstore.jdbcInitialDatasourceWaitTimeout",
                "30s",
                "store.jdbc.table-prefix",
                tables.prefix()));
        common.putAll(database);
    }

    /** @param changes each NAME=VALUE */
    Settings settings(String... changes) {
        Map<String, String> all = new HashMap<>(common);
        for (String change : changes) {
            String[] parts = change.split("=", 2);
            all.put(parts[0], parts[1]);
        }
        return Settings.of(all, "the test");
    }

    Node join(String... changes) throws IOException {
        return joinAt("", changes);
    }

    Node joinAt(String address, String... changes) throws IOException {
        return joinIn(Files.createTempDirectory("member"), address, changes);
    }

    Node joinIn(Path folder, String address, String... changes) throws IOException {
        Node node = new Node(settings(changes), folder, address);
        nodes.add(node);
        return node;
    }

    /** As the database's administrator. */
    void execute(String sql) throws SQLException, IOException {
        try (Statement statement = admin().createStatement()) {
            statement.execute(tables.expand(sql));
        }
    }

    /** Past the fence. */
    void insert(Row row) throws SQLException, IOException {
        try (PreparedStatement insert =
                admin().prepareStatement(tables.expand("INSERT INTO @log VALUES (?, ?, ?, ?, ?, ?)"))) {
            long[] numbers = {row.position(), row.next(), row.stamp(), row.checksum(), row.payload().length};
            for (int i = 0; i < numbers.length; i++) {
                insert.setLong(i + 1, numbers[i]);
            }
            insert.setBytes(numbers.length + 1, row.payload());
            insert.executeUpdate();
        }
    }

    long number(String sql) throws SQLException, IOException {
        try (Statement statement = admin().createStatement();
                ResultSet rows = statement.executeQuery(tables.expand(sql))) {
            rows.next();
            return rows.getLong(1);
        }
    }

    Dialect dialect() throws SQLException, IOException {
        return Dialect.ofProduct(admin().getMetaData().getDatabaseProductName());
    }

    private Connection admin() throws SQLException, IOException {
        if (admin == null || !admin.isValid(10)) {
            admin = ConnectionSource.of(settings()).connect();
        }
        return admin;
    }

    @Override
    public void close() throws IOException, SQLException {
        for (Rig rig : rigs) {
            if (rig.ownership != null) {
                rig.settle();
                rig.log.close();
            }
        }
        for (Node node : nodes) {
            node.store.close();
            Files.deleteIfExists(node.folder.resolve("jdbc-store"));
            Files.deleteIfExists(node.folder);
        }
        for (String table : tables.definitions(dialect()).keySet()) {
            try {
                execute("DROP TABLE " + table);
            } catch (SQLException e) {
                if (!SqlErrors.isDenial(e)) {
                    throw e;
                }
            }
        }
        admin.close();
    }
}
