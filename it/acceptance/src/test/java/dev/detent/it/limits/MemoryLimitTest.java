package dev.detent.it.limits;

import static dev.detent.it.limits.LimitedEngine.FULL;
import static dev.detent.it.limits.RawClient.SESSION;
import static jakarta.jms.JMSContext.AUTO_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.it.jms.Xids;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.BranchId;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.Source;
import dev.detent.wire.XaStep;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Queue;
import jakarta.jms.ResourceAllocationRuntimeException;
import jakarta.jms.Topic;
import jakarta.jms.XAJMSContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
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
import org.junit.jupiter.api.io.TempDir;

/**
 * Each thing that takes memory is driven until it is refused. Others are served meanwhile, and all comes back after it.
 * Unless the run is a full one, the engine gets a small share of its heap.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MemoryLimitTest {
    private static final int BATCH = 500;

    /** What the neighbour and the system's queues take. */
    private static final long IDLE_BYTES = 256 << 10;

    private static LimitedEngine engine;

    private interface Step {
        void take(int number) throws Exception;
    }

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        engine = new LimitedEngine(
                folder,
                "memory.percent=" + (FULL ? 75 : 6),
                "reconnect.lease=" + (FULL ? "60s" : "2s"),
                "limits.xa-branches=1000000",
                "security.anonymous=true",
                "queues.auto-create=true");
    }

    @AfterEach
    void allComesBack() throws Exception {
        engine.closeClients();
        await().atMost(Run.PATIENCE)
                .untilAsserted(() -> assertThat(engine.memoryBytes()).isLessThan(IDLE_BYTES));
    }

    @AfterAll
    static void stop() throws Exception {
        engine.close();
    }

    @Test
    void aRunawayQueueIsRefusedAloneAndDrainsAfterARestart() throws Exception {
        JMSContext context = engine.context(SESSION_TRANSACTED);
        Queue queue = context.createQueue("runaway");
        long sent = fill(context, queue, "more messages on the queue runaway");

        JMSContext newcomer = engine.context(AUTO_ACKNOWLEDGE);
        Queue replies = newcomer.createTemporaryQueue();
        newcomer.createProducer().send(replies, "a reply");
        assertThat(newcomer.createConsumer(replies).receiveBodyNoWait(String.class))
                .isEqualTo("a reply");

        engine.restart();
        assertThat(engine.depthOf("runaway")).isEqualTo(sent);

        // It would take them all in one transaction, and commits only when it is told to.
        JMSContext drainer = engine.context(SESSION_TRANSACTED);
        JMSConsumer consumer = drainer.createConsumer(queue);
        int refusals = 0;
        for (long left = sent; left > 0; ) {
            try {
                assertThat(consumer.receive(Run.PATIENCE.toMillis())).isNotNull();
                left--;
            } catch (ResourceAllocationRuntimeException refusal) {
                assertThat(refusal).hasMessageContainingAll("commit or acknowledge", "memory.percent");
                if (refusals++ == 0) {
                    engine.servesOthers();
                }
                drainer.commit();
            }
        }
        drainer.commit();
        assertThat(refusals).isPositive();
        assertThat(engine.depthOf("runaway")).isZero();
    }

    @Test
    void stalledSubscribersStopOnlyTheirOwnTopic() throws Exception {
        JMSContext stalled = engine.context(AUTO_ACKNOWLEDGE);
        Topic topic = stalled.createTopic("stalled");
        for (int i = 0; i < 20; i++) {
            stalled.createConsumer(topic);
        }

        fill(engine.context(SESSION_TRANSACTED), topic, "to topic stalled");
    }

    @Test
    void scheduledMessagesOnATemporaryQueue() throws Exception {
        JMSContext context = engine.context(SESSION_TRANSACTED);
        Queue queue = context.createTemporaryQueue();
        JMSProducer producer =
                context.createProducer().setDeliveryDelay(3_600_000).setTimeToLive(7_200_000);

        untilRefused("more messages on the temporary queue", round -> commitBatch(context, producer, queue));
    }

    @Test
    void messageGroupsThatAreAllHeld() throws Exception {
        JMSContext context = engine.context(SESSION_TRANSACTED);
        JMSContext holder = engine.context(SESSION_TRANSACTED);
        Queue queue = context.createQueue("groups");
        JMSConsumer consumer = holder.createConsumer(queue);
        JMSProducer producer = context.createProducer();

        untilRefused("no room", round -> {
            for (int i = 0; i < BATCH; i++) {
                producer.setProperty("JMSXGroupID", round + "." + i).send(queue, "");
            }
            context.commit();
            for (int i = 0; i < BATCH; i++) {
                assertThat(consumer.receive(Run.PATIENCE.toMillis())).isNotNull();
            }
        });

        engine.closeClients();
        engine.delete("groups");
    }

    @Test
    void temporaryQueues() throws Exception {
        List<RawClient> owners = new ArrayList<>();
        untilRefused("another destination", round -> {
            if (round % 20 == 0) {
                owners.add(0, engine.connect().greet());
            }
            RawClient owner = owners.get(0);
            owner.callAll(batch(
                    round,
                    n -> new Request.CreateTemporary(
                            owner.nextCall(), new Address(Address.Kind.TEMPORARY_QUEUE, n + "x".repeat(500)), "")));
        });
    }

    @Test
    void consumersWithLongSelectors() throws Exception {
        RawClient client = engine.connect().greet();
        String choices = IntStream.range(0, 300).mapToObj(i -> "a=" + i).collect(Collectors.joining(" OR "));

        untilRefused(
                "another consumer on this connection",
                n -> client.callAll(List.of(new Request.OpenConsumer(
                        client.nextCall(),
                        SESSION,
                        n,
                        Source.of(Address.queue("selected"), choices + " OR a=-" + n, false)))));

        engine.closeClients();
        engine.delete("selected");
    }

    @Test
    void subscriptionsWithLongPatterns() throws Exception {
        RawClient client = engine.connect().greet();

        untilRefused(
                "no room for another",
                n -> client.callAll(List.of(new Request.OpenConsumer(
                        client.nextCall(), SESSION, n, Source.of(Address.topic(n + "/+".repeat(400)), null, false)))));
    }

    @Test
    void sessions() throws Exception {
        untilRefused("another session on this connection", round -> {
            RawClient client = engine.connect().greet();
            List<Request> opens = new ArrayList<>(IntStream.range(2, 1000)
                    .<Request>mapToObj(n -> new Request.OpenSession(n, true))
                    .toList());
            opens.add(new Request.Commit(client.nextCall(), SESSION, List.of()));
            client.callAll(opens);
        });
    }

    @Test
    void openTransactions() throws Exception {
        JMSContext first = engine.context(SESSION_TRANSACTED);
        Queue queue = first.createQueue("open");

        untilRefused("no room for more", round -> {
            JMSContext context = engine.keep(first.createContext(SESSION_TRANSACTED));
            JMSProducer producer = context.createProducer();
            for (int i = 0; i < 10 * BATCH; i++) {
                producer.send(queue, "");
            }
            // A send to a new destination waits for its answer, and so shows whether those before it found room.
            producer.send(context.createTemporaryQueue(), "");
            if (engine.figure(Subject.QUEUE_STATUS, "open", "UNCOM") < (round + 1L) * 10 * BATCH) {
                context.commit();
            }
        });
    }

    @Test
    void preparedBranchesOutlastARestart() throws Exception {
        RawClient client = engine.connect().greet();
        untilRefused("no room for", round -> {
            List<Request> steps = new ArrayList<>();
            for (int i = 0; i < BATCH; i++) {
                BranchId branch = BranchId.of(Xids.next());
                byte[] message = RawClient.message(Address.queue("prepared"), Map.of(), 1);
                steps.add(new Request.Xa(client.nextCall(), XaStep.START, branch, SESSION, 0, List.of()));
                steps.add(new Request.Send(client.nextCall(), true, SESSION, message));
                steps.add(new Request.Xa(client.nextCall(), XaStep.END, branch, SESSION, 0, List.of()));
                steps.add(new Request.Xa(client.nextCall(), XaStep.PREPARE, branch, SESSION, 0, List.of()));
            }
            client.callAll(steps);
        });

        engine.restart();

        XAJMSContext recovery = engine.keep(engine.factory().createXAContext());
        Xid[] prepared = recovery.getXAResource().recover(XAResource.TMSTARTRSCAN);
        assertThat(prepared).hasSizeGreaterThan(BATCH);
        assertThat(engine.get("/api/v1/findings")).contains("findings");
        engine.administerAll(List.of(prepared).stream()
                .map(BranchId::of)
                .flatMap(id -> List.of(Verb.ROLLBACK, Verb.FORGET).stream()
                        .map(verb -> new AdminCommand(verb, Subject.BRANCH, id.toString(), Map.of())))
                .toList());
        engine.delete("prepared");
    }

    @Test
    void connectionsAndThoseThatNeverGreet() throws Exception {
        Source costly = Source.of(Address.topic("ballast"), "a IN (" + "'a',".repeat(FULL ? 40 : 5) + "'a')", false);
        untilRefused("no room for another", n -> {
            RawClient client = engine.connect().greet();
            client.callAll(List.of(new Request.OpenConsumer(client.nextCall(), SESSION, 0, costly)));
        });
        for (int i = 0; i < Math.min(FULL ? 9000 : 500, LimitedEngine.MOST_SOCKETS / 2); i++) {
            engine.connect();
        }

        assertThat(engine.memoryBytes()).isLessThan(engine.figure(Subject.USAGE, "", "MEMORYLIMIT") * 33 / 32);
    }

    @Test
    void clientsThatDiedAreForgottenBeforeTheyCrowdOutOthers() throws Exception {
        long limit = engine.figure(Subject.USAGE, "", "MEMORYLIMIT");
        for (int i = 0; i < limit / 1400 / 2; i++) {
            try (RawClient client = engine.connect()) {
                client.write(RawClient.hello(UUID.randomUUID()));
                client.await(Response.Welcome.class);
            }
        }

        await().atMost(Run.PATIENCE).until(() -> engine.memoryBytes() < limit / 3);
        engine.servesOthers();
    }

    @Test
    @Order(Integer.MAX_VALUE) // A user secures the engine.
    void usersAndQueuesTogetherWithMessagesReopen() throws Exception {
        JMSContext context = engine.context(SESSION_TRANSACTED);
        fill(context, context.createQueue("first"), "more messages");
        String groups = IntStream.range(0, 100).mapToObj(i -> "group" + i).collect(Collectors.joining(","));
        List<AdminCommand> undoing = new ArrayList<>();
        untilRefused("no room for", n -> {
            for (AdminCommand define : List.of(
                    new AdminCommand(
                            Verb.DEFINE, Subject.USER, "u" + n, Map.of("HASH", PasswordHash.DECOY, "GROUPS", groups)),
                    new AdminCommand(Verb.DEFINE, Subject.QUEUE, n + "q".repeat(1000), Map.of()))) {
                engine.administerAll(List.of(define)).forEach(AdminResult::rowsOrThrow);
                undoing.add(new AdminCommand(Verb.DELETE, define.subject(), define.name(), Map.of()));
            }
        });

        engine.restart();

        assertThat(engine.administerAll(undoing)).allMatch(result -> result.refusal() == null);
        engine.delete("first");
    }

    /** Returns how many messages were taken. */
    private static long fill(JMSContext context, Destination destination, String words) throws Exception {
        JMSProducer producer = context.createProducer();
        long[] sent = {0};
        untilRefused(words, round -> {
            commitBatch(context, producer, destination);
            sent[0] += BATCH;
        });
        context.rollback();
        return sent[0];
    }

    private static void commitBatch(JMSContext context, JMSProducer producer, Destination destination) {
        for (int i = 0; i < BATCH; i++) {
            producer.send(destination, "");
        }
        context.commit();
    }

    private static List<Request> batch(int round, IntFunction<Request> request) {
        return IntStream.range(round * BATCH, (round + 1) * BATCH)
                .mapToObj(request)
                .toList();
    }

    private static void untilRefused(String words, Step step) throws Exception {
        assertThatThrownBy(() -> {
                    for (int number = 0; number < 100_000; number++) {
                        step.take(number);
                    }
                })
                .hasMessageContainingAll(words, "memory.percent");
        engine.servesOthers();
    }
}
