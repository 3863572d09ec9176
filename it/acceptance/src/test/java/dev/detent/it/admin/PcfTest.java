package dev.detent.it.admin;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PcfTest extends EngineFixture {
    private static final int CHANGE = 8;
    private static final int CLEAR = 9;
    private static final int COPY = 10;
    private static final int CREATE = 11;
    private static final int DELETE = 12;
    private static final int INQUIRE = 13;
    private static final int RESET = 17;
    private static final int NAMES = 18;
    private static final int ESCAPE = 38;
    private static final int PING = 40;
    private static final int STATUS = 41;

    private static final int DEPTH = 3;
    private static final int MAX_DEPTH = 15;
    private static final int TYPE = 20;
    private static final int CAP = 276;
    private static final int DESCRIPTION = 2013;
    private static final int NAME = 2016;
    private static final int CUSTOM = 2119;

    private PcfClient pcf;

    @BeforeEach
    void openClient() throws JMSException {
        pcf = new PcfClient(connection, BIG_ENDIAN);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aQueueIsCreatedChangedClearedAndDeleted(boolean bigEndian) throws JMSException {
        pcf = new PcfClient(connection, bigEndian ? BIG_ENDIAN : LITTLE_ENDIAN);
        pcf.run(CREATE, NAME, "orders", TYPE, 1, MAX_DEPTH, 2, DESCRIPTION, "Bestellungen für heute");
        assertThat(pcf.failure(CREATE, NAME, "orders", TYPE, 1)).isEqualTo(4001);
        send("orders", 2);
        assertThatThrownBy(() -> send("orders", 1)).hasMessageContaining("MAXDEPTH");

        pcf.run(CHANGE, NAME, "orders", TYPE, 1, MAX_DEPTH, 3);
        send("orders", 1);
        assertThat(pcf.run(INQUIRE, NAME, "orders", 1002, new int[] {DEPTH, DESCRIPTION}))
                .containsExactly(Map.of(NAME, "orders", TYPE, 1, DEPTH, 3, DESCRIPTION, "Bestellungen für heute"));

        assertThat(pcf.failure(DELETE, NAME, "orders")).isEqualTo(2055);
        pcf.run(CLEAR, NAME, "orders");
        pcf.run(DELETE, NAME, "orders");
        assertThat(pcf.failure(INQUIRE, NAME, "orders")).isEqualTo(2085);
        assertThat(pcf.failure(CHANGE, NAME, "orders", TYPE, 1)).isEqualTo(2085);
        assertThat(pcf.failure(CLEAR, NAME, "orders")).isEqualTo(2085);
    }

    @Test
    void aliasesModelsAndCopiesKeepTheirTypes() throws JMSException {
        pcf.run(CREATE, NAME, "A.LOCAL", TYPE, 1, 22, 4);
        pcf.run(CREATE, NAME, "A.ALIAS", TYPE, 3, 2002, "A.LOCAL");
        pcf.run(CREATE, NAME, "A.MODEL", TYPE, 2);
        pcf.run(COPY, 3001, "A.LOCAL", 3002, "A.COPY", TYPE, 1, MAX_DEPTH, 7);
        send("A.ALIAS", 1);

        assertThat(pcf.run(NAMES, NAME, "A.*"))
                .containsExactly(
                        Map.of(3011, List.of("A.ALIAS", "A.COPY", "A.LOCAL", "A.MODEL"), 1261, List.of(3, 1, 1, 2)));
        assertThat(pcf.run(INQUIRE, NAME, "A.*", TYPE, 1, 1002, new int[] {DEPTH, 22, MAX_DEPTH}))
                .containsExactly(
                        Map.of(NAME, "A.COPY", TYPE, 1, DEPTH, 0, 22, 4, MAX_DEPTH, 7),
                        Map.of(NAME, "A.LOCAL", TYPE, 1, DEPTH, 1, 22, 4, MAX_DEPTH, 999_999_999));
        assertThat(pcf.failure(CHANGE, NAME, "A.ALIAS", TYPE, 1)).isEqualTo(4002);
        assertThat(pcf.failure(COPY, 3001, "A.ALIAS", 3002, "B", TYPE, 1)).isEqualTo(4003);
        assertThat(pcf.failure(CLEAR, NAME, "A.MODEL")).isEqualTo(4007);
        pcf.run(DELETE, NAME, "A.ALIAS");
        pcf.run(DELETE, NAME, "A.LOCAL", TYPE, 1, 1007, 1);
        assertThat(pcf.run(INQUIRE, NAME, "A.*")).hasSize(2);
    }

    @Test
    void bothFormsOfTheCapSetTheSameThingDurably() throws Exception {
        defineQueues(2);
        pcf.run(CHANGE, NAME, "Q0", TYPE, 1, CUSTOM, "CAPEXPRY(6000)");
        pcf.run(CHANGE, NAME, "Q1", TYPE, 1, CAP, 6000);
        stop();
        start();
        openClient();

        assertThat(pcf.run(INQUIRE, NAME, "Q*"))
                .hasSize(2)
                .allSatisfy(
                        queue -> assertThat(queue).containsEntry(CAP, 6000).containsEntry(CUSTOM, "CAPEXPRY(6000)"));
        pcf.run(CHANGE, NAME, "Q0", TYPE, 1, CAP, -1);
        assertThat(display(Subject.QUEUE, "Q0").get(0)).containsEntry("CAPEXPRY", "NOLIMIT");
    }

    @Test
    void statusHandlesAndStatisticsFollowTheTraffic() throws JMSException {
        send("orders", 3);
        assertThat(pcf.failure(STATUS, NAME, "orders", 1103, 1104)).isEqualTo(4091);
        Session session = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        session.createConsumer(session.createQueue("orders")).receive(30_000).acknowledge();

        Map<Integer, Object> status = pcf.run(STATUS, NAME, "orders").get(0);
        assertThat(status).containsEntry(DEPTH, 2).containsEntry(17, 1).containsEntry(1103, 1105);
        assertThat(status.get(3129).toString()).matches("\\d\\d\\.\\d\\d\\.\\d\\d");
        assertThat(status.get(1226).toString()).matches("\\[\\d+, \\d+]");
        assertThat(pcf.run(STATUS, NAME, "ord*", 1103, 1104).get(0).get(3506).toString())
                .contains("127.0.0.1");
        assertThat(pcf.failure(DELETE, NAME, "orders", 1007, 1)).isEqualTo(4004);
        assertThat(pcf.run(RESET, NAME, "orders").get(0)).containsAllEntriesOf(Map.of(36, 3, 37, 3, 38, 1));
        assertThat(pcf.run(RESET, NAME, "orders").get(0)).containsAllEntriesOf(Map.of(36, 2, 37, 0, 38, 0));
    }

    @Test
    void theQueueManagerTopicsAndProcessesAreAdministered() throws JMSException {
        pcf.run(1, 2006, "DLQ", 53, 1);
        assertThat(pcf.run(2).get(0)).containsAllEntriesOf(Map.of(2015, "QM1", 2006, "DLQ", 53, 1, 32, 3));
        assertThat(pcf.run(161)).containsExactly(Map.of(2015, "QM1", 1149, 2, 1230, 1));

        pcf.run(172, 2092, "PRICES", 2094, "prices/fx", 181, 1);
        pcf.run(171, 3150, "PRICES", 3149, "RATES", 2094, "rates");
        pcf.run(173, 2092, "PRICES");
        assertThat(pcf.run(174, 2092, "RATES").get(0)).containsAllEntriesOf(Map.of(2094, "rates", 181, 1, CAP, -2));

        pcf.run(5, 2012, "BILLING", 2001, "bill");
        pcf.run(3, 2012, "BILLING", 2021, "--all");
        assertThat(pcf.run(7, 2012, "BILL*").get(0)).containsAllEntriesOf(Map.of(2001, "bill", 2021, "--all"));
        assertThat(pcf.run(19, 2012, "BILL*")).containsExactly(Map.of(3012, List.of("BILLING")));
    }

    @Test
    void escapeRunsMqsc() throws JMSException {
        pcf.run(ESCAPE, 1017, 1, 3014, "DEFINE QLOCAL(ORDERS) MAXDEPTH(9)");

        assertThat(pcf.run(ESCAPE, 1017, 1, 3014, "DIS QL(ORD*) MAXDEPTH")
                        .get(0)
                        .get(3014)
                        .toString())
                .contains("QUEUE(ORDERS)", "MAXDEPTH(9)");
        assertThat(pcf.failure(ESCAPE, 1017, 1, 3014, "DEFINE QLOCAL(ORDERS)")).isEqualTo(4001);
        assertThat(pcf.failure(ESCAPE, 1017, 1, 3014, "DEFINE QLOCAL(")).isEqualTo(3097);
        assertThat(pcf.failure(ESCAPE, 1017, 2, 3014, "DIS QMGR")).isEqualTo(3054);
    }

    @Test
    void eachOfThousandsOfQueuesHasItsReply() throws Exception {
        defineQueues(3000);

        assertThat(pcf.repliesTo(pcf.send(pcf.request(INQUIRE, NAME, "Q*"))))
                .extracting(PcfClient.Reply::sequence)
                .isEqualTo(IntStream.rangeClosed(1, 3000).boxed().toList());
    }

    @Test
    void aCommandRunsOnlyOnceItIsCommittedAndNeedsNoReplyQueue() throws Exception {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(session.createQueue(PcfClient.COMMAND_QUEUE));
        producer.send(pcf.request(CREATE, NAME, "T.UNDONE", TYPE, 1));
        session.rollback();
        Message request = pcf.request(CREATE, NAME, "T.DONE", TYPE, 1);
        request.setJMSReplyTo(null);
        producer.send(request);
        session.commit();

        assertThat(pcf.run(NAMES, NAME, "T.*").get(0)).containsEntry(3011, List.of("T.DONE"));
    }

    @Test
    void garbageAndAFullReplyQueueHoldUpNoLaterCommand() throws JMSException {
        pcf.run(CREATE, NAME, "replies", TYPE, 1, MAX_DEPTH, 2);
        Message overflowing = pcf.request(INQUIRE, NAME, "*");
        overflowing.setJMSReplyTo(connection.createSession().createQueue("replies"));
        pcf.send(overflowing);
        Random random = new Random(7);
        List<Message> garbage = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            byte[] body = new byte[random.nextInt(100)];
            random.nextBytes(body);
            garbage.add(pcf.send(pcf.message(body)));
        }

        for (Message request : garbage) {
            assertThat(pcf.repliesTo(request).get(0).reason()).isIn(3001, 3016);
        }
        assertThat(pcf.run(INQUIRE, NAME, "replies").get(0)).containsEntry(DEPTH, 2);
    }

    @Test
    void onlyAnAdministratorIsServed() throws Exception {
        Connection anonymous = connect(server.url(), "", "");
        assertThatThrownBy(() -> new PcfClient(anonymous, BIG_ENDIAN).run(CREATE, NAME, "X", TYPE, 1))
                .isInstanceOf(JMSSecurityException.class);
        defineUser("app", "NO");
        Connection application = connect(server.url(), "app", PASSWORD);
        assertThatThrownBy(() -> new PcfClient(application, BIG_ENDIAN).run(CREATE, NAME, "X", TYPE, 1))
                .isInstanceOf(JMSSecurityException.class);

        assertThat(pcf.failure(INQUIRE, NAME, "X")).isEqualTo(2085);
    }

    @Test
    void anEmbeddedEngineServesItsAdministrator() throws Exception {
        defineUser("operator", "YES");
        stop();
        pcf = new PcfClient(connect("detent:embedded:" + data, "operator", PASSWORD), LITTLE_ENDIAN);

        pcf.run(CREATE, NAME, "orders", TYPE, 1);
        assertThat(pcf.run(NAMES, NAME, "o*").get(0)).containsEntry(3011, List.of("orders"));
    }

    @Test
    void theThreadEndsWhenIdleAndWithTheEngine() throws Exception {
        pcf.run(PING);
        await().until(PcfTest::noCommandThreadLives);
        pcf.run(PING);

        defineQueues(3000);
        pcf.send(pcf.request(INQUIRE, NAME, "*"));
        server.close();

        assertThat(server.stopped()).isCompleted();
        await().until(PcfTest::noCommandThreadLives);
    }

    private static boolean noCommandThreadLives() {
        return Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("detent-commands"));
    }
}
