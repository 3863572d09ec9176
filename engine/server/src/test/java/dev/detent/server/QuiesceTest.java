package dev.detent.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Passwords;
import dev.detent.jms.AdminClient;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentQueue;
import dev.detent.runtime.Health;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.BranchId;
import dev.detent.wire.Login;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class QuiesceTest extends OperatedServers {
    private static final Queue IN = new DetentQueue("in");
    private static final Queue OUT = new DetentQueue("out");

    private Server server;

    @BeforeEach
    void startServer() throws IOException {
        server = startPlain("a");
    }

    @Test
    void newWorkIsRefusedUntilItIsUndone() throws Exception {
        JMSProducer producer =
                client(server, JMSContext.AUTO_ACKNOWLEDGE).createProducer().send(IN, "before");

        mqsc(server, "SUSPEND QMGR");

        await().atMost(PATIENCE).until(() -> server.engine().health() == Health.QUIESCING);
        assertThat(mqsc(server, "DISPLAY QMSTATUS")).contains("STATUS(QUIESCED)");
        assertThatThrownBy(() -> producer.send(IN, "during")).hasMessageContaining("quiescing");
        assertThatThrownBy(() -> new DetentConnectionFactory(server.url() + "?sib.trm.linger=0").createConnection())
                .hasMessageContaining("quiescing");

        mqsc(server, "RESUME QMGR");
        producer.send(IN, "after");
        assertThat(depth(server, "in")).isEqualTo(2);
        assertThat(client(server, JMSContext.AUTO_ACKNOWLEDGE)
                        .createConsumer(IN)
                        .receiveBody(String.class))
                .isEqualTo("before");
    }

    @Test
    void anOperatorWhoIsNoAdministratorCanStillConnectToUndoIt() throws Exception {
        server.engine()
                .administrator()
                .execute(new AdminCommand(
                        Verb.DEFINE, Subject.USER, "op", Map.of("HASH", Passwords.quickHashOf("word"))));
        mqsc(server, "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('op') AUTHADD(CTRL)", "SUSPEND QMGR");

        try (AdminClient operator = new AdminClient(server.url() + "?connect.timeout=60s", new Login("op", "word"))) {
            assertThatThrownBy(() -> operator.execute(AdminCommand.display(Subject.SUPPORT, "threads")))
                    .isInstanceOf(JMSSecurityException.class);
            operator.execute(new AdminCommand(Verb.RESUME, Subject.ENGINE, "", Map.of()));
        }

        assertThat(mqsc(server, "DISPLAY QMSTATUS")).contains("STATUS(RUNNING)");
    }

    @Test
    void aTransactionInFlightFinishesAndNoOtherBegins() throws Exception {
        JMSContext context = client(server, JMSContext.SESSION_TRANSACTED);
        JMSProducer producer = context.createProducer().send(IN, "1");

        mqsc(server, "SUSPEND QMGR");
        assertThat(pending()).containsExactly("TRANSACTION");
        assertThat(mqsc(server, "DISPLAY QMSTATUS")).contains("STATUS(QUIESCING)");
        producer.send(IN, "2");
        context.commit();

        assertThat(pending()).isEmpty();
        assertThatThrownBy(() -> {
                    producer.send(IN, "3");
                    context.commit();
                })
                .hasMessageContaining("quiescing");
        assertThat(depth(server, "in")).isEqualTo(2);
    }

    @Test
    void whoHasAMessageMayAnswerItAndGetsNoMore() throws Exception {
        client(server, JMSContext.AUTO_ACKNOWLEDGE)
                .createProducer()
                .send(IN, "1")
                .send(IN, "2")
                .send(IN, "3");
        JMSContext worker = client(server, JMSContext.SESSION_TRANSACTED);
        JMSConsumer consumer = worker.createConsumer(IN);
        consumer.receive();

        mqsc(server, "SUSPEND QMGR");
        assertThat(pending()).containsExactly("UNSETTLED");
        worker.createProducer().send(OUT, "reply");
        worker.commit();

        await().atMost(PATIENCE).until(() -> pending().isEmpty());
        assertThat(consumer.receiveNoWait()).isNull();
        assertThat(depth(server, "in")).isEqualTo(2);
        assertThat(depth(server, "out")).isEqualTo(1);

        mqsc(server, "RESUME QMGR");
        assertThat(consumer.receive().getJMSRedelivered()).isFalse();
    }

    @Test
    void anXaBranchIsWaitedForUntilItIsDecided() throws Exception {
        XAJMSContext context = keep(new DetentConnectionFactory(server.url()).createXAContext());
        XAResource resource = context.getXAResource();
        Xid xid = BranchId.parse("1:01:02");
        resource.start(xid, XAResource.TMNOFLAGS);
        context.createProducer().send(IN, "1");

        mqsc(server, "SUSPEND QMGR");
        context.createProducer().send(IN, "2");
        resource.end(xid, XAResource.TMSUCCESS);
        resource.prepare(xid);
        assertThat(pending()).containsExactly("XA_BRANCH");
        resource.commit(xid, false);

        assertThat(pending()).isEmpty();
        assertThat(depth(server, "in")).isEqualTo(2);
    }

    @Test
    void drainingWaitsForTheQueuesThatHaveConsumers() throws Exception {
        JMSContext context = client(server, JMSContext.AUTO_ACKNOWLEDGE);
        context.createProducer().send(IN, "1").send(IN, "2").send(OUT, "nobody's");
        JMSConsumer consumer = context.createConsumer(IN);

        mqsc(server, "SUSPEND QMGR MODE(DRAIN)");
        assertThat(pending()).isNotEmpty();
        assertThat(consumer.receiveBody(String.class)).isEqualTo("1");
        assertThat(consumer.receiveBody(String.class)).isEqualTo("2");

        await().atMost(PATIENCE).until(() -> pending().isEmpty());
        assertThat(depth(server, "out")).isEqualTo(1);
    }

    @Test
    void aForwarderWhoseSendsAreRefusedDeadLettersNothingUntilTheQuiesceIsUndone() throws Exception {
        mqsc(server, "DEFINE QLOCAL('in') BOTHRESH(1)");
        JMSProducer forwarder =
                client(server, JMSContext.AUTO_ACKNOWLEDGE).createProducer().send(IN, "good");
        JMSContext worker = client(server, JMSContext.SESSION_TRANSACTED);
        JMSConsumer consumer = worker.createConsumer(IN);
        mqsc(server, "SUSPEND QMGR MODE(DRAIN)");

        for (int attempt = 0; attempt < 3; attempt++) {
            assertThat(consumer.receiveBody(String.class, PATIENCE.toMillis())).isEqualTo("good");
            assertThatThrownBy(() -> forwarder.send(OUT, "good")).hasMessageContaining("quiescing");
            worker.rollback();
            assertThat(pending()).as("also while the message is put off").isNotEmpty();
        }

        mqsc(server, "RESUME QMGR");
        assertThat(consumer.receiveBody(String.class, PATIENCE.toMillis())).isEqualTo("good");
        worker.rollback();
        await().atMost(PATIENCE).until(() -> depth(server, "SYSTEM.DEAD.LETTER.QUEUE") == 1);
    }

    @Test
    void aSessionMayAnswerAMessageThatWasAcknowledgedOnReceipt() throws Exception {
        JMSContext worker = client(server, JMSContext.AUTO_ACKNOWLEDGE);
        JMSProducer producer = worker.createProducer().send(IN, "request");
        JMSConsumer consumer = worker.createConsumer(IN);
        mqsc(server, "SUSPEND QMGR MODE(DRAIN)");
        consumer.receive();
        await().atMost(PATIENCE).until(() -> depth(server, "in") == 0);

        producer.send(OUT, "reply");

        assertThat(depth(server, "out")).isEqualTo(1);
        assertThatThrownBy(() -> keep(worker.createContext(JMSContext.AUTO_ACKNOWLEDGE))
                        .createProducer()
                        .send(OUT, "new"))
                .hasMessageContaining("quiescing");
    }

    @Test
    void aPipeliningSenderLosesNoMessageThatItWasNotToldOf() throws Exception {
        JMSContext context = client(server, JMSContext.AUTO_ACKNOWLEDGE);
        List<Exception> unasked = new CopyOnWriteArrayList<>();
        context.setExceptionListener(unasked::add);
        JMSProducer producer = context.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        AtomicInteger sent = new AtomicInteger();
        CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> {
            for (; sent.get() < 5_000_000; sent.incrementAndGet()) {
                producer.send(IN, "x");
            }
        });
        await().atMost(PATIENCE).until(() -> sent.get() > 1000);

        mqsc(server, "SUSPEND QMGR");

        assertThat(sending)
                .failsWithin(PATIENCE)
                .withThrowableThat()
                .havingCause()
                .isInstanceOf(JMSRuntimeException.class)
                .withMessageContaining("quiescing");
        assertThat(depth(server, "in")).isEqualTo(sent.get());
        assertThat(unasked).isEmpty();
    }

    @Test
    void aLinkIsPausedAndDeadLettersNothing() throws Exception {
        Server sender = startPlain("b");
        link(sender, server);
        mqsc(server, "DEFINE QLOCAL('in')", "SUSPEND QMGR");

        client(sender, JMSContext.AUTO_ACKNOWLEDGE).createProducer().send(new DetentQueue("far"), "1");

        await().atMost(PATIENCE).until(() -> mqsc(server, "DISPLAY CHSTATUS(*)").contains("PAUSED"));
        assertThat(depth(server, "in")).isZero();
        mqsc(server, "RESUME QMGR");
        await().atMost(PATIENCE).until(() -> depth(server, "in") == 1);
    }

    @Test
    void onlyAQuiescingEngineOfItsOwnProcessIsStopped() throws Exception {
        CompletableFuture<Void> told = new CompletableFuture<>();
        AdminCommand stop = new AdminCommand(Verb.STOP, Subject.ENGINE, "", Map.of());
        assertThatThrownBy(() -> server.engine().administrator().execute(stop)).hasMessageContaining("application");

        server.engine().onStopCommand(() -> told.complete(null));
        assertThatThrownBy(() -> server.engine().administrator().execute(stop))
                .hasMessageContaining("Quiesce it first");

        mqsc(server, "SUSPEND QMGR", "STOP QMGR");
        assertThat(told).succeedsWithin(PATIENCE);
    }

    private List<String> pending() throws IOException {
        return server.engine().administrator().execute(AdminCommand.display(Subject.PENDING_WORK, "*")).stream()
                .map(row -> row.get("KIND"))
                .toList();
    }
}
