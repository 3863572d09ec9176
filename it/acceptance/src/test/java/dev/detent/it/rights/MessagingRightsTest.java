package dev.detent.it.rights;

import static dev.detent.it.rights.Bank.PATIENCE;
import static dev.detent.it.rights.Bank.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.admin.diagnosis.Diagnosis;
import dev.detent.admin.diagnosis.Finding;
import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.rights.Principal;
import dev.detent.it.fixtures.Run;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.runtime.LocalClient;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.BranchId;
import dev.detent.wire.Id;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import dev.detent.wire.settings.Registry;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.XASession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What rights mean to an application, beyond whether one call is allowed. */
class MessagingRightsTest {
    @TempDir
    Path folder;

    private Bank bank;

    @BeforeEach
    void start() throws IOException {
        bank = new Bank(folder.resolve("data"));
        bank.mqsc("DEFINE QLOCAL(Q) REPLACE; DEFINE QLOCAL(SECRET) REPLACE");
    }

    @AfterEach
    void stop() throws Exception {
        bank.close();
    }

    @Test
    void aRefusalSaysHowToGrantTheRightButNotWhetherTheQueueExists() throws Exception {
        Session ann = bank.user("ann");

        String refusal = denial(() -> send(ann, "SECRET"));

        assertThat(refusal).startsWith("The user ann lacks the right PUT on the queue SECRET.");
        assertThat(denial(() -> send(ann, "ABSENT"))).isEqualTo(refusal.replace("SECRET", "ABSENT"));
        assertThat(denial(() -> ann.createConsumer(ann.createQueue("ABSENT")))).contains("GET");
        bank.mqsc(refusal.substring(refusal.indexOf("SET AUTHREC")));
        send(ann, "SECRET");
        assertThat(bank.depth("SECRET")).isOne();
    }

    @Test
    void groupsAndSubjectsAddToAUsersOwnRights() throws Exception {
        bank.mqsc("SET AUTHREC PROFILE(**) OBJTYPE(QUEUE) GROUP('apps') AUTHADD(PUT);"
                + "SET AUTHREC PROFILE(SECRET) OBJTYPE(QUEUE) GROUP('apps') AUTHADD(NONE);"
                + "SET AUTHREC PROFILE(SECRET) OBJTYPE(QUEUE) SUBJECT('cn=Orders,  o=BANK') AUTHADD(PUT)");
        bank.addUser("ann", "GROUPS", "staff, apps");
        bank.addUser("root", "ADMIN", "YES");
        Session ann = bank.connect("ann").createSession();

        send(ann, "Q");
        denial(() -> send(ann, "SECRET"));
        localClient(Principal.external("bob", List.of("apps"))).send(raw("Q", Map.of()));
        localClient(Principal.certified("CN=orders,O=Bank")).send(raw("SECRET", Map.of()));
        assertThatThrownBy(() ->
                        localClient(Principal.certified("O=Bank,CN=orders")).send(raw("SECRET", Map.of())))
                .hasMessageContaining("SUBJECT('O=Bank,CN=orders')");
        assertThatThrownBy(
                        () -> localClient(Principal.external("ann", List.of())).send(raw("Q", Map.of())))
                .hasMessageContaining("lacks");
        assertThat(localClient(Principal.external("root", List.of())).mayAdminister())
                .isFalse();

        bank.admin().execute(new AdminCommand(Verb.ALTER, Subject.USER, "ann", Map.of("GROUPS", "")));
        denial(() -> send(ann, "Q"));
        assertThat(List.of(bank.depth("Q"), bank.depth("SECRET"))).containsExactly(2L, 1L);
    }

    @Test
    void aWaitingConsumerLosesItsRightAtOnce() throws Exception {
        Session ann = bank.user("ann", "GET QUEUE Q");
        MessageConsumer consumer = ann.createConsumer(ann.createQueue("Q"));
        CompletableFuture<String> waiting = CompletableFuture.supplyAsync(() -> denial(consumer::receive));

        bank.mqsc("SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('ann') AUTHRMV(GET)");
        send(bank.session(), "Q");

        assertThat(waiting.get(PATIENCE, TimeUnit.MILLISECONDS)).contains("lacks the right GET");
        assertThat(receive(bank.session(), "Q").getJMSRedelivered()).isFalse();
    }

    @Test
    void noPipelinedSendIsLostInSilence() throws Exception {
        bank.user("ann", "PUT QUEUE Q");
        Connection connection = bank.connect("ann");
        List<JMSException> heard = new CopyOnWriteArrayList<>();
        connection.setExceptionListener(heard::add);
        Session session = connection.createSession();
        MessageProducer producer = session.createProducer(session.createQueue("Q"));
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        producer.send(session.createMessage());

        // A report of expiry is a message to its reply queue, and this send does not wait to hear so.
        try {
            producer.send(askingForReport(session, "SECRET"));
        } catch (JMSSecurityException atOnce) {
            heard.add(atOnce);
        }
        await().atMost(Run.PATIENCE).until(() -> !heard.isEmpty());
        assertThat(heard.get(0))
                .isInstanceOf(JMSSecurityException.class)
                .hasMessageContaining("PUT on the queue SECRET");

        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        send(transacted, "Q");
        transacted.commit();
        bank.mqsc("DELETE AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('ann')");
        assertThatThrownBy(() -> {
                    send(transacted, "Q");
                    transacted.commit();
                })
                .hasMessageContaining("lacks the right PUT");
        assertThat(bank.depth("Q")).isEqualTo(2);
    }

    @Test
    void aRemovedUserIsCutOffAndLeavesNoRightsToANamesake() throws Exception {
        bank.user("ann", "PUT QUEUE Q");
        CompletableFuture<JMSException> heard = new CompletableFuture<>();
        bank.connect("ann").setExceptionListener(heard::complete);

        bank.admin().execute(new AdminCommand(Verb.DELETE, Subject.USER, "ann", Map.of()));

        assertThat(heard.get(PATIENCE, TimeUnit.MILLISECONDS)).hasMessageContaining("ann has been removed");
        Session namesake = bank.user("ann");
        denial(() -> send(namesake, "Q"));
    }

    @Test
    void aNamesakeGetsARemovedUsersSubscriptionOnlyFromAnAdministrator() throws Exception {
        Session ann = bank.user("ann", "SUB,PUB TOPICSTR news");
        ann.createSharedDurableConsumer(ann.createTopic("news"), "mine").close();
        ann.createProducer(ann.createTopic("news")).send(ann.createMessage());
        bank.closeClients();

        bank.admin().execute(new AdminCommand(Verb.DELETE, Subject.USER, "ann", Map.of()));

        Session namesake = bank.user("ann", "SUB TOPICSTR news");
        denial(() -> namesake.createSharedDurableConsumer(namesake.createTopic("news"), "mine"));
        bank.mqsc("ALTER SUB('mine') SUBUSER('ann')");
        assertThat(namesake.createSharedDurableConsumer(namesake.createTopic("news"), "mine")
                        .receive(PATIENCE))
                .isNotNull();
    }

    @Test
    void aWildcardReachesNoTopicThatIsNotGranted() throws Exception {
        bank.mqsc("DEFINE TOPIC(DEV) TOPICSTR('dev/') RETAGE(600)");
        Session ann = bank.user("ann", "SUB TOPICSTR prices", "NONE TOPICSTR prices/fx/secret", "SUB TOPIC DEV");
        Session bob = bank.user("bob");

        for (String topic : List.of("prices", "prices/fx", "prices/bonds/#", "prices/fx/eur/+", "dev/#", "dev/a/+")) {
            ann.createConsumer(ann.createTopic(topic)).close();
        }
        for (String topic : List.of(
                "#",
                "+/fx",
                "prices/#",
                "prices/+/secret",
                "prices/fx/#",
                "prices/fx/secret/x",
                "pricesx",
                "devious")) {
            assertThat(denial(() -> ann.createConsumer(ann.createTopic(topic))))
                    .as(topic)
                    .contains("SUB");
        }
        denial(() -> bob.createConsumer(bob.createTopic("topic://dev/a?from=oldest")));

        MessageConsumer open = ann.createConsumer(ann.createTopic("dev/#"));
        bank.mqsc("ALTER TOPIC(DEV) RETAGE(NONE); DELETE TOPIC(DEV)");
        denial(() -> open.receive(PATIENCE));
    }

    @Test
    void aDurableSubscriptionIsItsUsersAlone() throws Exception {
        Session ann = bank.user("ann", "SUB TOPICSTR news");
        Session bob = bank.user("bob", "SUB,RESUME TOPICSTR news");
        ann.createSharedDurableConsumer(ann.createTopic("news"), "mine").close();
        try (Connection own = bank.factory.createConnection("ann", Bank.PASSWORD)) {
            own.setClientID("shop");
            own.createSession().createDurableConsumer(ann.createTopic("news"), "other");
        }

        denial(() -> bob.createSharedDurableConsumer(bob.createTopic("news"), "mine"));
        denial(() -> bob.createSharedDurableConsumer(bob.createTopic("news"), "mine", "a = 1"));
        denial(() -> bob.unsubscribe("mine"));
        denial(() ->
                bank.keep(bank.factory.createConnection("bob", Bank.PASSWORD)).setClientID("shop"));

        bank.mqsc("DEFINE SUB('mine') TOPICSTR('news') REPLACE; DEFINE SUB('new') TOPICSTR('news')");
        denial(() -> bob.unsubscribe("mine"));
        bob.createSharedDurableConsumer(bob.createTopic("news"), "new").close();
        denial(() -> ann.createSharedDurableConsumer(ann.createTopic("news"), "new"));
        bank.mqsc("ALTER SUB('mine') VARUSER(ANY)");
        bob.createSharedDurableConsumer(bob.createTopic("news"), "mine").close();
    }

    @Test
    void requestAndReplyNeedNoGrantForATemporaryDestinationThatOnlyItsOwnerReads() throws Exception {
        Session ann = bank.user("ann", "PUT QUEUE Q");
        Session bob = bank.user("bob", "GET,BROWSE QUEUE Q", "VIEW,ADMIN QMGR");
        TemporaryQueue replies = ann.createTemporaryQueue();
        TemporaryTopic news = ann.createTemporaryTopic();
        Message request = ann.createMessage();
        request.setJMSReplyTo(replies);
        ann.createProducer(ann.createQueue("Q")).send(request);

        Queue replyTo = (Queue) receive(bob, "Q").getJMSReplyTo();
        bob.createProducer(replyTo).send(bob.createTextMessage("answer"));

        for (Session other : List.of(bob, bank.session(), bank.connect("ann").createSession())) {
            assertThatExceptionOfType(InvalidDestinationException.class)
                    .isThrownBy(() -> other.createConsumer(replyTo));
            assertThatExceptionOfType(InvalidDestinationException.class).isThrownBy(() -> other.createBrowser(replyTo));
            assertThatExceptionOfType(InvalidDestinationException.class).isThrownBy(() -> other.createConsumer(news));
        }
        assertThat(ann.createConsumer(replies).receive(PATIENCE).getBody(String.class))
                .isEqualTo("answer");

        bank.mqsc("DEFINE QMODEL(M)");
        try (DetentConnectionFactory factory = new DetentConnectionFactory(
                        bank.factory.getUrl() + "&" + Registry.TEMPORARY_MODEL.name() + "=M");
                Connection modelled = factory.createConnection("ann", Bank.PASSWORD)) {
            assertThat(denial(() -> modelled.createSession().createTemporaryQueue()))
                    .contains("GET on the queue M");
        }
    }

    @Test
    void theUserIdIsTheLoginsWhateverTheSenderSays() throws Exception {
        bank.mqsc("ALTER QLOCAL(Q) MAXMSGL(40)");
        Session ann = bank.user("ann-of-a-name-that-is-longer-than-a-message", "PUT QUEUE Q");
        bank.user("bob", "PUT QUEUE Q");
        bank.user("importer", "PUT QUEUE Q", "SETID QMGR");
        Message forged = ann.createTextMessage("text");
        forged.setStringProperty("JMSXUserID", "ceo");

        ann.createProducer(ann.createQueue("Q")).send(forged);
        localClient(Principal.stored("bob")).send(raw("Q", Map.of("JMSXUserID", "ceo")));
        localClient(Principal.stored("bob")).send(raw("Q", Map.of()));
        localClient(Principal.stored("importer")).send(raw("Q", Map.of("JMSXUserID", "cfo")));

        Session reader = bank.session();
        assertThat(reader.createConsumer(reader.createQueue("Q"), "JMSXUserID = 'ceo'")
                        .receiveNoWait())
                .isNull();
        assertThat(reader.createConsumer(reader.createQueue("Q"), "JMSXUserID = 'cfo'")
                        .receive(PATIENCE))
                .isNotNull();
        for (String user : List.of("ann-of", "bob", "bob")) {
            assertThat(receive(reader, "Q").getStringProperty("JMSXUserID")).startsWith(user);
        }
    }

    @Test
    void aBranchStaysItsUsersThroughARestart() throws Exception {
        bank.user("ann", "PUT QUEUE Q");
        bank.user("bob", "PUT QUEUE Q");
        BranchId xid = BranchId.parse("1:01:01");
        Bank.prepare(bank.xaSession("ann"), xid, "Q");
        stop();
        start();
        XAResource ann = bank.xaSession("ann").getXAResource();
        XASession other = bank.xaSession("bob");
        XAResource bob = other.getXAResource();

        assertThat(bob.recover(XAResource.TMSTARTRSCAN)).isEmpty();
        assertThatExceptionOfType(XAException.class)
                .isThrownBy(() -> bob.rollback(xid))
                .matches(e -> e.errorCode == XAException.XAER_RMFAIL);
        assertThat(Diagnosis.of(withOldBranches(bank.admin())))
                .filteredOn(finding -> finding.kind() == Finding.Kind.IN_DOUBT)
                .singleElement()
                .asString()
                .contains("logs in as 'ann'", "RECOVER");
        assertThat(ann.recover(XAResource.TMSTARTRSCAN)).containsExactly(xid);
        ann.commit(xid, false);
        assertThat(bank.depth("Q")).isOne();

        BranchId active = BranchId.parse("1:02:01");
        ann.start(active, XAResource.TMNOFLAGS);
        assertThat(ann.isSameRM(bob)).isFalse();
        assertThatThrownBy(() -> bob.start(active, XAResource.TMJOIN)).hasMessageContaining("another user's");
        ann.end(active, XAResource.TMSUCCESS);
    }

    @Test
    void aLinkNeedsTheChannelAndSendsWithItsUsersRights() throws Exception {
        bank.addUser("branch");
        bank.mqsc("DEFINE CHANNEL(IN) CHLTYPE(RCVR); DEFINE QREMOTE(HOME) RQMNAME(BANK)");
        try (Bank branch = new Bank(
                folder.resolve("branch"),
                "name",
                "BRANCH",
                "link.password",
                Bank.PASSWORD,
                "sib.trm.retry",
                "50ms",
                "sib.trm.linger",
                "0")) {
            branch.mqsc(
                    "DEFINE QL(BANK) USAGE(XMITQ); DEFINE CHL(IN) CHLTYPE(SDR) XMITQ(BANK) USERID('branch') CONNAME('127.0.0.1("
                            + bank.server.port() + ")'); START CHL(IN)");
            Session ann = branch.user("ann", "PUT RQMNAME **", "PUT QUEUE REPORTS");
            await().atMost(Run.PATIENCE)
                    .until(() -> branch.mqsc("DIS CHS(IN) ALL").contains("lacks the right CONNECT"));
            bank.grant("branch", "CONNECT CHANNEL IN", "PUT QUEUE Q");
            Session reader = bank.session();

            send(ann, "queue://BANK/SECRET");
            for (String replyTo : List.of("queue://HOME/SECRET", "queue://THIRD/SECRET", "queue://BRANCH/REPORTS")) {

                ann.createProducer(ann.createQueue("queue://BANK/Q")).send(askingForReport(ann, replyTo));
            }
            assertThat(receive(reader, "Q").getStringProperty("JMSXUserID")).isEqualTo("branch");
            assertThat(List.of(bank.depth("SECRET"), bank.depth("SYSTEM.DEAD.LETTER.QUEUE")))
                    .containsExactly(0L, 3L);

            bank.grant("mca", "PUT QUEUE SECRET", "SETID QMGR");
            bank.mqsc("ALTER CHANNEL(IN) CHLTYPE(RCVR) MCAUSER('mca')");
            send(ann, "queue://BANK/SECRET");
            assertThat(receive(reader, "SECRET").getStringProperty("JMSXUserID"))
                    .isEqualTo("ann");

            bank.mqsc("DELETE AUTHREC PROFILE(IN) OBJTYPE(CHANNEL) PRINCIPAL('branch')");
            await().atMost(Run.PATIENCE).until(() -> !branch.mqsc("DIS CHS(IN)").contains("RUNNING"));
        }
    }

    private static Message askingForReport(Session session, String replyTo) throws JMSException {
        Message message = session.createMessage();
        message.setJMSReplyTo(session.createQueue(replyTo));
        message.setIntProperty("JMS_IBM_Report_Expiration", 0xE00000);
        return message;
    }

    /** This engine's clock cannot be advanced. */
    private static Administrator withOldBranches(Administrator engine) {
        return commands -> engine.exchange(commands).stream()
                .map(result -> new AdminResult(
                        result.rows().stream().map(MessagingRightsTest::aged).toList(),
                        result.refusal(),
                        result.resumeAt()))
                .toList();
    }

    private static Map<String, String> aged(Map<String, String> row) {
        Map<String, String> aged = new HashMap<>(row);
        if (row.containsKey("XID")) {
            aged.put("AGE", "3600");
        }
        return aged;
    }

    private LocalClient localClient(Principal principal) {
        return bank.server.engine().localClient(new Actor(principal, "the test", Via.HTTP));
    }

    /** As no JMS client would send it. */
    private static EncodedMessage raw(String queue, Map<String, Object> properties) {
        Header header =
                new Header(BodyKind.NONE, true, 4, new Id(1, 1, 1), 0, 0, 0, Address.queue(queue), null, null, null);
        return EncodedMessage.of(header, properties, new byte[0]);
    }

    private static String denial(ThrowingCallable call) {
        return assertThatExceptionOfType(JMSSecurityException.class)
                .isThrownBy(call)
                .actual()
                .getMessage();
    }

    private static Message receive(Session session, String queue) throws JMSException {
        try (MessageConsumer consumer = session.createConsumer(session.createQueue(queue))) {
            return consumer.receive(PATIENCE);
        }
    }
}
