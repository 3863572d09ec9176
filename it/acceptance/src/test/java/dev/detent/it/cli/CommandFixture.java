package dev.detent.it.cli;

import dev.detent.it.fixtures.Run;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.settings.Settings;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in a folder whose {@code data} a fresh server in this JVM has. */
abstract class CommandFixture {
    @TempDir
    Path folder;

    Server server;
    Connection connection;
    Session session;

    private final List<Run> runs = new ArrayList<>();

    @BeforeEach
    void startEngine() throws IOException, JMSException {
        server = Server.start(folder.resolve("data"), Settings.of(Map.of("port", "0", "http.port", "0"), "the test"));
        connection = new DetentConnectionFactory(server.url()).createConnection();
        connection.start();
        session = connection.createSession();
    }

    @AfterEach
    void stopAll() throws JMSException {
        runs.forEach(Run::kill);
        stopEngine();
    }

    void stopEngine() throws JMSException {
        try {
            connection.close();
        } finally {
            server.close();
        }
    }

    Run run(String words, String... more) throws IOException {
        return run(Map.of(), words, more);
    }

    Run run(Map<String, String> environment, String words, String... more) throws IOException {
        ProcessBuilder command = Run.launcher(
                folder,
                Stream.concat(Stream.of(words.split(" ")), Stream.of(more)).toArray(String[]::new));
        command.environment().putAll(environment);
        Run run = new Run(command, folder);
        runs.add(run);
        return run;
    }

    List<Map<String, String>> administer(Verb verb, Subject subject, String name, Map<String, String> attributes)
            throws JMSException {
        try (AdminClient admin = new AdminClient(server.url(), server.access().token())) {
            return admin.execute(new AdminCommand(verb, subject, name, attributes));
        }
    }

    Message send(String queue, Message message) throws JMSException {
        session.createProducer(session.createQueue(queue)).send(message);
        return message;
    }

    List<Message> browse(String queue) throws JMSException {
        List<Message> messages = new ArrayList<>();
        Enumeration<?> all = session.createBrowser(session.createQueue(queue)).getEnumeration();
        all.asIterator().forEachRemaining(message -> messages.add((Message) message));
        return messages;
    }

    List<String> textsOn(String queue) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (Message message : browse(queue)) {
            texts.add(message.getBody(String.class));
        }
        return texts;
    }
}
