package dev.detent.bench.client;

import dev.detent.bench.process.Waits;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** One timed run of a workload: its connections, its threads and the first failure in any of them. */
public final class Round {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Also the precision of the clock's stop, which spares the consumers a look at the clock for each message. */
    private static final Duration PAUSE = Duration.ofMillis(1);

    private static final long LEFTOVER_WAIT_MILLIS = 250;

    private final ConnectionFactory factory;
    private final ConnectionFactory consumersFactory;
    private final Duration length;
    private final List<Connection> connections = new ArrayList<>();
    private final CompletableFuture<Exception> failure = new CompletableFuture<>();
    private final CompletableFuture<Boolean> cutShort = new CompletableFuture<>();
    private volatile boolean over;

    public Round(ConnectionFactory factory, Duration length) {
        this(factory, factory, length);
    }

    Round(ConnectionFactory factory, ConnectionFactory consumersFactory, Duration length) {
        this.factory = factory;
        this.consumersFactory = consumersFactory;
        this.length = length;
    }

    ConnectionFactory factory() {
        return factory;
    }

    /** A connection, not yet started, that lasts until {@link #disconnect}. */
    Connection connect() throws JMSException {
        return kept(factory.createConnection());
    }

    /** The same to the far end, where the brokers are linked. */
    Connection connectConsumer() throws JMSException {
        return kept(consumersFactory.createConnection());
    }

    XAConnection connectXa() throws JMSException {
        return kept(((XAConnectionFactory) factory).createXAConnection());
    }

    private <C extends Connection> C kept(C connection) throws JMSException {
        connection.setExceptionListener(this::fail);
        connections.add(connection);
        return connection;
    }

    public void disconnect() throws JMSException {
        for (Connection connection : connections) {
            connection.close();
        }
        connections.clear();
        requireNoFailure();
    }

    /** Catches a lost acknowledgement, whose message comes back only once its consumer has gone. */
    void requireNothingLeft(Route route) throws JMSException {
        Connection connection = connectConsumer();
        Session session = connection.createSession(Session.AUTO_ACKNOWLEDGE);
        connection.start();
        if (session.createConsumer(route.source(session)).receive(LEFTOVER_WAIT_MILLIS) != null) {
            throw new IllegalStateException("a message was still there after all had been consumed");
        }
    }

    boolean isOver() {
        return over;
    }

    void endNow() {
        cutShort.complete(true);
    }

    void fail(Exception cause) {
        failure.complete(cause);
    }

    /** Gives each worker a thread, declares the round over after its length, and returns the workers' results. */
    <T> List<T> run(List<Callable<T>> workers) throws InterruptedException, ExecutionException, TimeoutException {
        List<FutureTask<T>> tasks = workers.stream().map(this::start).toList();
        CompletableFuture.anyOf(failure, cutShort)
                .completeOnTimeout(null, length.toNanos(), TimeUnit.NANOSECONDS)
                .get();
        over = true;
        await("the last send", () -> tasks.stream().allMatch(FutureTask::isDone));
        return resultsOf(tasks);
    }

    /** The same for workers that end by themselves. */
    <T> List<T> runToTheEnd(List<Callable<T>> workers) throws InterruptedException, ExecutionException {
        return resultsOf(workers.stream().map(this::start).toList());
    }

    private static <T> List<T> resultsOf(List<FutureTask<T>> tasks) throws InterruptedException, ExecutionException {
        List<T> results = new ArrayList<>();
        for (FutureTask<T> task : tasks) {
            results.add(task.get());
        }
        return results;
    }

    void await(String what, BooleanSupplier condition) throws InterruptedException, TimeoutException {
        Waits.until(what, PATIENCE, PAUSE, () -> failure.isDone() || condition.getAsBoolean());
        requireNoFailure();
    }

    private void requireNoFailure() {
        if (failure.isDone()) {
            throw new IllegalStateException("the round failed", failure.join());
        }
    }

    <T> FutureTask<T> start(Callable<T> worker) {
        FutureTask<T> task = new FutureTask<>(() -> {
            try {
                return worker.call();
            } catch (Exception e) {
                fail(e);
                throw e;
            }
        });
        new Thread(task, "bench-worker").start();
        return task;
    }
}
