package dev.detent.it.admin;

import dev.detent.it.fixtures.Passwords;
import dev.detent.it.server.Servers;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs each test on a fresh server named QM1, with a started connection that logged in with the admin token. */
abstract class EngineFixture {
    static final String PASSWORD = "correct horse";

    private static final String HASH = Passwords.quickHashOf(PASSWORD);

    @TempDir
    Path data;

    Server server;
    Connection connection;

    private final List<Connection> connections = new ArrayList<>();
    private final List<DetentConnectionFactory> factories = new ArrayList<>();

    static Server serve(Path folder) throws IOException {
        return Servers.start(folder, "name", "QM1");
    }

    @BeforeEach
    void start() throws IOException, JMSException {
        server = serve(data);
        connection = connect(server.url(), "", server.access().token());
    }

    @AfterEach
    void stop() throws JMSException {
        try {
            for (Connection open : connections) {
                open.close();
            }
        } finally {
            factories.forEach(DetentConnectionFactory::close);
            server.close();
        }
    }

    Connection connect(String url, String user, String password) throws JMSException {
        DetentConnectionFactory factory = new DetentConnectionFactory(url);
        factories.add(factory);
        Connection opened = factory.createConnection(user, password);
        connections.add(opened);
        opened.start();
        return opened;
    }

    void send(String queue, int count) throws JMSException {
        try (Session session = connection.createSession()) {
            MessageProducer producer = session.createProducer(session.createQueue(queue));
            for (int i = 0; i < count; i++) {
                producer.setPriority(i);
                producer.send(session.createTextMessage("text"));
            }
        }
    }

    void defineUser(String name, String administrator) throws IOException {
        server.engine()
                .administrator()
                .execute(new AdminCommand(
                        Verb.DEFINE, Subject.USER, name, Map.of("HASH", HASH, "ADMIN", administrator)));
    }

    /** Their names are Q0, Q1 and so on. */
    void defineQueues(int count) throws IOException {
        server.engine()
                .administrator()
                .executeAll(IntStream.range(0, count)
                        .mapToObj(i -> new AdminCommand(Verb.DEFINE, Subject.QUEUE, "Q" + i, Map.of()))
                        .toList());
    }

    List<Map<String, String>> display(Subject subject, String name) throws IOException {
        return server.engine().administrator().execute(AdminCommand.display(subject, name));
    }
}
