package dev.detent.bench.client;

import static dev.detent.bench.client.Route.queue;
import static dev.detent.bench.client.Route.topic;
import static jakarta.jms.Session.AUTO_ACKNOWLEDGE;
import static jakarta.jms.Session.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.Session.SESSION_TRANSACTED;

import java.util.Locale;

/** The scenarios, each with its target: how many times better than the better peer Detent should be. */
public enum Scenario {
    DURABLE_1(3, new Flow(queue(1, 1), 1024, Senders::persistent, AUTO_ACKNOWLEDGE)),
    DURABLE_16(5, new Flow(queue(16, 16), 1024, Senders::persistent, AUTO_ACKNOWLEDGE)),
    ASYNC_SEND(4, new Flow(queue(1, 1), 1024, Senders::asynchronous, AUTO_ACKNOWLEDGE)),
    TRANSACTED(5, new Flow(queue(2, 2), 1024, Senders::transacted, SESSION_TRANSACTED)),
    STREAM(2, new Flow(queue(1, 1), 256, Senders::nonPersistent, AUTO_ACKNOWLEDGE)),
    STREAM_LAZY(5, new Flow(queue(1, 1), 256, Senders::nonPersistent, DUPS_OK_ACKNOWLEDGE)),
    FANOUT(5, new Flow(topic(1, 10), 256, Senders::nonPersistent, AUTO_ACKNOWLEDGE)),
    GROUPS(5, new Flow(queue(2, 8), 1024, Senders::grouped, SESSION_TRANSACTED)),
    LARGE(2, new Flow(queue(1, 1), 1024 * 1024, Senders::persistent, AUTO_ACKNOWLEDGE)),
    XA(4, new TwoPhase(8, 1024)),
    CHURN(5, new Flow(queue(1, 1), 1024, Senders::reconnecting, AUTO_ACKNOWLEDGE)),
    DEEP_CORRELATION(50, new DeepGet(ReplyQueue.Key.CORRELATION_ID, 100_000)),
    DEEP_PROPERTY(50, new DeepGet(ReplyQueue.Key.STRING_PROPERTY, 100_000)),
    ROUND_TRIP(2, new RoundTrip(256)),
    MDB(2, new Flow(Route.relayed(), 1024, Senders::transacted, SESSION_TRANSACTED)),
    DURABLE_16_JDBC(5, DURABLE_16.workload, Layout.DATABASE),
    DURABLE_16_RAFT(2, DURABLE_16.workload, Layout.REPLICATED),
    LINK(2, TRANSACTED.workload, Layout.LINKED);

    private final int target;

    @SuppressWarnings("ImmutableEnumChecker") // Workloads keep their state in a round.
    private final Workload workload;

    private final Layout layout;

    Scenario(int target, Workload workload) {
        this(target, workload, Layout.SINGLE);
    }

    Scenario(int target, Workload workload, Layout layout) {
        this.target = target;
        this.workload = workload;
        this.layout = layout;
    }

    public Layout layout() {
        return layout;
    }

    public int target() {
        return target;
    }

    public Unit unit() {
        return workload.unit();
    }

    void prepare(Round round) throws Exception {
        workload.prepare(round);
        round.disconnect();
    }

    public Measurement run(Round round) throws Exception {
        Measurement measurement = workload.run(round);
        round.disconnect();
        return measurement;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
