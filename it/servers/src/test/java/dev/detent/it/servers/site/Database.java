package dev.detent.it.servers.site;

import dev.detent.it.fixtures.Ports;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.h2.tools.Server;

/** An H2 server in this JVM, so that it outlives the application server. */
public final class Database {
    private final Path folder;
    private final int port = Ports.reserve();
    private Connection own;
    private Server server;

    Database(Path folder) {
        this.folder = folder;
        System.setProperty("h2.bindAddress", Site.LOOPBACK);
    }

    public void start() throws SQLException {
        if (own == null) {
            own = DriverManager.getConnection("jdbc:h2:" + folder.resolve("ledger"), "sa", "sa");
            try (Statement create = own.createStatement()) {
                // No key, so that work done twice shows as two rows.
                create.execute("CREATE TABLE IF NOT EXISTS ledger (entry VARCHAR(100))");
            }
        }
        server = Server.createTcpServer("-tcpPort", String.valueOf(port), "-baseDir", folder.toString(), "-tcpDaemon")
                .start();
    }

    /** Drops the application server's connections, and refuses new ones. */
    public void stop() {
        server.stop();
    }

    /** H2 can roll back a dead client's prepared branch only after it has read that branch from its file. */
    public void reopen() throws SQLException {
        stop();
        try (Statement shutdown = own.createStatement()) {
            shutdown.execute("SHUTDOWN");
        }
        own = null;
        start();
    }

    /** The committed entries that start with {@code prefix}. */
    public List<String> entries(String prefix) throws SQLException {
        List<String> entries = new ArrayList<>();
        try (PreparedStatement select = own.prepareStatement("SELECT entry FROM ledger WHERE entry LIKE ?")) {
            select.setString(1, prefix + "%");
            try (ResultSet rows = select.executeQuery()) {
                while (rows.next()) {
                    entries.add(rows.getString(1));
                }
            }
        }
        return entries;
    }

    String url() {
        return "jdbc:h2:tcp://" + Site.LOOPBACK + ":" + port + "/ledger";
    }
}
