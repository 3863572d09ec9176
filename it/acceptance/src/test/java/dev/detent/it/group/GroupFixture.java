package dev.detent.it.group;

import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.runtime.Condition;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs members in this JVM, on a database in its heap. None takes over unless the active one leaves. */
abstract class GroupFixture {
    static final Queue ORDERS = new DetentQueue("orders");

    final String database = "jdbc:h2:mem:" + UUID.randomUUID();

    @TempDir
    Path folder;

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private Connection sql;

    @BeforeEach
    void openDatabase() throws SQLException {
        sql = closeLater(DriverManager.getConnection(database));
    }

    @AfterEach
    void stopAll() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        started.push(resource);
        return resource;
    }

    Map<String, String> storeSettings() {
        return Map.of(
                "store",
                "jdbc",
                "store.jdbc.url",
                database,
                "store.jdbc.takeover-after",
                "1h",
                "store.jdbc.timeout",
                "60s");
    }

    /** Each further setting is written as {@code KEY=VALUE}. */
    Server member(String name, String... more) throws IOException {
        Map<String, String> settings = new HashMap<>(storeSettings());
        settings.putAll(Map.of("name", name, "port", "" + Ports.reserve(), "http.port", "0"));
        for (String setting : more) {
            String[] pair = setting.split("=", 2);
            settings.put(pair[0], pair[1]);
        }
        return closeLater(Server.start(folder.resolve(name), Settings.of(settings, "the test")));
    }

    Server active(String name, String... more) throws IOException {
        Server server = member(name, more);
        awaitCondition(server, Condition.READY);
        return server;
    }

    /** Returns once the active member knows of it. */
    Server standby(String name, Server active) throws IOException {
        Server standby = member(name);
        awaitStandby(active);
        return standby;
    }

    static void awaitStandby(Server active) {
        AdminCommand members = AdminCommand.display(AdminCommand.Subject.MEMBER, "*");
        eventually(() -> administer(active, members).size() == 2);
    }

    static List<Map<String, String>> administer(Server server, AdminCommand command) throws JMSException {
        try (AdminClient admin =
                new AdminClient(patient(server.url()), server.access().token())) {
            return admin.execute(command);
        }
    }

    /** Does what another member's takeover does to the database, and leaves that member silent. */
    void deposeOwner() throws SQLException {
        update("UPDATE detent_store SET epoch = epoch + 1, owner_id = 'another'");
    }

    void vacateStore() throws SQLException {
        update("UPDATE detent_store SET owner_id = NULL");
    }

    long logBytes() throws SQLException {
        try (Statement statement = sql.createStatement();
                ResultSet sum = statement.executeQuery("SELECT SUM(payload_bytes) FROM detent_log")) {
            sum.next();
            return sum.getLong(1);
        }
    }

    void update(String text) throws SQLException {
        try (Statement statement = sql.createStatement()) {
            statement.executeUpdate(text);
        }
    }

    /** A client would otherwise take a member that is starved for three seconds for one that is gone. */
    static String patient(String url) {
        return url + "?sib.trm.linger=60s&connect.timeout=60s&heartbeat.timeout=60s";
    }

    static DetentConnectionFactory factory(String url) {
        return new DetentConnectionFactory(url.contains("?") ? url : patient(url));
    }

    /** It is patient, unless the URL has options of its own. */
    JMSContext client(String url) {
        return closeLater(factory(url).createContext());
    }

    static Condition conditionOf(Server server) {
        return CompletableFuture.supplyAsync(server.engine()::condition, server.loop())
                .join();
    }

    static void awaitCondition(Server server, Condition wanted) {
        eventually(() -> conditionOf(server) == wanted);
    }

    static void eventually(Callable<Boolean> condition) {
        await().atMost(Run.PATIENCE).pollInterval(Duration.ofMillis(10)).until(condition);
    }

    static void send(JMSContext client, String text) {
        client.createProducer().send(ORDERS, text);
    }

    static List<String> drain(JMSContext client) {
        List<String> texts = new ArrayList<>();
        try (JMSConsumer consumer = client.createConsumer(ORDERS)) {
            for (String text; (text = consumer.receiveBodyNoWait(String.class)) != null; ) {
                texts.add(text);
            }
        }
        return texts;
    }
}
