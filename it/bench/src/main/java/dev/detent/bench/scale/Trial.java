package dev.detent.bench.scale;

import dev.detent.bench.client.Scenario;
import java.util.List;
import java.util.Locale;

/** The trials, which the command line names as it does a {@link Scenario}. */
public enum Trial {
    DEPTH,
    SUBSCRIPTIONS,
    BACKLOG,
    DISK,
    EXPIRY;

    /** The number of messages at which {@link #BACKLOG} is fit for reporting. */
    public static final int FULL_BACKLOG = 10_000_000;

    /** The engine's heap, as {@code -Xmx} takes it. */
    public String heap() {
        return this == BACKLOG ? "1g" : "4g";
    }

    public List<Finding> run(Subject subject, int backlog) throws Exception {
        return switch (this) {
            case DEPTH -> DepthTrial.run(subject);
            case SUBSCRIPTIONS -> SubscriptionsTrial.run(subject);
            case BACKLOG -> BacklogTrial.run(subject, backlog);
            case DISK -> DiskTrial.run(subject);
            case EXPIRY -> ExpiryTrial.run(subject);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
