package dev.detent.it.rights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.admin.mqsc.Dump;
import dev.detent.admin.mqsc.Mqsc;
import dev.detent.it.admin.PcfClient;
import dev.detent.it.fixtures.Run;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Authority records themselves, and the ways by which an administrator might get more than was granted. */
class AdminRightsTest {
    @TempDir
    Path folder;

    private Bank bank;

    @BeforeEach
    void start() throws IOException {
        bank = new Bank(folder.resolve("data"));
    }

    @AfterEach
    void stop() throws Exception {
        bank.close();
    }

    @Test
    void anAdministratorCannotLeadMessagesToWhereTheyCanRead() throws Exception {
        bank.addUser("ops", "ADMIN", "YES", "GROUPS", "staff");
        bank.grant("ops", "ALL QUEUE MINE.**", "SUB TOPIC MINE.**", "SUB TOPICSTR mine");
        bank.mqsc("DEFINE QL(SECRET); DEFINE QL(OTHER); DEFINE QL(MINE.Q); DEFINE QL(XQ) USAGE(XMITQ); DEFINE QL(NEAR);"
                + "DEFINE QA(MINE.NEAR) TARGET(NEAR); DEFINE QL(RELAY) EXPQNAME(MINE.Q); DEFINE TOPIC(T) TOPICSTR('mine');"
                + "DEFINE QA(EARLY) TARGET(LATE) TARGTYPE(TOPIC)");
        Administrator ops = bank.adminAs("ops");
        List<String> before = dump(bank);

        """
        SET AUTHREC PROFILE(SECRET) OBJTYPE(QUEUE) PRINCIPAL('ops') AUTHADD(GET)
        SET AUTHREC OBJTYPE(QMGR) GROUP('staff') AUTHADD(VIEW)
        MOVE QL(SECRET) TOQLOCAL(MINE.Q)
        MOVE QL(SECRET) TOQLOCAL(NEAR)
        MOVE QL(SECRET) TOQLOCAL(RELAY)
        MOVE QL(SECRET) TOQLOCAL(XQ)
        MOVE QL(MINE.Q) TOQLOCAL(SECRET)
        DEFINE QA(MINE.A) TARGET(SECRET)
        DEFINE QA(ORDERS) TARGET(MINE.Q)
        DEFINE QA(ORDERS) TARGET(T) TARGTYPE(TOPIC)
        DEFINE TOPIC(LATE) TOPICSTR('mine/late')
        DEFINE QR(ORDERS) RNAME(MINE.Q)
        ALTER QL(SECRET) EXPQNAME(MINE.Q) CAPEXPRY(1)
        ALTER QL(RELAY) CAPEXPRY(1)
        ALTER QL(SECRET) BOQNAME(MINE.Q)
        DEFINE QL(SECRET) LIKE(RELAY) REPLACE
        ALTER QL(SECRET) USAGE(XMITQ)
        ALTER QL(SYSTEM.DEFAULT.LOCAL.QUEUE) EXPQNAME(MINE.Q)
        ALTER QM(SYSTEM.DURABLE.MODEL.QUEUE) EXPQNAME(MINE.Q)
        ALTER QMGR DEADQ(MINE.Q)
        ALTER QMGR DEFXMITQ(XQ)
        DEFINE SUB(S) TOPICSTR('secret/#') DEST(MINE.Q)
        DEFINE TOPIC(MINE.T) TOPICSTR('secret')
        DEFINE CHL(OUT) CHLTYPE(SDR) XMITQ(XQ) CONNAME('127.0.0.1(1)')
        DEFINE CHL(IN) CHLTYPE(RCVR) USERID('ops') MCAUSER('founder')
        """.lines().forEach(command -> assertThat(run(ops, command)).as(command).startsWith("AMQ8135E"));
        assertThatThrownBy(
                        () -> ops.execute(new AdminCommand(Verb.ALTER, Subject.USER, "ops", Map.of("GROUPS", "apps"))))
                .hasMessageContaining("own groups");

        assertThat(dump(bank)).isEqualTo(before);
        """
        MOVE QL(SECRET) TOQLOCAL(OTHER)
        DEFINE QA(ORDERS) TARGET(SECRET)
        DEFINE QA(MINE.A) TARGET(MINE.Q)
        ALTER QL(SECRET) BOQNAME(OTHER) BOTHRESH(3)
        DEFINE SUB(S) TOPICSTR('secret/#') DEST(OTHER)
        DEFINE SUB(M) TOPICSTR('mine/#') DEST(MINE.Q)
        SET AUTHREC PROFILE(SECRET) OBJTYPE(QUEUE) GROUP('apps') AUTHADD(GET)
        """.lines().forEach(command -> assertThat(run(ops, command)).as(command).matches("\\w+I: .*"));
    }

    @Test
    void aReaderOfDeadLettersCannotHaveOtherMessagesFallThere() throws Exception {
        bank.mqsc("DEFINE QL(SECRET); DEFINE QL(SHUT) PUT(DISABLED)");
        bank.user("ops", "ALLADM QUEUE **", "BROWSE QUEUE SYSTEM.DEAD.LETTER.QUEUE");
        Administrator ops = bank.adminAs("ops");

        for (String change : List.of("EXPQNAME(SECRET) CAPEXPRY(1)", "EXPQNAME(SHUT)", "BOQNAME(SHUT) BOTHRESH(1)")) {
            assertThat(run(ops, "ALTER QL(SECRET) " + change)).as(change).contains("BROWSE on the queue SECRET");
        }
    }

    @Test
    void aTriggerShowsNoProcessThatItsMakerMayNotDisplay() throws Exception {
        bank.mqsc("DEFINE PROCESS(PAY) APPLICID('pay'); DEFINE QL(TEAM.INIT); DEFINE QL(TEAM.Q) INITQ(TEAM.INIT)");
        bank.user("team", "ALL QUEUE TEAM.**");
        Administrator team = bank.adminAs("team");

        assertThat(run(team, "ALTER QL(TEAM.Q) PROCESS(PAY) TRIGGER")).contains("DSP on the process PAY");
        bank.grant("team", "DSP PROCESS PAY");
        assertThat(run(team, "ALTER QL(TEAM.Q) PROCESS(PAY) TRIGGER")).matches("\\w+I: .*");
    }

    @Test
    void onlyWhoeverMayActAsAnotherUserDecidesWhereALinksPasswordGoes() throws Exception {
        bank.addUser("ops", "ADMIN", "YES");
        String sender = " CHLTYPE(SDR) XMITQ(XQ) CONNAME('127.0.0.1(1)') SSLPEER('CN=paris')";
        bank.mqsc("DEFINE QL(XQ) USAGE(XMITQ); DEFINE CHL(BARE)" + sender + "; DEFINE CHL(OUT) USERID('london')"
                + sender);
        Administrator ops = bank.adminAs("ops");
        List<String> commands = List.of(
                "ALTER CHL(OUT) CHLTYPE(SDR) CONNAME('127.0.0.1(2)')",
                "ALTER CHL(OUT) CHLTYPE(SDR) SSLPEER('')",
                "ALTER CHL(OUT) CHLTYPE(SDR) SSLCIPH(ANY_TLS12)",
                "ALTER CHL(BARE) CHLTYPE(SDR) USERID('london')",
                "DEFINE CHL(COPY) CHLTYPE(SDR) LIKE(OUT)");

        assertThat(run(ops, "ALTER CHL(BARE) CHLTYPE(SDR) SSLPEER('')")).contains("lacks the right VIEW");
        bank.grant("ops", "VIEW QMGR");
        commands.forEach(command -> assertThat(run(ops, command)).as(command).contains("lacks the right ALTUSR"));
        assertThat(run(ops, "ALTER CHL(OUT) CHLTYPE(SDR) BATCHSZ(7)")).matches("\\w+I: .*");
        bank.grant("ops", "ALTUSR QMGR");
        commands.forEach(command -> assertThat(run(ops, command)).as(command).matches("\\w+I: .*"));
    }

    @Test
    void aSubscriptionIsCopiedOnlyByWhoeverMayDisplayIt() throws Exception {
        bank.mqsc("DEFINE SUB(S) TOPICSTR('payroll') SELECTOR('account = 4711')");
        bank.user("ops", "CRT TOPICSTR own");
        Administrator ops = bank.adminAs("ops");
        String copy = "DEFINE SUB(COPY) LIKE(S) TOPICSTR('own')";

        assertThat(run(ops, copy)).contains("lacks the right DSP");
        bank.grant("ops", "DSP TOPICSTR payroll");
        assertThat(run(ops, copy)).contains("created");
    }

    @Test
    void anOperatorSeesAndResetsOnlyItsOwnQueues() throws Exception {
        bank.admin()
                .executeAll(IntStream.range(0, 2100)
                        .mapToObj(i -> new AdminCommand(Verb.DEFINE, Subject.QUEUE, "A" + i, Map.of()))
                        .toList());
        bank.mqsc("DEFINE QL(B.ONE); DEFINE QL(B.TWO); DEFINE SUB(S) TOPICSTR('t')");
        bank.user("ops", "DSP QUEUE B.*", "CHG,CRT QUEUE B.TWO", "CRT QUEUE B.NEW");
        Administrator ops = bank.adminAs("ops");

        AdminResult listing = ops.exchange(List.of(AdminCommand.display(Subject.ANY_QUEUE, "*")))
                .get(0);

        assertThat(listing.rows()).extracting(row -> row.get("QUEUE")).containsExactly("B.ONE", "B.TWO");
        assertThat(listing.resumeAt()).isNull();
        assertThat(run(ops, "RESET QSTATS(*)")).contains("B.TWO").doesNotContain("B.ONE");
        assertThat(ops.execute(AdminCommand.display(Subject.SUBSCRIPTION, "*"))).isEmpty();
        assertThat(run(ops, "DEFINE QL(A1) REPLACE"))
                .isEqualTo(run(ops, "DEFINE QL(ABSENT) REPLACE").replace("ABSENT", "A1"));
        assertThat(run(ops, "DEFINE QA(B.NEW) TARGET(A1)")).contains("lacks the right CHG on the queue A1");
    }

    @Test
    void recordsOutlastARestartAndADumpMakesThemAgain() throws Exception {
        bank.mqsc("""
                SET AUTHREC PROFILE('APP.**') OBJTYPE(QUEUE) GROUP('it''s') AUTHADD(ALLMQI, ALLADM);
                SET AUTHREC PROFILE('APP.**') OBJTYPE(QUEUE) GROUP('it''s') AUTHRMV(SETALL,SETID,PASSALL,PASSID,SET);
                SET AUTHREC PROFILE('APP.KEYS') OBJTYPE(QUEUE) GROUP('it''s') AUTHADD(NONE);
                SET AUTHREC PROFILE('@class') OBJTYPE(QUEUE) GROUP('it''s') AUTHADD(CRT);
                SET AUTHREC PROFILE('self') OBJTYPE(QMGR) GROUP('mqm') AUTHADD(ALL);
                SET AUTHREC PROFILE('news/#') OBJTYPE(TOPICSTR) SUBJECT('CN=a, O=b') AUTHADD(SUB)""");
        List<String> script = dump(bank);
        stop();
        start();

        assertThat(dump(bank)).isEqualTo(script);
        String entity = " OBJTYPE(QUEUE) GROUP('it''s')";
        assertThat(bank.mqsc("DIS ENTAUTH OBJNAME(APP.A.B)" + entity))
                .contains("AUTHLIST(BROWSE,CHG,CLR,CRT,DLT,DSP,GET,INQ,PUT)");
        assertThat(bank.mqsc("DIS ENTAUTH OBJNAME(APP.KEYS)" + entity)).contains("AUTHLIST(CRT,DSP)");
        assertThat(bank.mqsc("DIS ENTAUTH OBJTYPE(QMGR) GROUP('mqm')"))
                .contains("CONNECT")
                .doesNotContain("VIEW", "ADMIN", "MONITOR", "RECOVER", "CTRLX");
        assertThat(bank.mqsc("DIS AUTHREC PROFILE(APP.KEYS)")).contains("PROFILE(APP.**)", "AUTHLIST(NONE)");
        assertThat(bank.mqsc("DIS AUTHREC PROFILE(APP.KEYS) MATCH(EXACT)")).doesNotContain("APP.**");
        assertThat(bank.mqsc("DIS AUTHREC SUBJECT('cn=A,o=B')")).contains("PROFILE(news)", "ENTITY(CN=a,O=b)");
        try (Bank copy = new Bank(folder.resolve("copy"), "name", "COPY")) {
            copy.mqsc(String.join("\n", script.subList(1, script.size())).replace("\n\n", ";"));
            assertThat(dump(copy)).isEqualTo(script);
        }
    }

    @Test
    void aBadRecordIsRefusedWithItsCause() {
        Map.of(
                        "SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) GROUP(G) AUTHADD(PUB)", "PUT",
                        "SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) AUTHADD(PUT)", "PRINCIPAL(name)",
                        "SET AUTHREC OBJTYPE(QUEUE) GROUP(G) AUTHADD(PUT)", "PROFILE(name)",
                        "SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) GROUP(G) PRINCIPAL(P) AUTHADD(PUT)", "only one",
                        "SET AUTHREC PROFILE(A**) OBJTYPE(QUEUE) GROUP(G) AUTHADD(PUT)", "whole qualifier",
                        "SET AUTHREC PROFILE('a/+') OBJTYPE(TOPICSTR) GROUP(G) AUTHADD(SUB)", "wildcards",
                        "SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) SUBJECT('orders') AUTHADD(PUT)", "X.500",
                        "DELETE AUTHREC PROFILE(Q) OBJTYPE(QUEUE) GROUP(G)", "no authority record")
                .forEach((command, cause) ->
                        assertThat(run(bank.admin(), command)).as(command).contains(cause));
    }

    @Test
    void pcfSetsAndShowsRecordsAsItsTrueSender() throws Exception {
        bank.addUser("ops", "ADMIN", "YES");
        bank.user("app", "PUT QUEUE SYSTEM.ADMIN.COMMAND.QUEUE", "SETID QMGR");
        PcfClient ops = new PcfClient(bank.connect("ops"), ByteOrder.LITTLE_ENDIAN);
        PcfClient app = new PcfClient(bank.connect("app"), ByteOrder.BIG_ENDIAN);

        ops.run(90, 3067, "APP.*", 1016, 1, 1116, new int[] {9, 11}, 3066, List.of("one", "two"));

        assertThat(ops.run(87, 1228, 33, 3067, "APP.Q", 1016, 1, 3068, "two", 1118, 2))
                .containsExactly(Map.of(3067, "APP.*", 1016, 1, 3068, "two", 1118, 2, 1115, List.of(9, 11)));
        Message forged = app.request(89, 3067, "APP.*", 1016, 1, 3066, "one");
        forged.setStringProperty("JMS_Detent_Sender", "AQAAAAA=");
        assertThat(app.repliesTo(app.send(forged)).get(0).reason()).isEqualTo(2035);
        Message misdirected = ops.request(2);
        misdirected.setJMSReplyTo(bank.session().createQueue("SECRET"));
        assertThatThrownBy(() -> ops.send(misdirected)).hasMessageContaining("PUT on the queue SECRET");
    }

    @Test
    void refusalsAreAuditedWithTheirUserAndInterface() throws Exception {
        Session ann = bank.user("ann", "PUT QUEUE SYSTEM.ADMIN.COMMAND.QUEUE");
        PcfClient pcf = new PcfClient(bank.connect("ann"), ByteOrder.BIG_ENDIAN);

        assertThatThrownBy(() -> ann.createConsumer(ann.createQueue("A"))).isInstanceOf(JMSSecurityException.class);
        run(bank.adminAs("ann"), "DELETE QL(B)");
        pcf.repliesTo(pcf.send(pcf.request(38, 1017, 1, 3014, "CLEAR QL(C)")));

        await().atMost(Run.PATIENCE)
                .untilAsserted(() -> assertThat(bank.audit())
                        .filteredOn(entry -> entry.contains("\"kind\":\"refusal\",\"who\":\"user:ann\""))
                        .anyMatch(entry -> entry.contains("GET on the queue A"))
                        .anyMatch(entry -> entry.contains("DLT on the queue B"))
                        .anyMatch(entry -> entry.matches("(?i).*\"via\":\"pcf\",\"what\":\"CLR on the queue C.*")));
    }

    private static String run(Administrator engine, String command) {
        try {
            return Mqsc.run(engine, command).text();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static List<String> dump(Bank bank) throws IOException {
        List<String> lines = new ArrayList<>();
        Dump.write(bank.admin(), false, lines::add);
        return lines;
    }
}
