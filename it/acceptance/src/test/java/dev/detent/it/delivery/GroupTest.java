package dev.detent.it.delivery;

import static dev.detent.it.delivery.Post.GROUP;
import static dev.detent.it.delivery.Post.QUEUE;
import static dev.detent.it.delivery.Post.count;
import static dev.detent.it.delivery.Post.message;
import static dev.detent.it.delivery.Post.next;
import static dev.detent.it.delivery.Post.patiently;
import static dev.detent.it.delivery.Post.send;
import static dev.detent.it.delivery.Post.take;
import static dev.detent.it.fixtures.Threads.inBackground;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupTest extends ServerFixture {
    private static final int GROUPS = 12;
    private static final int GROUP_SIZE = 25;

    private final Map<String, Session> holders = new ConcurrentHashMap<>();
    private final ConcurrentLinkedQueue<String> committed = new ConcurrentLinkedQueue<>();

    @Test
    void aGroupMovesOnlyWhenItsHolderLetsGoAndThenKeepsItsOrder() throws Exception {
        send(connection, "a:1", "a:2");
        Session holder = transacted();
        assertThat(take(holder.createConsumer(QUEUE), 1)).containsExactly("a:1");
        MessageConsumer other = transacted().createConsumer(QUEUE);

        send(connection, "a:3", "b:1");

        assertThat(take(other, 1)).containsExactly("b:1");
        assertThat(other.receiveNoWait()).isNull();
        holder.close();
        assertThat(take(other, 3)).containsExactly("a:1#2", "a:2", "a:3");
    }

    @Test
    void aConsumerWithAnotherSelectorDoesNotShareAGroup() throws Exception {
        send(connection, "a:1", "a:2");
        Session holder = transacted();
        take(holder.createConsumer(QUEUE), 1);
        MessageConsumer other = transacted().createConsumer(QUEUE, GROUP + " = 'a'");

        assertThat(other.receiveNoWait()).isNull();
        holder.commit();
        assertThat(take(other, 1)).containsExactly("a:2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"JMS_IBM_Last_Msg_In_Group", "JMSXGroupSeq"})
    void aGroupStaysWithItsConsumerUntilItsLastMessage(String mark) throws Exception {
        BlockingQueue<String> takers = new LinkedBlockingQueue<>();
        for (String name : List.of("one", "another")) {
            connect("").createSession().createConsumer(QUEUE).setMessageListener(message -> takers.add(name));
        }
        Session session = connection.createSession();
        MessageProducer producer = session.createProducer(QUEUE);
        Set<String> owners = new HashSet<>();

        for (int life = 0; life < 20 && owners.size() < 2; life++) {
            Set<String> ownersInThisLife = new HashSet<>();
            for (int number = 1; number <= 5; number++) {
                Message message = message(session, "a:" + number);
                boolean isLast = number == 5;
                message.setObjectProperty(mark, mark.equals("JMSXGroupSeq") ? (Object) (isLast ? -1 : number) : isLast);
                producer.send(message);
                ownersInThisLife.add(takers.poll(Run.PATIENCE.toSeconds(), TimeUnit.SECONDS));
                patiently().until(() -> count(data, QUEUE, "CURDEPTH") == 0);
            }
            assertThat(ownersInThisLife).hasSize(1);
            owners.addAll(ownersInThisLife);
        }

        assertThat(owners).containsExactlyInAnyOrder("one", "another");
    }

    @Test
    void whileOneGroupStallsAndConsumersComeAndGoTheOthersFlowInOrderWithOneHolderEach() throws Exception {
        send(connection, "stalled:0");
        Session stalled = transacted();
        next(stalled.createConsumer(QUEUE));
        send(connection, "stalled:1");
        send(
                connection,
                IntStream.range(0, GROUPS * GROUP_SIZE)
                        .mapToObj(i -> i % GROUPS + ":" + i / GROUPS)
                        .toArray(String[]::new));

        List<Future<Void>> churners = new ArrayList<>();
        for (int seed = 0; seed < 3; seed++) {
            Random random = new Random(seed);
            Connection own = connect("");
            churners.add(inBackground(() -> churn(own, random)));
        }
        for (Future<Void> churner : churners) {
            churner.get(Run.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        }

        for (int group = 0; group < GROUPS; group++) {
            String prefix = group + ":";
            assertThat(committed.stream().filter(text -> text.startsWith(prefix)))
                    .containsExactlyElementsOf(IntStream.range(0, GROUP_SIZE)
                            .mapToObj(i -> prefix + i)
                            .toList());
        }
        stalled.close();
        assertThat(take(transacted().createConsumer(QUEUE), 2)).containsExactly("stalled:0#2", "stalled:1");
    }

    /** Polls as Spring's uncached container does: a new session and consumer for each small batch. */
    private Void churn(Connection own, Random random) throws JMSException {
        while (committed.size() < GROUPS * GROUP_SIZE) {
            try (Session session = own.createSession(Session.SESSION_TRANSACTED)) {
                List<String> batch = hold(session, 1 + random.nextInt(5));
                holders.values().removeIf(session::equals);
                if (random.nextInt(8) > 0) {
                    committed.addAll(batch);
                    session.commit();
                }
            }
        }
        return null;
    }

    private List<String> hold(Session session, int most) throws JMSException {
        MessageConsumer consumer = session.createConsumer(QUEUE);
        List<String> batch = new ArrayList<>();
        for (Message message; batch.size() < most && (message = consumer.receive(20)) != null; ) {
            String group = message.getStringProperty(GROUP);
            assertThat(group).isNotEqualTo("stalled");
            assertThat(holders.computeIfAbsent(group, free -> session))
                    .as("the holder of %s", group)
                    .isSameAs(session);
            batch.add(message.getBody(String.class));
        }
        return batch;
    }
}
