package dev.detent.metrics;

import static dev.detent.metrics.Metric.Kind.COUNTER;
import static dev.detent.metrics.Metric.Kind.GAUGE;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Every metric. Its name is that of its constant, and most come straight from a key of an admin row. */
enum Metric {
    ENGINE_STATE(Source.STATE, GAUGE, "", "1 for the state that the engine is in, and 0 for the others"),
    ENGINE_READY(Source.OTHER, GAUGE, "", "Whether it takes clients"),
    ENGINE_UPTIME_SECONDS(Source.ENGINE, GAUGE, "UPTIME", "Since it started or took over"),
    ENGINE_EPOCH(Source.ENGINE, GAUGE, "EPOCH", "Rises with each start and takeover"),
    CONNECTIONS(Source.ENGINE, GAUGE, "CONNECTIONS", "Open connections"),
    QUEUES(Source.ENGINE, GAUGE, "QUEUES", "Queues, without the engine's own"),
    SUBSCRIPTIONS(Source.ENGINE, GAUGE, "SUBSCRIPTIONS", "Subscriptions"),
    MESSAGES(Source.ENGINE, GAUGE, "MESSAGES", "Messages on all queues and subscriptions"),
    MESSAGES_SET_ASIDE(Source.ENGINE, GAUGE, "SETASIDE", "Messages that doubted downtime keeps back"),
    XA_IN_DOUBT(Source.ENGINE, GAUGE, "INDOUBT", "XA branches that are prepared, or decided by an administrator"),
    XA_OLDEST_SECONDS(Source.OTHER, GAUGE, "", "The age of the oldest prepared branch"),
    CLOCK_STEPS(Source.ENGINE, COUNTER, "CLOCKSTEPS", "Steps of the wall clock"),
    STORE_FULL(Source.ENGINE, GAUGE, "DISKFULL", "Whether the store refuses persistent sends"),
    STORE_BYTES(Source.USAGE, GAUGE, "STOREBYTES", "The log's segments, at their usual size"),
    STORE_LIVE_BYTES(Source.USAGE, GAUGE, "LIVEBYTES", "The stored bodies of live messages"),
    STORE_SYNCS(Source.USAGE, COUNTER, "SYNCS", "Syncs, or commits of a shared store"),
    STORE_SYNC_SECONDS(Source.OTHER, COUNTER, "", "The time that they took"),
    STORE_CHECKPOINTS(Source.USAGE, COUNTER, "CHECKPOINTS", "Checkpoints stored"),
    STORE_CHECKPOINT_FAILURES(Source.USAGE, COUNTER, "FAILEDCHECKPOINTS", "Checkpoints for which there was no room"),
    DISK_FREE_BYTES(Source.OTHER, GAUGE, "", "Usable space on the data folder's file system"),
    DISK_SIZE_BYTES(Source.OTHER, GAUGE, "", "The size of that file system"),
    MEMORY_BYTES(Source.USAGE, GAUGE, "MEMORYBYTES", "Heap that messages, definitions, clients and transactions take"),
    MEMORY_LIMIT_BYTES(Source.USAGE, GAUGE, "MEMORYLIMIT", "The limit of that. Refusals begin at seven eighths of it"),

    QUEUE_MESSAGES(Source.QUEUE, GAUGE, "CURDEPTH", "Its depth"),
    QUEUE_HELD_MESSAGES(Source.QUEUE, GAUGE, "HELD", "Those of them that consumers and transactions hold"),
    QUEUE_OLDEST_SECONDS(Source.QUEUE, GAUGE, "MSGAGE", "The age of its oldest message"),
    QUEUE_CONSUMERS(Source.QUEUE, GAUGE, "IPPROCS", "Its open consumers"),
    QUEUE_ENQUEUED(Source.QUEUE, COUNTER, "ENQUEUED", "Messages that have arrived, or were there at the start"),
    QUEUE_ACKNOWLEDGED(Source.QUEUE, COUNTER, "ACKNOWLEDGED", "Messages consumed"),
    QUEUE_EXPIRED(Source.QUEUE, COUNTER, "EXPIRED", "Messages that have expired"),
    QUEUE_DEAD_LETTERED(Source.QUEUE, COUNTER, "DEADLETTERED", "Messages moved to a dead-letter queue"),

    SUBSCRIPTION_MESSAGES(QUEUE_MESSAGES),
    SUBSCRIPTION_HELD_MESSAGES(QUEUE_HELD_MESSAGES),
    SUBSCRIPTION_OLDEST_SECONDS(QUEUE_OLDEST_SECONDS),
    SUBSCRIPTION_CONSUMERS(QUEUE_CONSUMERS),
    SUBSCRIPTION_ENQUEUED(QUEUE_ENQUEUED),
    SUBSCRIPTION_ACKNOWLEDGED(QUEUE_ACKNOWLEDGED),
    SUBSCRIPTION_EXPIRED(QUEUE_EXPIRED),
    SUBSCRIPTION_DEAD_LETTERED(QUEUE_DEAD_LETTERED),

    UNLISTED_DESTINATIONS(Source.UNLISTED, GAUGE, "", "Queues or subscriptions without metrics of their own"),
    UNLISTED_MESSAGES(Source.UNLISTED, GAUGE, "", "Their messages"),
    UNLISTED_OLDEST_SECONDS(Source.UNLISTED, GAUGE, "", "The age of the oldest of those"),

    LINK_RUNNING(Source.LINK, GAUGE, "", "Whether the link is connected, and not paused"),
    LINK_STOPPED(Source.LINK, GAUGE, "", "Whether it is stopped, or is a receiver without a sender"),
    LINK_WAITING_MESSAGES(Source.LINK, GAUGE, "XQMSGSA", "The depth of a sender's transmission queue"),
    LINK_MESSAGES(Source.LINK, COUNTER, "MSGS", "Messages that have crossed it"),
    LINK_BYTES(Source.LINK, COUNTER, "BYTES", "Their bytes"),

    GROUP_MEMBERS(Source.ROLE, GAUGE, "", "The members of its group that have a role, as this one sees them"),
    GROUP_LAG_BYTES(Source.MEMBER, GAUGE, "LAG", "How much of the log a member has still to take in"),

    LOGINS_REFUSED(Source.OTHER, COUNTER, "", "Logins that were refused, on any interface"),
    RIGHTS_REFUSED(Source.OTHER, COUNTER, "", "Requests that were refused for lack of a right"),
    AUDIT_FAILING(Source.OTHER, GAUGE, "", "Whether the last write to the audit log failed"),
    CERTIFICATE_EXPIRY_TIMESTAMP_SECONDS(Source.OTHER, GAUGE, "", "When the engine's certificate or its chain expires"),
    FINDINGS(Source.FINDING, GAUGE, "", "The findings of the diagnosis");

    enum Kind {
        GAUGE,
        COUNTER
    }

    /** What a metric is about, and so which labels it has. */
    @SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
    enum Source {
        OTHER,
        ENGINE,
        USAGE,
        STATE("state"),
        QUEUE("queue"),
        SUBSCRIPTION("subscription", "client_id", "topic"),
        UNLISTED("kind"),
        LINK("channel", "type", "peer"),
        ROLE("role"),
        MEMBER("member"),
        FINDING("kind");

        final List<String> labels;

        Source(String... labels) {
            this.labels = List.of(labels);
        }
    }

    final Source source;
    final Kind kind;
    final String key;
    final String help;

    Metric(Source source, Kind kind, String key, String help) {
        this.source = source;
        this.kind = kind;
        this.key = key;
        this.help = help;
    }

    Metric(Metric ofQueues) {
        this(Source.SUBSCRIPTION, ofQueues.kind, ofQueues.key, ofQueues.help);
    }

    static List<Metric> from(Source source) {
        return Arrays.stream(values()).filter(metric -> metric.source == source).toList();
    }

    String meterName() {
        return "detent." + name().toLowerCase(Locale.ROOT).replace('_', '.');
    }
}
