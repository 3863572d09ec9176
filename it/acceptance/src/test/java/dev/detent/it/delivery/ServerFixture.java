package dev.detent.it.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.admin.mqsc.Mqsc;
import dev.detent.admin.mqsc.Outcome;
import dev.detent.admin.mqsc.Reply;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.settings.Settings;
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
        Map<String, String> settings = Map.of("port", "0", "http.port", "0", "store.segment-size", "4MiB");
        server = Server.start(data, Settings.of(settings, "the test"));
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
            Reply reply = Mqsc.run(admin.administrator(), script);
            assertThat(reply.outcome()).as(reply.text()).isEqualTo(Outcome.DONE);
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
