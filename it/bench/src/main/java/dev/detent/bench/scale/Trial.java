package dev.detent.bench.scale;

import dev.detent.bench.client.Layout;
import dev.detent.bench.client.Scenario;
import java.util.List;
import java.util.Locale;

/** The trials, which the command line names as it does a {@link Scenario}. */
public enum Trial {
    DEPTH,
    SUBSCRIPTIONS,
    BACKLOG,
    DISK,
    EXPIRY,
    IDLE,

    TAKEOVER_JDBC,
    TAKEOVER_RAFT;

    /** The number of messages at which {@link #BACKLOG} is fit for reporting. */
    public static final int FULL_BACKLOG = 10_000_000;

    /** The messages of {@link #BACKLOG}, and the kills of a takeover trial. */
    public record Size(int backlog, int kills) {}

    /** The engine's heap, as {@code -Xmx} takes it. */
    public String heap() {
        return this == BACKLOG ? "1g" : layout().heap();
    }

    public Layout layout() {
        return switch (this) {
            case TAKEOVER_JDBC -> Layout.SHARED_DATABASE;
            case TAKEOVER_RAFT -> Layout.REPLICATED;
            default -> Layout.SINGLE;
        };
    }

    public List<Finding> run(Subject subject, Size size) throws Exception {
        return switch (this) {
            case DEPTH -> DepthTrial.run(subject);
            case SUBSCRIPTIONS -> SubscriptionsTrial.run(subject);
            case BACKLOG -> BacklogTrial.run(subject, size.backlog());
            case DISK -> DiskTrial.run(subject);
            case EXPIRY -> ExpiryTrial.run(subject);
            case IDLE -> IdleTrial.run(subject);

            case TAKEOVER_JDBC -> TakeoverTrial.run(subject, size.kills(), 5);
            case TAKEOVER_RAFT -> TakeoverTrial.run(subject, size.kills(), 3);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
