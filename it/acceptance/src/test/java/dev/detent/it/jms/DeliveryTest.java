package dev.detent.it.jms;

import static dev.detent.it.fixtures.Threads.inBackground;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Prefetch must not show: no consumer starves, no queue looks empty, and no message is lost or repeated. */
class DeliveryTest extends JmsFixture {
    @ParameterizedTest
    @ValueSource(ints = {0, 50})
    void aLateConsumerGetsTheBacklogOfABusyOne(int quickJobs) throws Exception {
        send(QUEUE, numbers(100));
        Semaphore jobs = new Semaphore(quickJobs);
        elsewhere(QUEUE).setMessageListener(message -> jobs.acquireUninterruptibly());
        eventually(jobs::hasQueuedThreads);

        try {
            assertThat(take(elsewhere(QUEUE), 99 - quickJobs))
                    .containsExactlyInAnyOrderElementsOf(List.of(numbers(100)).subList(quickJobs + 1, 100));
        } finally {
            jobs.release(100);
        }
    }

    @Test
    void aPausedReceiverGivesBackWhatItFetchedAhead() throws Exception {
        send(QUEUE, numbers(100));
        take(elsewhere(QUEUE), 50);

        assertThat(take(elsewhere(QUEUE), 50))
                .containsExactlyInAnyOrderElementsOf(List.of(numbers(100)).subList(50, 100));
    }

    @Test
    void consumersOfOneConnectionDoNotHideMessagesFromEachOther() throws Exception {
        send(QUEUE, numbers(100));
        MessageConsumer first = session.createConsumer(QUEUE);
        MessageConsumer second = connection.createSession().createConsumer(QUEUE);
        take(first, 50);

        assertThat(drain(second))
                .containsExactlyInAnyOrderElementsOf(List.of(numbers(100)).subList(50, 100));
    }

    @Test
    void receiveNoWaitNeverMissesACommittedMessage() throws Exception {
        Session sender = connect(null).createSession(Session.SESSION_TRANSACTED);
        for (String text : numbers(10_000)) {
            send(sender, QUEUE, text);
            sender.commit();
            try (MessageConsumer consumer = session.createConsumer(QUEUE)) {
                Message message = consumer.receiveNoWait();

                assertThat(message).as("round %s", text).isNotNull();
                assertThat(describe(message)).isEqualTo(text);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {Session.AUTO_ACKNOWLEDGE, Session.DUPS_OK_ACKNOWLEDGE})
    void aStreamKeepsItsOrderThroughStopsAndStarts(int mode) throws Exception {
        Queue<String> heard = new ConcurrentLinkedQueue<>();
        Connection listening = connect(null);
        listening.createSession(mode).createConsumer(QUEUE).setMessageListener(listener(m -> heard.add(describe(m))));
        MessageProducer producer = session.createProducer(QUEUE);
        String[] texts = numbers(30_000);

        for (String text : texts) {
            producer.send(session.createTextMessage(text), DeliveryMode.NON_PERSISTENT, 4, 0);
            if (text.endsWith("000")) {
                listening.stop();
                listening.start();
            }
        }

        eventually(() -> heard.size() >= texts.length);
        assertThat(List.copyOf(heard)).isEqualTo(List.of(texts));
    }

    @Test
    void manyThreadsOnOneConnectionGetEachMessageOnce() throws Exception {
        Queue<String> heard = new ConcurrentLinkedQueue<>();
        List<Future<?>> workers = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            String[] texts = prefixed(i + ":", 500);
            expected.addAll(List.of(texts));
            workers.add(inBackground(() -> {
                send(connection.createSession(), QUEUE, texts);
                return null;
            }));
            connection.createSession().createConsumer(QUEUE).setMessageListener(listener(m -> heard.add(describe(m))));
            workers.add(inBackground(() -> pollUntil(2000, heard)));
        }

        for (Future<?> worker : workers) {
            worker.get();
        }

        assertThat(heard.stream().sorted().toList())
                .isEqualTo(expected.stream().sorted().toList());
    }

    private Void pollUntil(int total, Queue<String> heard) throws JMSException {
        Session polling = connection.createSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = polling.createConsumer(QUEUE);
        for (int round = 0; heard.size() < total; round++) {
            Message message = round % 2 == 0 ? consumer.receiveNoWait() : consumer.receive(5);
            if (message != null) {
                polling.commit();
                heard.add(describe(message));
            }
        }
        return null;
    }

    private static String[] prefixed(String prefix, int count) {
        return Arrays.stream(numbers(count)).map(prefix::concat).toArray(String[]::new);
    }
}
