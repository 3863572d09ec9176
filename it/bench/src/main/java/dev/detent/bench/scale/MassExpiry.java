package dev.detent.bench.scale;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.workload.Echo;
import dev.detent.bench.process.Waits;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.stream.DoubleStream;

/** A million messages expire at one moment, while another queue does request-reply. */
record MassExpiry(int deliveryMode) {
    static final String QUEUE = "expiring";

    private static final int MESSAGES = 1_000_000;
    private static final int BODY_SIZE = 256;
    private static final Duration TIME_TO_FILL = Duration.ofSeconds(20);
    private static final long REQUEST_INTERVAL_NANOS = MILLISECONDS.toNanos(1);
    private static final long LOOK_INTERVAL_NANOS = MILLISECONDS.toNanos(10);

    /** The other queue's 99th percentile from the expiry until the depth was 0, and how long that was. */
    record Figures(double p99Millis, double drainMillis) {}

    /** {@code depth} reads that of {@link #QUEUE}. */
    Figures run(Round round, Callable<Integer> depth) throws Exception {
        Echo echo = new Echo(round, BODY_SIZE);
        long expiry = System.nanoTime() + TIME_TO_FILL.toNanos();
        fill(round, expiry);
        if (depth.call() != MESSAGES) {
            throw new IllegalStateException("the queue was not full before its messages began to expire");
        }
        CompletableFuture<Void> empty = new CompletableFuture<>();
        Future<double[]> requester = round.start(() -> request(echo, expiry, empty));
        double drainMillis = (awaitEmpty(depth, expiry) - expiry) / 1e6;
        empty.complete(null);
        double[] micros = requester.get();
        round.disconnect();
        echo.audit();
        return new Figures(micros[(int) Math.ceil(micros.length * 0.99) - 1] / 1e3, drainMillis);
    }

    private void fill(Round round, long expiry) throws JMSException {
        Session session = round.connect().createSession(Session.SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(session.createQueue(QUEUE));
        Bodies bodies = new Bodies(BODY_SIZE);
        for (int sent = 1; sent <= MESSAGES; sent++) {
            Message message = Bodies.message(session, bodies.stamped(0, sent));
            long lifetime = Math.max(1, NANOSECONDS.toMillis(expiry - System.nanoTime()));
            producer.send(message, deliveryMode, Message.DEFAULT_PRIORITY, lifetime);
            if (sent % 1000 == 0) {
                session.commit();
            }
        }
    }

    /**
     * Returns the sorted times of the requests that were due from the expiry on. Each is timed from when it was due, so a
     * stall counts against every request that it held up.
     */
    private static double[] request(Echo echo, long expiry, Future<?> empty) throws JMSException, TimeoutException {
        DoubleStream.Builder micros = DoubleStream.builder();
        for (long due = System.nanoTime(); ; due += REQUEST_INTERVAL_NANOS) {
            Waits.untilNanoTime(due);
            double time = echo.ask(due);
            if (due - expiry >= 0) {
                micros.add(time);
                if (empty.isDone() && System.nanoTime() - due < REQUEST_INTERVAL_NANOS) {
                    return micros.build().sorted().toArray();
                }
            }
        }
    }

    private static long awaitEmpty(Callable<Integer> depth, long expiry) throws Exception {
        while (depth.call() > 0) {
            if (System.nanoTime() - expiry > Round.PATIENCE.toNanos()) {
                throw Waits.timeout("the messages to expire", Round.PATIENCE);
            }
            Waits.untilNanoTime(System.nanoTime() + LOOK_INTERVAL_NANOS);
        }
        return System.nanoTime();
    }
}
