package dev.detent.it.failover;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.detent.it.fixtures.Run;
import dev.detent.it.history.Branches;
import dev.detent.it.history.Ledger;
import dev.detent.it.history.Workload;
import dev.detent.it.recovery.Observer;
import dev.detent.jms.DetentConnectionFactory;
import dev.detent.jms.destination.DetentQueue;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Every kind of application at once, each on a connection of its own. None may meet an error that it cannot retry. */
final class Load implements AutoCloseable {
    private static final int MAX_UNITS_AWAITED = 20;

    private interface Job {
        void run(Workload workload, Connection connection, Random random) throws JMSException;
    }

    private final String url;
    private final Ledger ledger;
    private final Random random;
    private final Map<String, Workload> applications = new LinkedHashMap<>();
    private final List<Future<?>> running = new ArrayList<>();
    private final Deque<AutoCloseable> open = new ArrayDeque<>();
    private volatile boolean closing;

    Load(String url, Ledger ledger, Random random) {
        this.url = url;
        this.ledger = ledger;
        this.random = random;
    }

    void start() throws Exception {
        try (Connection connection = subscribersConnection()) {
            Workload.subscriber(connection.createSession());
        }
        launch("subscriber", subscribersConnection(), Workload::subscribe);
        launch("publisher", connect(), Workload::publish);
        launch("sender", connect(), Workload::sendOneByOne);
        launch("transacted sender", connect(), Workload::sendInTransactions);
        launch("sender of short lives", connect(), Workload::sendShortLived);
        launch("automatic receiver", connect(), Workload::receiveAutomatically);
        launch("acknowledging receiver", connect(), Workload::receiveAndAcknowledge);
        launch("transacted forwarder", connect(), Workload::forwardInTransactions);
        launch("XA forwarder", connect(), Branches::forward);
        open.push(new Bean(url, application("bean"), new Random(random.nextLong())));
    }

    int size() {
        return applications.size();
    }

    /** Waits until every application has completed some more work. */
    void awaitProgress() throws Exception {
        int more = 1 + random.nextInt(MAX_UNITS_AWAITED);
        Map<String, Integer> goals = new LinkedHashMap<>();
        applications.forEach((name, application) -> goals.put(name, application.completed() + more));
        await().atMost(Run.PATIENCE)
                .pollInterval(Duration.ofMillis(10))
                .pollInSameThread()
                .failFast(this::rethrowAnyFailure)
                .untilAsserted(() -> {
                    goals.entrySet()
                            .removeIf(goal -> applications.get(goal.getKey()).completed() >= goal.getValue());
                    assertThat(goals.keySet())
                            .as("applications that stand still")
                            .isEmpty();
                });
    }

    /** Ends the applications, and takes all that they left from the group of the member with this data folder. */
    void drain(Path data) throws Exception {
        close();
        for (Future<?> application : running) {
            application.get(Run.PATIENCE.toSeconds(), SECONDS);
        }
        try (XAConnection recovery = connect()) {
            assertThat(Branches.recover(recovery)).as("prepared branches").isPositive();
        }

        await("the queues to be empty")
                .atMost(Run.PATIENCE)
                .ignoreExceptionsMatching(Group::isOutage)
                .untilAsserted(() -> takeAll(data));
    }

    @Override
    public void close() throws Exception {
        closing = true;
        while (!open.isEmpty()) {
            open.pop().close();
        }
    }

    private void takeAll(Path data) throws Exception {
        try (Connection connection = subscribersConnection();
                Observer observer = new Observer(data)) {
            Workload workload = new Workload(ledger);
            workload.drain(connection, data, Workload.BUSY, Workload.PARKED);
            workload.drainSubscription(connection, observer);
            assertThat(observer.depth(new DetentQueue(Workload.FLEETING)))
                    .as("short lives")
                    .isZero();
        }
    }

    private void rethrowAnyFailure() throws Exception {
        for (Future<?> application : running) {
            if (application.isDone()) {
                application.get();
            }
        }
    }

    private void launch(String name, Connection connection, Job job) throws JMSException {
        open.push(connection);
        connection.start();
        Workload workload = application(name);
        Random own = new Random(random.nextLong());
        running.add(inThread(name, () -> {
            try {
                job.run(workload, connection, own);
            } catch (JMSException e) {
                if (!closing) {
                    throw new IllegalStateException("The " + name + " failed", e);
                }
            }
            return null;
        }));
    }

    private Workload application(String name) {
        return applications.computeIfAbsent(name, any -> new Workload(ledger));
    }

    private static Future<Void> inThread(String name, Callable<Void> work) {
        FutureTask<Void> task = new FutureTask<>(work);
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    private XAConnection connect() throws JMSException {
        return new DetentConnectionFactory(url).createXAConnection();
    }

    private Connection subscribersConnection() throws JMSException {
        return new DetentConnectionFactory(url + "&client-id=subscriber").createConnection();
    }
}
