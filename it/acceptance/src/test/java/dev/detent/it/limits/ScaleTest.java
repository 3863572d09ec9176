package dev.detent.it.limits;

import static dev.detent.it.limits.LimitedEngine.FULL;
import static dev.detent.it.limits.RawClient.SESSION;
import static jakarta.jms.JMSContext.AUTO_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.admin.Rows;
import dev.detent.it.fixtures.Run;
import dev.detent.it.jms.Xids;
import dev.detent.it.process.EngineProcess;
import dev.detent.jms.AdminClient;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackRuntimeException;
import jakarta.jms.XAJMSContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What an engine must bear in a heap of 256 MiB. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ScaleTest {
    private static final int CONNECTIONS = Math.min(10_000, LimitedEngine.MOST_SOCKETS);
    private static final int QUEUES = 100_000;
    private static final int BATCH = 1000;
    private static final int LARGE = 1 << 20;

    /** So many large messages are more than the heap, and than its direct memory. */
    private static final int PAST_THE_HEAP = FULL ? 1000 : 300;

    private static LimitedEngine engine;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        engine = new LimitedEngine(folder, "limits.connections=" + (CONNECTIONS + 1));
    }

    @AfterEach
    void closeClients() throws Exception {
        engine.closeClients();
        await().atMost(Run.PATIENCE).until(() -> engine.figure(Subject.ENGINE, "", "CONNECTIONS") == 2);
    }

    @AfterAll
    static void stop() throws Exception {
        engine.close();
    }

    @Test
    void tenThousandConnectionsEachGetAPublicationAndOneMoreIsRefused() throws Exception {
        List<RawClient> subscribers = new ArrayList<>();
        for (int i = 1; i < CONNECTIONS; i++) {
            subscribers.add(engine.connect().greet().consume(Address.topic("all")));
        }
        JMSContext last = engine.context(AUTO_ACKNOWLEDGE);

        assertThatThrownBy(() -> engine.factory().createConnection()).hasMessageContaining("limits.connections");

        engine.servesOthers();

        int bytes = FULL ? 40_000 : 4000;
        last.createProducer().send(last.createTopic("all"), new byte[bytes]);
        for (RawClient subscriber : subscribers) {
            assertThat(subscriber.await(Response.Deliver.class).parcel().message())
                    .hasSizeGreaterThan(bytes);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void connectionsLeaveTheStoreItsFileDescriptors(@TempDir Path folder) throws Exception {
        try (EngineProcess few = EngineProcess.startWithFiles(400, folder, "--set", "store.segment-size=64KiB");
                Connection first = few.connect()) {
            assertThatThrownBy(() -> {
                        for (int i = 0; i < 400; i++) {
                            engine.keep(new RawClient(few.port())).greet();
                        }
                    })
                    .hasMessageContaining("ulimit -n");
            for (int i = 0; i < 300; i++) {
                engine.keep(new RawClient(few.port()));
            }

            Session session = first.createSession();
            for (int i = 0; i < 20; i++) {
                session.createProducer(session.createQueue("segments"))
                        .send(session.createTextMessage("x".repeat(30_000)));
            }
            assertThat(few.run().err()).doesNotContain("Too many open files");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"QUEUE", "TOPIC"})
    void aConsumerThatNeverReadsHoldsUpNobodyAndLosesNothing(Address.Kind kind) throws Exception {
        JMSContext context = engine.context(AUTO_ACKNOWLEDGE);
        Destination destination =
                kind == Address.Kind.QUEUE ? context.createQueue("deaf") : context.createTopic("deaf");
        RawClient deaf = engine.connect().greet().consume(new Address(kind, "deaf"));

        send(context, destination, PAST_THE_HEAP, LARGE);
        engine.servesOthers();

        for (int i = 0; i < PAST_THE_HEAP; i++) {
            assertThat(deaf.await(Response.Deliver.class).parcel().message()).hasSizeGreaterThan(LARGE);
        }
        deaf.close();
        if (kind == Address.Kind.QUEUE) {
            engine.delete("deaf");
        }
    }

    @Test
    void consumersThatNeverReadAreClosedOnceOthersLackTheirBuffers() throws Exception {
        JMSContext context = engine.context(AUTO_ACKNOWLEDGE);
        for (int i = 0; i < (FULL ? 300 : 24); i++) {
            engine.connect().greet().consume(Address.topic("crowd"));
        }

        send(context, context.createTopic("crowd"), 12, LARGE);

        engine.servesOthers();
        await().atMost(Run.PATIENCE).until(() -> engine.log().contains("It read next to nothing"));
        engine.servesOthers();
    }

    @Test
    void largeFramesThatComeAtOnceTakeTurns() throws Exception {
        byte[] frame = RawClient.encode(List.of(
                new Request.Send(1, true, SESSION, RawClient.message(Address.topic("nobody"), Map.of(), LARGE))));
        int senders = Math.min(PAST_THE_HEAP, CONNECTIONS / 2);
        List<RawClient> clients = new ArrayList<>();
        for (int i = 0; i < senders; i++) {
            clients.add(engine.connect().greet());
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        engine.keep(threads::shutdownNow);

        // All have started before any may finish.
        int start = 20_000;
        for (RawClient client : clients) {
            client.write(Arrays.copyOf(frame, start));
        }
        byte[] rest = Arrays.copyOfRange(frame, start, frame.length);
        List<Future<?>> sends = new ArrayList<>();
        for (RawClient client : clients) {
            sends.add(threads.submit(() -> {
                client.write(rest);
                return client.await(Response.Done.class);
            }));
        }

        engine.servesOthers();
        for (Future<?> send : sends) {
            assertThat(send).succeedsWithin(Run.PATIENCE);
        }
    }

    @Test
    void aLocalTransactionMayBeLargerThanTheHeap() throws Exception {
        JMSContext context = engine.context(SESSION_TRANSACTED);
        Queue queue = context.createQueue("huge");
        int count = 100_000;
        int bytes = PAST_THE_HEAP * 10;

        send(context, queue, count, bytes);
        engine.servesOthers();
        context.commit();
        assertThat(engine.depthOf("huge")).isEqualTo(count);

        receive(context.createConsumer(queue), count);
        engine.servesOthers();
        context.commit();
        assertThat(engine.depthOf("huge")).isZero();

        send(context, queue, count + 1, 1);
        assertThatThrownBy(context::commit)
                .isInstanceOf(TransactionRolledBackRuntimeException.class)
                .hasMessageContaining("limits.transaction-sends");
        assertThat(engine.depthOf("huge")).isZero();
    }

    @Test
    void soMayAnXaBranchWhichOutlastsARestart() throws Exception {
        int count = FULL ? 100_000 : 3000;
        Xid sending = Xids.next();
        Xid receiving = Xids.next();

        XAJMSContext context = engine.keep(engine.factory().createXAContext());
        Queue queue = context.createQueue("branch");
        XAResource resource = context.getXAResource();
        resource.start(sending, XAResource.TMNOFLAGS);
        send(context, queue, count, PAST_THE_HEAP * 1_000_000 / count);
        resource.end(sending, XAResource.TMSUCCESS);
        resource.prepare(sending);
        engine.servesOthers();
        resource.commit(sending, false);

        resource.start(receiving, XAResource.TMNOFLAGS);
        receive(context.createConsumer(queue), count);
        resource.end(receiving, XAResource.TMSUCCESS);
        resource.prepare(receiving);
        engine.restart();

        assertThat(engine.depthOf("branch")).isEqualTo(count);
        engine.keep(engine.factory().createXAContext()).getXAResource().commit(receiving, false);
        assertThat(engine.depthOf("branch")).isZero();
    }

    @Test
    @Order(Integer.MAX_VALUE) // It leaves little memory for another.
    void aHundredThousandQueuesAreUsedListedDiagnosedAndRecovered() throws Exception {
        assertThat(engine.administerAll(IntStream.range(0, QUEUES)
                        .mapToObj(i -> new AdminCommand(Verb.DEFINE, Subject.QUEUE, "many." + i, Map.of()))
                        .toList()))
                .allMatch(result -> result.refusal() == null);
        RawClient sender = engine.connect().greet();
        for (int from = 0; from < QUEUES; from += BATCH) {
            sender.callAll(IntStream.range(from, from + BATCH)
                    .<Request>mapToObj(i -> new Request.Send(
                            sender.nextCall(),
                            true,
                            SESSION,
                            RawClient.message(Address.queue("many." + i), Map.of(), 100)))
                    .toList());
        }
        engine.servesOthers();

        assertThat(engine.get("/api/v1/findings")).contains("findings");
        assertThat(engine.get("/metrics")).contains("detent_memory_bytes");

        long checkpoints = engine.figure(Subject.USAGE, "", "CHECKPOINTS");
        JMSContext context = engine.context(AUTO_ACKNOWLEDGE);
        while (engine.figure(Subject.USAGE, "", "CHECKPOINTS") == checkpoints) {
            send(context, context.createQueue("filler"), 10, LARGE);
        }
        engine.restart();

        AtomicInteger messages = new AtomicInteger();
        try (AdminClient admin = engine.administrator()) {
            Rows.forEach(
                    admin.administrator(),
                    AdminCommand.display(Subject.QUEUE_STATUS, "many.*"),
                    row -> messages.addAndGet(Integer.parseInt(row.get("CURDEPTH"))));
        }
        assertThat(messages).hasValue(QUEUES);
        JMSContext reader = engine.context(AUTO_ACKNOWLEDGE);
        for (int i = 0; i < QUEUES; i += FULL ? 1 : BATCH) {
            try (JMSConsumer consumer = reader.createConsumer(reader.createQueue("many." + i))) {
                receive(consumer, 1);
            }
        }
        engine.servesOthers();
    }

    private static void send(JMSContext context, Destination to, int count, int bodyBytes) {
        JMSProducer producer = context.createProducer();
        byte[] body = new byte[bodyBytes];
        for (int i = 0; i < count; i++) {
            producer.send(to, body);
        }
    }

    private static void receive(JMSConsumer consumer, int count) {
        for (int i = 0; i < count; i++) {
            assertThat(consumer.receive(Run.PATIENCE.toMillis())).isNotNull();
        }
    }
}
