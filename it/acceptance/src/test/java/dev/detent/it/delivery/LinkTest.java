package dev.detent.it.delivery;

import static dev.detent.it.delivery.Post.next;
import static dev.detent.it.delivery.Post.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.admin.mqsc.Dump;
import dev.detent.admin.mqsc.syntax.ScriptLines;
import dev.detent.it.fixtures.Passwords;
import dev.detent.it.server.Servers;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Links between servers in this JVM, as applications and operators see them. */
class LinkTest {
    @TempDir
    Path folder;

    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    @AfterEach
    void closeAll() throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
    }

    @Test
    void scriptsWrittenForMqMakeALinkThoughTheirListenersAreRefused() throws Exception {
        Server shop = start("SHOP");
        Server depot = start("DEPOT");

        String atDepot = mqsc(depot, """
                DEFINE LISTENER('DEPOT.TCP') TRPTYPE(TCP) PORT(%d) CONTROL(QMGR)
                DEFINE QLOCAL('PICKING') REPLACE
                DEFINE CHANNEL(TO.DEPOT) CHLTYPE(RCVR) TRPTYPE(TCP)
                ALTER QMGR CHLAUTH(DISABLED) CONNAUTH(' ')
                """.formatted(depot.port()));
        succeeds(shop, """
                DEFINE QLOCAL(DEPOT) USAGE (XMITQ)
                DEFINE CHANNEL(TO.DEPOT) CHLTYPE(SDR) CONNAME('127.0.0.1(%d)') XMITQ(DEPOT) DISCINT(0)
                DEFINE QREMOTE(ORDERS) RNAME(PICKING) RQMNAME(DEPOT)
                START CHANNEL(TO.DEPOT)""".formatted(depot.port()));
        Session sending = session(shop);
        Message order = Post.message(sending, "basket:1");
        sending.createProducer(sending.createQueue("ORDERS")).send(order);

        Message arrived = next(consumer(depot, "PICKING"));
        assertThat(atDepot).containsOnlyOnce("DTN0001E").contains("--port");
        assertThat(arrived.getJMSMessageID()).isEqualTo(order.getJMSMessageID());
        assertThat(arrived.getStringProperty(Post.GROUP)).isEqualTo("basket");
        assertThat(((Queue) arrived.getJMSDestination()).getQueueName()).isEqualTo("PICKING");
        patiently()
                .untilAsserted(() -> assertThat(mqsc(shop, "DIS CHS(TO.DEPOT) ALL"))
                        .contains("STATUS(RUNNING)", "RQMNAME(DEPOT)", "LSTSEQNO(1)", "XQMSGSA(0)"));
    }

    @Test
    void aLargeRequestGetsItsReplyOnATemporaryQueue() throws Exception {
        Server a = start("A");
        Server b = start("B");
        link(a, b, "B", "");
        link(b, a, "A", "");
        byte[] body = new byte[5 << 20];
        new Random(1).nextBytes(body);
        Session requesting = session(a);
        Queue replies = requesting.createTemporaryQueue();
        BytesMessage request = requesting.createBytesMessage();
        request.writeBytes(body);
        request.setJMSReplyTo(replies);

        requesting.createProducer(requesting.createQueue("queue://B/IN")).send(request);
        Message asked = next(consumer(b, "IN"));
        Session answering = session(b);
        Message answer = answering.createMessage();
        answer.setJMSCorrelationID(asked.getJMSMessageID());
        answering.createProducer(asked.getJMSReplyTo()).send(answer);

        assertThat(asked.getBody(byte[].class)).isEqualTo(body);
        assertThat(next(requesting.createConsumer(replies)).getJMSCorrelationID())
                .isEqualTo(request.getJMSMessageID());
        assertThatThrownBy(() -> requesting.createConsumer(requesting.createQueue("queue://B/IN")))
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("connect to its engine");
    }

    @Test
    void aSenderLogsInWithAPasswordThatIsNeverShown() throws Exception {
        Path file = Files.writeString(folder.resolve("password"), "right");
        Path own = Files.writeString(folder.resolve("TO.B"), "mistaken");
        Server a = start("A", "link.password.file", file.toString(), "link.passwords", folder.toString());
        Server b = start("B");
        try (AdminClient admin = admin(b)) {
            admin.execute(
                    new AdminCommand(Verb.DEFINE, Subject.USER, "a", Map.of("HASH", Passwords.quickHashOf("right"))));
        }

        link(a, b, "B", "USERID('a')");
        patiently().untilAsserted(() -> assertThat(mqsc(a, "DIS CHS(*) ALL")).contains("password is wrong"));
        StringBuilder dump = new StringBuilder();
        try (AdminClient admin = admin(a)) {
            Dump.write(admin.administrator(), true, dump::append);
        }
        assertThat(dump + mqsc(a, "DIS CHANNEL(TO.B) ALL"))
                .contains("USERID('a')")
                .doesNotContain("mistaken");

        succeeds(b, "ALTER CHANNEL(TO.B) CHLTYPE(RCVR) USERID('a')");
        assertThat(mqsc(a, "ALTER CHANNEL(TO.B) CHLTYPE(SDR) PASSWORD('right')"))
                .contains("holds no passwords");
        Files.delete(own);
        succeeds(a, "ALTER CHANNEL(TO.B) CHLTYPE(SDR) DESCR('again')");
        patiently().untilAsserted(() -> assertThat(mqsc(a, "DIS CHS(*)")).contains("STATUS(RUNNING)"));
    }

    private Server start(String name, String... setting) throws IOException {
        // A starved engine is not a dead one.
        Stream<String> usual = Stream.of("name", name, "heartbeat.timeout", "90s");
        return keep(Servers.start(
                folder.resolve(name), Stream.concat(usual, Stream.of(setting)).toArray(String[]::new)));
    }

    private static void link(Server from, Server to, String name, String ofSender) throws Exception {
        succeeds(to, "DEFINE CHANNEL(TO." + name + ") CHLTYPE(RCVR)");
        succeeds(from, """
                DEFINE QLOCAL(%1$s) USAGE(XMITQ)
                DEFINE CHANNEL(TO.%1$s) CHLTYPE(SDR) CONNAME('127.0.0.1(%2$d)') XMITQ(%1$s) %3$s
                START CHANNEL(TO.%1$s)
                """.formatted(name, to.port(), ofSender));
    }

    private static void succeeds(Server server, String script) throws Exception {
        assertThat(mqsc(server, script)).contains("No commands have a syntax error", "All valid MQSC commands");
    }

    private static String mqsc(Server server, String script) throws Exception {
        StringBuilder out = new StringBuilder();
        try (AdminClient admin = admin(server)) {
            new dev.detent.admin.mqsc.Session(admin.administrator(), out::append, false)
                    .run(ScriptLines.of(new ByteArrayInputStream(script.getBytes(UTF_8)), UTF_8));
        }
        return out.toString();
    }

    private static AdminClient admin(Server server) throws Exception {
        return new AdminClient(server.url(), server.access().token());
    }

    private MessageConsumer consumer(Server server, String queue) throws Exception {
        Session session = session(server);
        return session.createConsumer(session.createQueue(queue));
    }

    private Session session(Server server) throws Exception {
        Connection connection = keep(new DetentConnectionFactory(server.url()).createConnection());
        connection.start();
        return connection.createSession();
    }

    private <T extends AutoCloseable> T keep(T resource) {
        open.push(resource);
        return resource;
    }
}
