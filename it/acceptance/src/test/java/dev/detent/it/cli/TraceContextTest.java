package dev.detent.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.server.Servers;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.server.Server;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** W3C trace context is three string properties, which every road keeps. */
class TraceContextTest extends CommandFixture {
    private static final long PATIENCE = 60_000;
    private static final Map<String, String> CONTEXT = Map.of(
            "traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01",
            "tracestate", "one=00f067aa0ba902b7,two=t61rcWkgMzE",
            "baggage", "user=Am%C3%A9lie;kept,region=eu");

    @Test
    void survivesATopicAndASelector() throws Exception {
        Topic topic = session.createTopic("news");
        MessageConsumer sampled = session.createConsumer(topic, "traceparent LIKE '%-01'");

        session.createProducer(topic).send(traced());

        assertTraced(sampled.receive(PATIENCE));
    }

    @Test
    void survivesDeadLetteringRedriveExportAndImport() throws Exception {
        administer(Verb.DEFINE, Subject.QUEUE, "orders", Map.of("BOTHRESH", "1"));
        send("orders", traced());
        try (Session failing = connection.createSession(Session.SESSION_TRANSACTED)) {
            assertTraced(failing.createConsumer(failing.createQueue("orders")).receive(PATIENCE));
            failing.rollback();
        }
        await().atMost(Duration.ofMillis(PATIENCE))
                .until(() -> !browse("SYSTEM.DEAD.LETTER.QUEUE").isEmpty());
        assertTraced(browse("SYSTEM.DEAD.LETTER.QUEUE").get(0));

        run("dead-letters redrive --all").exitsWith(0);
        run("export -q orders orders.jsonl").exitsWith(0);
        run("import -q copies orders.jsonl").exitsWith(0);

        assertTraced(browse("copies").get(0));
    }

    @Test
    void survivesALink() throws Exception {
        Path script = Files.writeString(
                folder.resolve("far.mqsc"), "DEFINE QLOCAL(ORDERS)\nDEFINE CHANNEL(TO.FAR) CHLTYPE(RCVR)\n");
        try (Server far = Servers.start(folder.resolve("far"), "name", "FAR", "startup.script", script.toString());
                JMSContext there = new DetentConnectionFactory(far.url()).createContext()) {
            administer(Verb.DEFINE, Subject.QUEUE, "FAR", Map.of("USAGE", "XMITQ"));
            administer(
                    Verb.DEFINE,
                    Subject.CHANNEL,
                    "TO.FAR",
                    Map.of("CHLTYPE", "SDR", "CONNAME", "127.0.0.1(" + far.port() + ")", "XMITQ", "FAR"));
            administer(Verb.START, Subject.CHANNEL, "TO.FAR", Map.of());

            send("queue://FAR/ORDERS", traced());

            assertTraced(there.createConsumer(there.createQueue("ORDERS")).receive(PATIENCE));
        }
    }

    private Message traced() throws JMSException {
        Message message = session.createTextMessage("traced");
        for (Map.Entry<String, String> field : CONTEXT.entrySet()) {
            message.setStringProperty(field.getKey(), field.getValue());
        }
        return message;
    }

    private static void assertTraced(Message message) throws JMSException {
        for (Map.Entry<String, String> field : CONTEXT.entrySet()) {
            assertThat(message.getStringProperty(field.getKey())).isEqualTo(field.getValue());
        }
    }
}
