package dev.detent.server.cli.messages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.error.Failures;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.settings.Settings;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchSenderTest {
    @TempDir
    Path folder;

    private final BatchSender.Tally tally = new BatchSender.Tally();
    private Server server;
    private Connection connection;
    private Session session;
    private int commits;
    private int unansweredCommit;
    private Throwable inPlaceOfAnswer = Failures.unknown(new EOFException());

    @AfterEach
    void close() throws JMSException {
        connection.close();
        server.close();
    }

    @Test
    void sharesCommitsOnceTheFirstMessageHasShownThatNoLimitIsNear() throws Exception {
        connect(Map.of());
        send(1 + 256 + 43);

        assertThat(commits).isEqualTo(3);
        assertQueued(300);
    }

    @Test
    void commitsEachMessageAloneWhereALimitCouldRefuseTheNext() throws Exception {
        connect(Map.of());
        try (var admin = new AdminClient(server.url(), server.access().token())) {
            admin.execute(new AdminCommand(Verb.DEFINE, Subject.QUEUE, "lines", Map.of("MAXDEPTH", "100")));
        }
        send(20);

        assertThat(commits).isEqualTo(20);
        assertQueued(20);
    }

    @Test
    void sendsOneByOneFromARefusedBatchOn() throws Exception {
        connect(Map.of("limits.transaction-sends", "10"));
        send(600);

        assertThat(commits).isEqualTo(600 + 1);
        assertQueued(600);
    }

    @Test
    void countsButDoesNotRepeatABatchWhoseOutcomeIsUnknown() throws Exception {
        connect(Map.of());
        unansweredCommit = 2;

        assertThatThrownBy(() -> send(50)).hasMessageContaining("unknown");
        assertThat(tally.confirmed).isEqualTo(1);
        assertThat(tally.inDoubt).isEqualTo(49);
        assertThat(queued()).hasSize(50);
    }

    @Test
    void takesACommitThatRunsOutOfMemoryToBeInDoubt() throws Exception {
        connect(Map.of());
        unansweredCommit = 2;
        inPlaceOfAnswer = new OutOfMemoryError("Java heap space");

        assertThatThrownBy(() -> send(50)).hasMessageContaining("out of memory");
        assertThat(tally.confirmed).isEqualTo(1);
        assertThat(tally.inDoubt).isEqualTo(49);
    }

    private void connect(Map<String, String> limits) throws IOException, JMSException {
        var settings = new HashMap<>(Map.of("port", "0", "http.port", "0", "store.segment-size", "1MiB"));
        settings.putAll(limits);
        server = Server.start(folder, Settings.of(settings, "the test"));
        connection = new DetentConnectionFactory(server.url()).createConnection();
        session = connection.createSession(Session.SESSION_TRANSACTED);
        connection.start();
    }

    private void send(int count) throws JMSException {
        var sender = new BatchSender(watchedSession(), session.createProducer(session.createQueue("lines")), tally);
        for (int number = 0; number < count; number++) {
            sender.add(session.createTextMessage("" + number), 3);
        }
        sender.flush();
    }

    private Session watchedSession() {
        return (Session) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Session.class}, (proxy, method, arguments) -> {
                    boolean unanswered = method.getName().equals("commit") && ++commits == unansweredCommit;
                    try {
                        method.invoke(session, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                    if (unanswered) {
                        throw inPlaceOfAnswer;
                    }
                    return null;
                });
    }

    private void assertQueued(int count) throws JMSException {
        assertThat(tally.confirmed).isEqualTo(count);
        assertThat(queued())
                .isEqualTo(IntStream.range(0, count).mapToObj(Integer::toString).toList());
    }

    private List<String> queued() throws JMSException {
        List<String> bodies = new ArrayList<>();
        Enumeration<?> messages =
                session.createBrowser(session.createQueue("lines")).getEnumeration();
        while (messages.hasMoreElements()) {
            bodies.add(((Message) messages.nextElement()).getBody(String.class));
        }
        return bodies;
    }
}
