package dev.detent.it.delivery;

import dev.detent.it.server.Servers;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs each test on a fresh server in this JVM, with a started connection. */
abstract class ServerFixture {
    @TempDir
    Path data;

    Server server;
    Connection connection;

    private final List<Connection> connections = new CopyOnWriteArrayList<>();

    @BeforeEach
    void start() throws IOException, JMSException {
        server = Servers.start(data);
        connection = connect("");
    }

    @AfterEach
    void stop() throws JMSException {
        try {
            for (Connection open : connections) {
                open.close();
            }
        } finally {
            server.close();
        }
    }

    void restart() throws IOException, JMSException {
        stop();
        start();
    }

    Connection connect(String urlOptions) throws JMSException {
        Connection opened = new DetentConnectionFactory(server.url() + urlOptions).createConnection();
        connections.add(opened);
        opened.start();
        return opened;
    }

    /** Runs MQSC, which must succeed. */
    void mqsc(String script) throws IOException, JMSException {
        try (AdminClient admin = admin()) {
            Servers.mqsc(admin.administrator(), script);
        }
    }

    Map<String, String> row(AdminCommand.Subject subject, String name) throws JMSException {
        try (AdminClient admin = admin()) {
            return admin.execute(AdminCommand.display(subject, name)).get(0);
        }
    }

    private AdminClient admin() throws JMSException {
        return new AdminClient(server.url(), server.access().token());
    }

    /** On a connection of its own. */
    Session transacted() throws JMSException {
        return connect("").createSession(Session.SESSION_TRANSACTED);
    }
}
