package dev.detent.bench.client;

import static dev.detent.bench.client.round.Parameter.DEPTH;
import static dev.detent.bench.client.round.Parameter.PRODUCERS;
import static dev.detent.bench.client.round.Parameter.RATE;
import static dev.detent.bench.client.round.Parameter.SIZE;
import static dev.detent.bench.client.round.Parameter.WINDOW;
import static dev.detent.bench.client.round.Shape.flow;
import static dev.detent.bench.client.round.Shape.transacted;

import dev.detent.bench.client.flow.Flow;
import dev.detent.bench.client.flow.Latency;
import dev.detent.bench.client.flow.Receivers;
import dev.detent.bench.client.flow.Route;
import dev.detent.bench.client.flow.Senders;
import dev.detent.bench.client.round.Measurement;
import dev.detent.bench.client.round.Round;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Workload;
import dev.detent.bench.client.workload.DeepGet;
import dev.detent.bench.client.workload.ReplyQueue;
import dev.detent.bench.client.workload.RoundTrip;
import dev.detent.bench.client.workload.TwoPhase;
import java.util.Locale;

/** The scenarios, each with its target: how many times better than the better peer Detent should be, or 0 for none. */
@SuppressWarnings("ImmutableEnumChecker") // Workloads keep their state in a round.
public enum Scenario implements Job {
    DURABLE_1(3, Flow.BLOCKING, flow(1, 1, 1024)),
    DURABLE_16(5, Flow.BLOCKING, flow(16, 16, 1024)),
    ASYNC_SEND(4, Flow.BLOCKING.from(Senders::asynchronous), flow(1, 1, 1024)),
    TRANSACTED(5, Flow.TRANSACTED, transacted(2, 2, 1024)),
    STREAM(2, Flow.STREAM, flow(1, 1, 256)),
    STREAM_LAZY(5, Flow.STREAM.to(Receivers::lazy), flow(1, 1, 256)),
    FANOUT(5, Flow.STREAM.through(Route.Kind.TOPIC), flow(1, 10, 256)),
    GROUPS(5, Flow.TRANSACTED.from(Senders::grouped), transacted(2, 8, 1024)),
    LARGE(2, Flow.BLOCKING, flow(1, 1, 1024 * 1024)),
    XA(4, new TwoPhase(), Shape.of(PRODUCERS, 8).with(SIZE, 1024)),
    CHURN(5, Flow.BLOCKING.from(Senders::reconnecting), flow(1, 1, 1024)),
    DEEP_CORRELATION(
            50,
            new DeepGet(ReplyQueue.Key.CORRELATION_ID),
            Shape.of(DEPTH, 100_000).with(SIZE, 1024)),
    DEEP_PROPERTY(50, new DeepGet(ReplyQueue.Key.STRING_PROPERTY), DEEP_CORRELATION.shape),
    ROUND_TRIP(2, new RoundTrip(), Shape.of(SIZE, 256)),
    LATENCY(0, new Latency(Flow.STREAM), flow(1, 1, 256).with(RATE, 10_000)),
    LATENCY_DURABLE(0, new Latency(Flow.BLOCKING), flow(1, 1, 1024).with(RATE, 1_000)),
    // A bean is so much slower than its feeder that a wider window would take longer to drain than a round lasts.
    MDB(2, Flow.TRANSACTED.through(Route.Kind.RELAYED), transacted(1, 1, 1024).with(WINDOW, 4_000), Layout.WITH_SERVER),
    DURABLE_16_JDBC(5, Flow.BLOCKING, DURABLE_16.shape, Layout.DATABASE),
    DURABLE_16_RAFT(2, Flow.BLOCKING, DURABLE_16.shape, Layout.REPLICATED),
    LINK(2, Flow.TRANSACTED, TRANSACTED.shape, Layout.LINKED);

    private final int target;
    private final Workload workload;
    private final Shape shape;
    private final Layout layout;

    Scenario(int target, Workload workload, Shape shape) {
        this(target, workload, shape, Layout.SINGLE);
    }

    Scenario(int target, Workload workload, Shape shape, Layout layout) {
        this.target = target;
        this.workload = workload;
        this.shape = shape;
        this.layout = layout;
    }

    @Override
    public Workload workload() {
        return workload;
    }

    @Override
    public Shape shape() {
        return shape;
    }

    public Layout layout() {
        return layout;
    }

    public int target() {
        return target;
    }

    public Measurement run(Round round) throws Exception {
        Measurement measurement = workload.run(round, shape);
        round.disconnect();
        return measurement;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
