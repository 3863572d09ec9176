package dev.detent.bench.client;

import static dev.detent.bench.client.round.Parameter.BATCH;
import static dev.detent.bench.client.round.Parameter.CONSUMERS;
import static dev.detent.bench.client.round.Parameter.DEPTH;
import static dev.detent.bench.client.round.Parameter.FIELDS;
import static dev.detent.bench.client.round.Parameter.SIZE;
import static dev.detent.bench.client.round.Parameter.WINDOW;

import dev.detent.bench.client.flow.Flow;
import dev.detent.bench.client.flow.MessageForm;
import dev.detent.bench.client.flow.Receivers;
import dev.detent.bench.client.flow.Route.Kind;
import dev.detent.bench.client.flow.Senders;
import dev.detent.bench.client.flow.Spring;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Shape;
import dev.detent.bench.client.round.Workload;
import dev.detent.bench.client.tools.Administration;
import dev.detent.bench.client.tools.CommandRun;
import dev.detent.bench.client.tools.HttpApi;
import dev.detent.bench.client.workload.Browse;
import dev.detent.bench.client.workload.DeepGet;
import dev.detent.bench.client.workload.FillAndDrain;
import dev.detent.bench.client.workload.ReplyQueue;
import dev.detent.bench.client.workload.TwoPhase;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of the survey. Most change one thing in a plain case, which they are compared with. */
@SuppressWarnings("ImmutableEnumChecker") // Workloads keep their state in a round.
public enum Feature implements Job {
    STREAM(null, Flow.STREAM, Inputs.STREAM),
    TEXT(STREAM, Flow.STREAM.of(MessageForm.TEXT), Inputs.STREAM),
    MAP(STREAM, Flow.STREAM.of(MessageForm.MAP), Inputs.FIELDED),
    STREAM_MESSAGE(STREAM, Flow.STREAM.of(MessageForm.STREAM), Inputs.FIELDED),
    OBJECT(STREAM, Flow.STREAM.of(MessageForm.OBJECT), Inputs.FIELDED),
    PROPERTIES(STREAM, Flow.STREAM.of(MessageForm.PROPERTIES), Inputs.FIELDED),
    PRIORITIES(STREAM, Flow.STREAM.from(Senders::prioritised), Inputs.STREAM),
    TIME_TO_LIVE(STREAM, Flow.STREAM.from(Senders::expiring), Inputs.STREAM),
    DELAY(STREAM, Flow.STREAM.from(Senders::delayed), Inputs.STREAM),
    RECEIVE(STREAM, Flow.STREAM.to(Receivers::polling), Inputs.STREAM),
    CONTEXT(STREAM, Flow.STREAM.from(Senders::inContext).to(Receivers::inContext), Inputs.STREAM),
    RECEIVE_BODY(RECEIVE, Flow.STREAM.to(Receivers::pollingBodies), Inputs.STREAM),
    SELECTOR(STREAM, Flow.STREAM.of(MessageForm.KEYED), Inputs.SHARING),
    SELECTOR_RANGE(STREAM, Flow.STREAM.of(MessageForm.RANGED), Inputs.SHARING),
    TOPIC(STREAM, Flow.STREAM.through(Kind.TOPIC), Inputs.SHARING),
    TOPIC_SELECTOR(STREAM, Flow.STREAM.through(Kind.TOPIC).of(MessageForm.RANGED), Inputs.SHARING),
    SHARED(STREAM, Flow.STREAM.through(Kind.SHARED), Inputs.SHARING),

    TRANSACTED(null, Flow.TRANSACTED, Inputs.TRANSACTED),
    DURABLE_SUBSCRIPTION(TRANSACTED, Flow.TRANSACTED.through(Kind.DURABLE), Inputs.SUBSCRIBED),
    SHARED_DURABLE(TRANSACTED, Flow.TRANSACTED.through(Kind.SHARED_DURABLE), Inputs.SUBSCRIBED),
    FILL_AND_DRAIN(TRANSACTED, new FillAndDrain(), Inputs.PILED),

    BLOCKING(null, Flow.BLOCKING, Inputs.BLOCKING),
    CLIENT_ACKNOWLEDGE(BLOCKING, Flow.BLOCKING.to(Receivers::acknowledging), Inputs.ACKNOWLEDGED),
    SPRING_PLAIN(BLOCKING, Spring.Factory.PLAIN.flow(), Inputs.BLOCKING),
    SPRING_CACHING(BLOCKING, Spring.Factory.CACHING.flow(), Inputs.BLOCKING),
    SPRING_POOLED(BLOCKING, Spring.Factory.POOLED.flow(), Inputs.BLOCKING),

    BROWSE(null, new Browse(Browse::byJms), Inputs.DEEP),
    GET_BY_ID(null, new DeepGet(ReplyQueue.Key.CORRELATION_ID), Inputs.DEEP),
    GET_BY_SCAN(GET_BY_ID, new DeepGet(ReplyQueue.Key.PATTERN), Inputs.DEEP),

    HTTP_SEND(BLOCKING, Flow.BLOCKING.of(MessageForm.TEXT).from(HttpApi::sender), Inputs.BLOCKING, Reach.TOOLS),
    HTTP_BROWSE(BROWSE, new Browse(HttpApi::browse), Inputs.DEEP, Reach.TOOLS),
    CLI_SEND(BLOCKING, CommandRun.SEND, Inputs.LINES, Reach.TOOLS),
    CLI_RECEIVE(BLOCKING, CommandRun.RECEIVE, Inputs.LINES, Reach.TOOLS),
    CLI_BROWSE(BROWSE, CommandRun.BROWSE, Inputs.LINES, Reach.TOOLS),
    ADMIN(null, Administration.CLIENT, Inputs.QUEUES, Reach.TOOLS),
    HTTP_ADMIN(ADMIN, Administration.HTTP, Inputs.QUEUES, Reach.TOOLS),
    MQSC(ADMIN, Administration.MQSC, Inputs.QUEUES, Reach.TOOLS),

    TLS_STREAM(STREAM, Reach.TLS),
    TLS_TRANSACTED(TRANSACTED, Reach.TLS),
    TLS_BLOCKING(BLOCKING, Reach.TLS),
    EMBEDDED_STREAM(STREAM, Reach.EMBEDDED),
    EMBEDDED_TRANSACTED(TRANSACTED, Reach.EMBEDDED),
    EMBEDDED_BLOCKING(BLOCKING, Reach.EMBEDDED),
    MEMORY_STREAM(STREAM, Reach.MEMORY),
    MEMORY_TRANSACTED(TRANSACTED, Reach.MEMORY),
    MEMORY_BLOCKING(BLOCKING, Reach.MEMORY),
    XA(null, new TwoPhase(), Inputs.BRANCHES),
    ADAPTER(XA, Scenario.MDB.workload(), Inputs.RELAYED, Reach.ADAPTER);

    /** How a row reaches its engine. The peers run only the rows of {@link #JMS}. */
    public enum Reach {
        JMS(Layout.SINGLE),
        TOOLS(Layout.SINGLE),
        TLS(Layout.TLS),
        EMBEDDED(Layout.EMBEDDED),
        MEMORY(Layout.MEMORY),
        ADAPTER(Layout.WITH_SERVER);

        public final Layout layout;

        Reach(Layout layout) {
            this.layout = layout;
        }
    }

    /** A small input, and the parameter that makes it large. Windows are narrow, so that a short round soon drains. */
    private record Inputs(Shape small, Parameter grows, int large) {
        private static final int LARGE_BODY = 64 * 1024;

        static final Inputs STREAM = new Inputs(Shape.flow(1, 1, 256).with(WINDOW, 10_000), SIZE, LARGE_BODY);
        static final Inputs FIELDED = new Inputs(STREAM.small.with(FIELDS, 8), FIELDS, 100);
        static final Inputs SHARING = new Inputs(STREAM.small.with(CONSUMERS, 2), CONSUMERS, 16);
        static final Inputs TRANSACTED = new Inputs(Shape.transacted(1, 2, 1024).with(WINDOW, 4_000), SIZE, LARGE_BODY);
        static final Inputs SUBSCRIBED = new Inputs(TRANSACTED.small, CONSUMERS, 8);
        static final Inputs PILED =
                new Inputs(Shape.of(DEPTH, 2_000).with(SIZE, 1024).with(BATCH, 100), DEPTH, 20_000);
        static final Inputs BLOCKING = new Inputs(Shape.flow(1, 1, 1024).with(WINDOW, 500), SIZE, LARGE_BODY);
        static final Inputs ACKNOWLEDGED = new Inputs(BLOCKING.small.with(BATCH, 1), SIZE, LARGE_BODY);
        static final Inputs DEEP = new Inputs(Shape.of(DEPTH, 100).with(SIZE, 1024), DEPTH, 20_000);
        static final Inputs LINES = new Inputs(DEEP.small, DEPTH, 10_000);
        static final Inputs QUEUES = new Inputs(Shape.of(DEPTH, 10), DEPTH, 2_000);
        static final Inputs BRANCHES = new Inputs(Scenario.XA.shape(), SIZE, LARGE_BODY);
        static final Inputs RELAYED =
                new Inputs(Shape.of(SIZE, 1024).with(BATCH, 100).with(WINDOW, 2_000), SIZE, LARGE_BODY);
    }

    private final @Nullable Feature plain;
    private final Workload workload;
    private final Inputs inputs;
    private final Reach reach;

    Feature(@Nullable Feature plain, Workload workload, Inputs inputs) {
        this(plain, workload, inputs, Reach.JMS);
    }

    Feature(Feature plain, Reach reach) {
        this(plain, plain.workload, plain.inputs, reach);
    }

    Feature(@Nullable Feature plain, Workload workload, Inputs inputs, Reach reach) {
        this.plain = plain;
        this.workload = workload;
        this.inputs = inputs;
        this.reach = reach;
    }

    @Override
    public Workload workload() {
        return workload;
    }

    @Override
    public Shape shape() {
        return inputs.small;
    }

    public Reach reach() {
        return reach;
    }

    public List<Task> smallAndLarge() {
        return List.of(new Task(this), new Task(this, inputs.small.with(inputs.grows, inputs.large)));
    }

    /** The plain case, with those of the parameters that it takes too. */
    public Optional<Task> plain(Shape shape) {
        return Optional.ofNullable(plain).map(feature -> new Task(feature).overriddenBy(shape));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
