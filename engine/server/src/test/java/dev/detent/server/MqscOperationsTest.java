package dev.detent.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.admin.mqsc.Dump;
import dev.detent.admin.mqsc.Mqsc;
import dev.detent.admin.mqsc.Outcome;
import dev.detent.admin.mqsc.Reply;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.wire.BranchId;
import dev.detent.wire.settings.Settings;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The MQSC that needs clients and messages. */
class MqscOperationsTest {
    private Server server;
    private AdminClient admin;
    private DetentConnectionFactory factory;

    @BeforeEach
    void start(@TempDir Path data) throws Exception {
        Map<String, String> settings = Map.of("port", "0", "http.port", "0", "store.segment-size", "1MiB");
        server = Server.start(data, Settings.of(settings, "the test"));
        admin = new AdminClient(server.url(), server.access().token());
        factory = new DetentConnectionFactory(server.url());
    }

    @AfterEach
    void stop() {
        admin.close();
        server.close();
    }

    @Test
    void movesCountsAndClearsMessages() throws IOException {
        try (JMSContext context = factory.createContext()) {
            for (int n = 0; n < 3; n++) {
                context.createProducer().setProperty("n", n).send(context.createQueue("A"), "text");
            }
        }
        done("DEFINE QLOCAL(B)");

        assertThat(done("MOVE QLOCAL(A) TOQLOCAL(B) SELECTOR('n = 1')")).contains("moved: 1.");
        assertThat(reply("MOVE QLOCAL(A) TOQLOCAL(B)").text()).startsWith("AMQ8143E");
        assertThat(done("MOVE QLOCAL(A) TOQLOCAL(B) TYPE(ADD)")).contains("moved: 2.");
        assertThat(done("RESET QSTATS(A)")).contains("MSGSIN(3)", "HIQDEPTH(3)");
        assertThat(reply("DELETE QLOCAL(B)").text()).startsWith("AMQ8143E");
        done("CLEAR QLOCAL(B)");
        assertThat(done("DISPLAY QSTATUS(B)")).contains("CURDEPTH(0)", "CLEARED(3)");
    }

    @Test
    void findsAQueuesConsumerAndStopsItsConnection() throws Exception {
        try (Connection connection = factory.createConnection()) {
            connection.setClientID("billing");
            var session = connection.createSession();
            session.createConsumer(session.createQueue("A"), "n > 1").receiveNoWait();

            assertThat(done("DISPLAY QSTATUS(A) TYPE(HANDLE)")).contains("CLIENTID(billing)", "SELECTOR(n > 1)");
            assertThat(done("DISPLAY CONN(*) TYPE(ALL)").lines())
                    .filteredOn(line -> line.startsWith("AMQ8276I"))
                    .hasSize(2);
            String found = done("DISPLAY CONN(*) TYPE(HANDLE) WHERE(OBJNAME EQ A) CLIENTID");
            assertThat(found).containsOnlyOnce("AMQ8276I").contains("CLIENTID(billing)");

            done("STOP " + found.lines().toList().get(1).strip().split(" ", 2)[0]);

            assertThat(reply("DISPLAY QSTATUS(A) TYPE(HANDLE)").outcome()).isEqualTo(Outcome.FAILED);
            assertThatThrownBy(session::createTemporaryQueue).isInstanceOf(JMSException.class);
        }
    }

    @Test
    void listsAndResolvesOnlyWhatIsInDoubt() throws Exception {
        try (XAConnection connection = factory.createXAConnection()) {
            XASession session = connection.createXASession();
            for (String xid : List.of("7:0a:01", "7:0b:01", "7:0c:01")) {
                session.getXAResource().start(BranchId.parse(xid), XAResource.TMNOFLAGS);
                session.createProducer(session.createQueue("A")).send(session.createTextMessage(xid));
                session.getXAResource().end(BranchId.parse(xid), XAResource.TMSUCCESS);
            }
            session.getXAResource().prepare(BranchId.parse("7:0a:01"));
            session.getXAResource().prepare(BranchId.parse("7:0b:01"));

            assertThat(done("DISPLAY INDOUBT(*)"))
                    .contains("XID(7:0a:01)", "XID(7:0b:01)", "STATE(PREPARED)", "SENT(1)", "ORIGIN(", "AGE(")
                    .doesNotContain("7:0c:01");
            done("RESOLVE INDOUBT(7:0a:01) ACTION(COMMIT)");
            done("RESOLVE INDOUBT('7:0b:01') ACTION(BACKOUT)");
            done("RESOLVE INDOUBT('7:0a:01') ACTION(FORGET)");

            assertThat(done("DISPLAY INDOUBT(*)")).containsOnlyOnce("XID(").contains("HEURISTIC_ROLLBACK");
            assertThat(done("DISPLAY QLOCAL(A) CURDEPTH")).contains("CURDEPTH(1)");
        }
    }

    @Test
    void dumpsWhatApplicationsMadeExceptWhatIsTemporary() throws IOException {
        List<String> dump = new ArrayList<>();
        try (JMSContext context = factory.createContext()) {
            context.setClientID("billing");
            context.createConsumer(context.createTemporaryQueue()).receiveNoWait();
            context.createSharedConsumer(context.createTopic("news"), "passing").receiveNoWait();
            context.createDurableConsumer(context.createTopic("news"), "lasting", "a = 1\nOR b = 2", true)
                    .receiveNoWait();

            Dump.write(admin.administrator(), false, dump::add);
        }

        assertThat(dump.subList(2, dump.size()))
                .containsExactly(
                        "* MQSC cannot hold a line break or other control character. Below, each has become a blank.",
                        "DEFINE SUB('lasting') +",
                        "   TOPICSTR('news') +",
                        "   SELECTOR('a = 1 OR b = 2') +",
                        "   CLIENTID('billing') +",
                        "   SHARED(NO) +",
                        "   NOLOCAL(YES) +",
                        "   REPLACE");
    }

    private Reply reply(String command) throws IOException {
        return Mqsc.run(admin.administrator(), command);
    }

    private String done(String command) throws IOException {
        Reply reply = reply(command);
        assertThat(reply.outcome()).as(reply.text()).isEqualTo(Outcome.DONE);
        return reply.text();
    }
}
