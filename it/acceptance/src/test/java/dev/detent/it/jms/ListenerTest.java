package dev.detent.it.jms;

import static dev.detent.it.fixtures.Threads.inBackground;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.Session;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListenerTest extends JmsFixture {
    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final MessageListener recorder = listener(message -> heard.add(describe(message)));

    @Test
    void oneThreadServesASessionsConsumersInTurn() throws Exception {
        send(QUEUE, numbers(200));
        send(OTHER_QUEUE, "other");
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        MessageListener noting = message -> {
            threads.add(Thread.currentThread());
            recorder.onMessage(message);
        };
        Connection listening = unstarted();
        Session shared = listening.createSession();
        shared.createConsumer(QUEUE).setMessageListener(noting);
        shared.createConsumer(OTHER_QUEUE).setMessageListener(noting);

        listening.start();

        eventually(() -> heard.size() == 201);
        assertThat(heard.indexOf("other")).isLessThan(200);
        assertThat(threads).singleElement().matches(thread -> !thread.isDaemon());
        listening.stop();
        eventually(() -> threads.stream().noneMatch(Thread::isAlive));
    }

    @Test
    void aListenerHasTheClassLoaderOfTheThreadThatSetIt() throws Exception {
        ClassLoader loader = new ClassLoader() {};
        CompletableFuture<ClassLoader> seen = new CompletableFuture<>();
        Session listening = connection.createSession();
        listening.createConsumer(OTHER_QUEUE).setMessageListener(recorder);
        inBackground(() -> {
                    Thread.currentThread().setContextClassLoader(loader);
                    listening
                            .createConsumer(QUEUE)
                            .setMessageListener(message ->
                                    seen.complete(Thread.currentThread().getContextClassLoader()));
                    return null;
                })
                .get();

        send(QUEUE, "a");

        assertThat(seen.get()).isSameAs(loader);
    }

    @ParameterizedTest
    @ValueSource(ints = {Session.AUTO_ACKNOWLEDGE, Session.DUPS_OK_ACKNOWLEDGE, Session.CLIENT_ACKNOWLEDGE})
    void aListenerThatThrowsGetsTheMessageAgainUnlessItAcknowledgesForItself(int mode) throws Exception {
        send(QUEUE, "a", "b", "c");

        connection.createSession(mode).createConsumer(QUEUE).setMessageListener(message -> {
            recorder.onMessage(message);
            if (heard.size() == 2) {
                throw new AssertionError("expected by the test");
            }
        });

        eventually(() -> heard.contains("c"));
        assertThat(heard)
                .isEqualTo(mode == Session.CLIENT_ACKNOWLEDGE ? List.of("a", "b", "c") : List.of("a", "b", "b#2", "c"));
    }

    @Test
    void recoverInAnAutomaticListenerRepeatsItsMessage() throws Exception {
        send(QUEUE, "a", "b");

        session.createConsumer(QUEUE).setMessageListener(listener(message -> {
            recorder.onMessage(message);
            if (heard.size() == 1) {
                session.recover();
            }
        }));

        eventually(() -> heard.contains("b"));
        assertThat(heard).containsExactly("a", "a#2", "b");
    }

    @Test
    void aListenerMayCloseItsConsumerButNotItsSessionOrConnection() throws Exception {
        send(QUEUE, "a", "b");
        MessageConsumer consumer = session.createConsumer(QUEUE);

        consumer.setMessageListener(listener(message -> {
            try {
                assertThatThrownBy(session::close).isInstanceOf(IllegalStateException.class);
                assertThatThrownBy(connection::stop).isInstanceOf(IllegalStateException.class);
                assertThatThrownBy(connection::close).isInstanceOf(IllegalStateException.class);
                consumer.close();
            } finally {
                recorder.onMessage(message);
            }
        }));

        eventually(() -> !heard.isEmpty());
        session.close();
        assertThat(heard).containsExactly("a");
        assertThat(drain(elsewhere(QUEUE))).containsExactly("b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop", "connection", "session", "consumer"})
    void stoppingAndClosingWaitForAListenerThatCanStillSend(String ending) throws Exception {
        send(QUEUE, "a", "b");
        Semaphore proceed = new Semaphore(0);
        MessageConsumer consumer = session.createConsumer(QUEUE);
        consumer.setMessageListener(listener(message -> {
            proceed.acquire();
            send(OTHER_QUEUE, "reply");
            recorder.onMessage(message);
        }));
        eventually(proceed::hasQueuedThreads);
        AutoCloseable end = switch (ending) {
            case "stop" -> connection::stop;
            case "connection" -> connection;
            case "session" -> session;
            default -> consumer;
        };

        FutureTask<List<String>> heardByTheEnd = untilBlocked(() -> {
            end.close();
            return List.copyOf(heard);
        });
        proceed.release(2);

        assertThat(heardByTheEnd.get()).containsExactly("a");
        assertThat(drain(elsewhere(QUEUE))).containsExactly("b");
        assertThat(drain(elsewhere(OTHER_QUEUE))).containsExactly("reply");
    }

    @Test
    void aConsumerCanGoBackToReceiving() throws Exception {
        MessageConsumer consumer = connection.createSession().createConsumer(QUEUE);
        consumer.setMessageListener(recorder);
        assertThatThrownBy(consumer::receiveNoWait).isInstanceOf(IllegalStateException.class);
        send(QUEUE, "a");
        eventually(() -> heard.equals(List.of("a")));

        connection.stop();
        consumer.setMessageListener(null);
        connection.start();
        send(QUEUE, "b");

        assertThat(drain(consumer)).containsExactly("b");
    }

    private static <T> FutureTask<T> untilBlocked(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.start();
        eventually(() -> task.isDone() || waitsOnACondition(thread));
        return task;
    }

    private static boolean waitsOnACondition(Thread thread) {
        return LockSupport.getBlocker(thread) instanceof Condition;
    }
}
