package dev.detent.it.jms;

import static dev.detent.it.fixtures.Threads.inBackground;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.MessageProducer;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionConsumerTest extends JmsFixture {
    private final Pool pool = new Pool();
    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final MessageListener noting = listener(message -> heard.add(describe(message)));

    @ParameterizedTest
    @ValueSource(strings = {"queue", "topic", "durable", "shared", "shared durable"})
    void eachFormDeliversEveryMessageOnceThroughSessionsThatRunTogether(String form) throws Exception {
        Connection server = connect("server");
        CountDownLatch together = new CountDownLatch(3);
        for (int i = 0; i < 3; i++) {
            pool.add(server.createSession(), listener(message -> {
                together.countDown();
                together.await();
                noting.onMessage(message);
            }));
        }
        ConnectionConsumer consumer = switch (form) {
            case "queue" -> server.createConnectionConsumer(QUEUE, null, pool, 1);
            case "topic" -> server.createConnectionConsumer(TOPIC, null, pool, 1);
            case "durable" -> server.createDurableConnectionConsumer(TOPIC, "audit", null, pool, 1);
            case "shared" -> server.createSharedConnectionConsumer(TOPIC, "audit", null, pool, 1);
            default -> server.createSharedDurableConnectionConsumer(TOPIC, "audit", null, pool, 1);
        };

        send(form.equals("queue") ? QUEUE : TOPIC, numbers(100));

        eventually(() -> heard.size() >= 100);
        assertThat(consumer.getServerSessionPool()).isSameAs(pool);
        consumer.close();
        assertThat(heard).containsExactlyInAnyOrder(numbers(100));
        assertThat(pool.loans).hasValue(100);
        assertThat(drain(session.createConsumer(QUEUE))).isEmpty();
    }

    @Test
    void aRunTakesAtMostMaxMessages() throws Exception {
        send(QUEUE, numbers(7));
        Session pooled = connection.createSession();
        pool.add(pooled, noting, () -> {
            pooled.run();
            return heard.add("end");
        });

        connection.createConnectionConsumer(QUEUE, null, pool, 3);

        eventually(() -> heard.size() >= 10);
        assertThat(heard).containsExactly("0", "1", "2", "end", "3", "4", "5", "end", "6", "end");
    }

    @Test
    void aMessageBelongsToTheTransactionOfTheSessionThatRanIt() throws Exception {
        send(QUEUE, "a", "b");
        Session pooled = connection.createSession(Session.SESSION_TRANSACTED);
        pool.add(pooled, forwarding(pooled), () -> {
            pooled.run();
            if (heard.size() == 1) {
                pooled.rollback();
            } else {
                pooled.commit();
            }
            return null;
        });

        ConnectionConsumer consumer = connection.createConnectionConsumer(QUEUE, null, pool, 1);

        assertThat(take(elsewhere(OTHER_QUEUE), 2)).containsExactly("a#2", "b");
        consumer.close();
        assertThat(drain(elsewhere(QUEUE))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMessageBelongsToTheBranchOfTheSessionThatRanIt(boolean enlistedByTheListener) throws Exception {
        send(QUEUE, "a", "b");
        try (XAConnection server = factory.createXAConnection()) {
            XASession pooled = server.createXASession();
            MessageListener forwarding = forwarding(pooled);
            if (enlistedByTheListener) {
                pool.add(pooled, listener(message -> inBranch(pooled, () -> forwarding.onMessage(message))));
            } else {
                pool.add(pooled, forwarding, () -> inBranch(pooled, pooled));
            }
            server.createConnectionConsumer(QUEUE, null, pool, 1);
            server.start();

            assertThat(take(elsewhere(OTHER_QUEUE), 2)).containsExactly("a#2", "b");
        }
        assertThat(drain(elsewhere(QUEUE))).isEmpty();
    }

    @Test
    void aListenerThatThrowsGetsTheMessageAgain() throws Exception {
        send(QUEUE, "a", "b");
        pool.add(connection.createSession(), message -> {
            noting.onMessage(message);
            if (heard.size() == 1) {
                throw new IllegalArgumentException("expected by the test");
            }
        });

        connection.createConnectionConsumer(QUEUE, null, pool, 1);

        eventually(() -> heard.size() >= 3);
        assertThat(heard).containsExactly("a", "a#2", "b");
    }

    @Test
    void aGroupKeepsItsOrderAcrossSessions() throws Exception {
        MessageProducer producer = session.createProducer(QUEUE);
        for (String text : numbers(100)) {
            Message message = session.createTextMessage(text);
            message.setStringProperty("JMSXGroupID", "g");
            producer.send(message);
        }
        for (int i = 0; i < 3; i++) {
            pool.add(connection.createSession(), noting);
        }

        connection.createConnectionConsumer(QUEUE, "JMSXGroupID = 'g'", pool, 4);

        eventually(() -> heard.size() >= 100);
        assertThat(heard).containsExactly(numbers(100));
    }

    @Test
    void itTakesUpAnExistingDurableSubscriptionAndLetsItBeRemoved() throws Exception {
        Connection server = connect("server");
        Session plain = server.createSession();
        plain.createDurableSubscriber(TOPIC, "audit").close();
        send(TOPIC, numbers(10));
        pool.add(server.createSession(), noting);
        pool.add(server.createSession(), noting);

        ConnectionConsumer consumer = server.createDurableConnectionConsumer(TOPIC, "audit", null, pool, 4);

        eventually(() -> heard.size() >= 10);
        consumer.close();
        plain.unsubscribe("audit");
        assertThat(heard).containsExactlyInAnyOrder(numbers(10));
        assertThatThrownBy(consumer::getServerSessionPool).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void whileThePoolIsEmptyTheMessageIsFreeForOthers() throws Exception {
        ConnectionConsumer consumer = connection.createConnectionConsumer(QUEUE, null, pool, 1);
        send(QUEUE, "a");
        eventually(() -> pool.loans.get() == 1);

        assertThat(take(elsewhere(QUEUE), 1)).containsExactly("a");

        consumer.close();
        send(QUEUE, "b");
        CountDownLatch ran = new CountDownLatch(1);
        Session late = connection.createSession();
        pool.add(late, noting, () -> {
            late.run();
            ran.countDown();
            return null;
        });
        ran.await();
        assertThat(heard).isEmpty();
    }

    @Test
    void aFailingPoolIsReportedAndAskedAgain() throws Exception {
        CompletableFuture<JMSException> problem = new CompletableFuture<>();
        connection.setExceptionListener(problem::complete);
        pool.add(connection.createSession(), noting);
        AtomicBoolean failed = new AtomicBoolean();
        ServerSessionPool failingOnce = () -> {
            if (!failed.getAndSet(true)) {
                throw new JMSException("no threads");
            }
            return pool.getServerSession();
        };
        connection.createConnectionConsumer(QUEUE, null, failingOnce, 1);

        send(QUEUE, "a");

        assertThat(problem.get()).hasMessageContaining("no threads");
        eventually(() -> !heard.isEmpty());
        assertThat(heard).containsExactly("a");
    }

    @Test
    void aSessionsListenerMayNotCloseItOrItsConnection() throws Exception {
        Session pooled = connection.createSession();
        pool.add(pooled, listener(message -> {
            assertThatThrownBy(pooled::close).isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(connection::close).isInstanceOf(IllegalStateException.class);
            noting.onMessage(message);
        }));
        connection.createConnectionConsumer(QUEUE, null, pool, 1);

        send(QUEUE, "a");

        eventually(() -> heard.contains("a"));
    }

    @Test
    void badArgumentsAreRefusedAtOnce() {
        assertThatThrownBy(() -> connection.createConnectionConsumer(QUEUE, "a =", pool, 1))
                .isInstanceOf(InvalidSelectorException.class);
        assertThatThrownBy(() -> connection.createConnectionConsumer(QUEUE, null, pool, 0))
                .hasMessageContaining("maxMessages");
        assertThatThrownBy(() -> connection.createDurableConnectionConsumer(TOPIC, "audit", null, pool, 1))
                .hasMessageContaining("client ID");
    }

    private MessageListener forwarding(Session through) {
        return listener(message -> {
            noting.onMessage(message);
            send(through, OTHER_QUEUE, describe(message));
        });
    }

    /** Rolls back the branch of the first message, and commits the others. */
    private Xid inBranch(XASession pooled, Runnable work) throws Exception {
        Xid xid = Xids.next();
        XAResource resource = pooled.getXAResource();
        resource.start(xid, XAResource.TMNOFLAGS);
        work.run();
        resource.end(xid, XAResource.TMSUCCESS);
        if (heard.size() == 1) {
            resource.rollback(xid);
        } else {
            resource.commit(xid, true);
        }
        return xid;
    }

    /** Runs each session on a new thread, and takes it back afterwards. */
    private static final class Pool implements ServerSessionPool {
        final AtomicInteger loans = new AtomicInteger();
        private final BlockingQueue<ServerSession> free = new LinkedBlockingQueue<>();

        void add(Session session, MessageListener listener) throws JMSException {
            add(session, listener, () -> {
                session.run();
                return null;
            });
        }

        void add(Session session, MessageListener listener, Callable<?> work) throws JMSException {
            session.setMessageListener(listener);
            free.add(new ServerSession() {
                @Override
                public Session getSession() {
                    return session;
                }

                @Override
                public void start() {
                    Future<Boolean> unused = inBackground(() -> {
                        work.call();
                        return free.add(this);
                    });
                }
            });
        }

        @Override
        public ServerSession getServerSession() throws JMSException {
            loans.incrementAndGet();
            try {
                return free.take();
            } catch (InterruptedException e) {
                throw new JMSException("interrupted");
            }
        }
    }
}
