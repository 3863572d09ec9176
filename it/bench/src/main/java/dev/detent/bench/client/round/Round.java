package dev.detent.bench.client.round;

import dev.detent.bench.process.Waits;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One timed run of a workload: its connections, its threads and the first failure in any of them. */
public final class Round {
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Also the precision of the clock's stop, which spares the consumers a look at the clock for each message. */
    private static final Duration PAUSE = Duration.ofMillis(1);

    private static final Duration LEFTOVER_WAIT = Duration.ofMillis(250);

    /** Something to end when the round disconnects. */
    public interface Ending {
        public void run() throws JMSException, InterruptedException, ExecutionException;
    }

    private final Factories factories;
    private final String destination;
    private final Duration length;
    private final Deque<Ending> endings = new ArrayDeque<>();
    private final CompletableFuture<Exception> failure = new CompletableFuture<>();
    private final CompletableFuture<Boolean> cutShort = new CompletableFuture<>();
    private volatile boolean over;

    public Round(Factories factories, String destination, Duration length) {
        this.factories = factories;
        this.destination = destination;
        this.length = length;
    }

    public ConnectionFactory factory() {
        return factories.producers();
    }

    /** The name of the queue or topic to work on. */
    public String destination() {
        return destination;
    }

    public Duration length() {
        return length;
    }

    /** Another round, of half this one's length. */
    public Round half() {
        return new Round(factories, destination, length.dividedBy(2));
    }

    /** A connection, not yet started, that lasts until {@link #disconnect}. */
    public Connection connect() throws JMSException {
        return kept(factories.producers().createConnection());
    }

    /** The same to the far end, where the brokers are linked. */
    public Connection connectConsumer(@Nullable String clientId) throws JMSException {
        Connection connection = factories.consumers().createConnection();
        if (clientId != null) {
            connection.setClientID(clientId);
        }
        return kept(connection);
    }

    public XAConnection connectXa() throws JMSException {
        return kept(factories.xa().createXAConnection());
    }

    public JMSContext context() {
        JMSContext context = factories.producers().createContext();
        context.setExceptionListener(this::fail);
        atDisconnect(context::close);
        return context;
    }

    private <C extends Connection> C kept(C connection) throws JMSException {
        connection.setExceptionListener(this::fail);
        atDisconnect(connection::close);
        return connection;
    }

    /** The latest is run first. */
    public void atDisconnect(Ending ending) {
        endings.push(ending);
    }

    /** Ends all that the round has opened, and then throws if anything in it has failed. */
    public void disconnect() {
        while (!endings.isEmpty()) {
            try {
                endings.pop().run();
            } catch (JMSException | InterruptedException | ExecutionException | RuntimeException e) {
                fail(e);
            }
        }
        requireNoFailure();
    }

    /** For how long to look for a message that should not be there. */
    public Duration leftoverWait() {
        // The survey has hundreds of short rounds, and would spend minutes on it.
        return length.isZero() || length.toSeconds() >= 5 ? LEFTOVER_WAIT : LEFTOVER_WAIT.dividedBy(10);
    }

    public boolean isOver() {
        return over;
    }

    public void endNow() {
        cutShort.complete(true);
    }

    public void fail(Exception cause) {
        failure.complete(cause);
    }

    /** Gives each worker a thread, declares the round over after its length, and returns the workers' results. */
    public <T> List<T> run(List<Callable<T>> workers)
            throws InterruptedException, ExecutionException, TimeoutException {
        List<FutureTask<T>> tasks = workers.stream().map(this::start).toList();
        CompletableFuture.anyOf(failure, cutShort)
                .completeOnTimeout(null, length.toNanos(), TimeUnit.NANOSECONDS)
                .get();
        over = true;
        await("the last send", () -> tasks.stream().allMatch(FutureTask::isDone));
        return resultsOf(tasks);
    }

    /** Repeats work until the round is over. The figure is how fast the counts that it returns add up. */
    public Measurement repeat(Callable<Integer> work)
            throws InterruptedException, ExecutionException, TimeoutException {
        Callable<Measurement> worker = () -> {
            long start = System.nanoTime();
            long count = 0;
            do {
                count += work.call();
            } while (!over);
            return Measurement.rate(count, System.nanoTime() - start);
        };
        return run(List.of(worker)).get(0);
    }

    /** As {@link #run}, for workers that end by themselves. */
    public <T> List<T> runToTheEnd(List<Callable<T>> workers) throws InterruptedException, ExecutionException {
        return resultsOf(workers.stream().map(this::start).toList());
    }

    private static <T> List<T> resultsOf(List<FutureTask<T>> tasks) throws InterruptedException, ExecutionException {
        List<T> results = new ArrayList<>();
        for (FutureTask<T> task : tasks) {
            results.add(task.get());
        }
        return results;
    }

    public void await(String what, BooleanSupplier condition) throws InterruptedException, TimeoutException {
        Waits.until(what, PATIENCE, PAUSE, () -> failure.isDone() || condition.getAsBoolean());
        requireNoFailure();
    }

    private void requireNoFailure() {
        if (failure.isDone()) {
            throw new IllegalStateException("the round failed", failure.join());
        }
    }

    public <T> FutureTask<T> start(Callable<T> worker) {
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
