package dev.detent.core.admin;

import static dev.detent.wire.admin.Attribute.CAPEXPRY;
import static dev.detent.wire.admin.Attribute.CLIENTID;
import static dev.detent.wire.admin.Attribute.DEST;
import static dev.detent.wire.admin.Attribute.DURSUB;
import static dev.detent.wire.admin.Attribute.NOLOCAL;
import static dev.detent.wire.admin.Attribute.PUB;
import static dev.detent.wire.admin.Attribute.SELECTOR;
import static dev.detent.wire.admin.Attribute.SHARED;
import static dev.detent.wire.admin.Attribute.SUB;
import static dev.detent.wire.admin.Attribute.SUBUSER;
import static dev.detent.wire.admin.Attribute.TOPICSTR;
import static dev.detent.wire.admin.Attribute.VARUSER;

import dev.detent.core.Broker;
import dev.detent.core.client.Branches;
import dev.detent.core.client.Client;
import dev.detent.core.client.Connection;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.rights.Principal;
import dev.detent.core.routing.Destinations;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueCounters;
import dev.detent.core.state.Retention;
import dev.detent.core.state.State;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Formats;
import dev.detent.wire.Source;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.SystemObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What each kind of object shows of itself. */
final class Rows {
    private static final long LONGEST_QUEUE_TIME_MICROS = 999_999_999;

    private final Broker broker;
    private final Ledger ledger;
    private final State state;
    private final long startedAt;

    Rows(Broker broker) {
        this.broker = broker;
        this.ledger = broker.ledger();
        this.state = ledger.state();
        this.startedAt = ledger.now();
    }

    static String typeOf(Subject queueType) {
        return switch (queueType) {
            case ALIAS -> "QALIAS";
            case MODEL -> "QMODEL";
            case REMOTE -> "QREMOTE";
            default -> "QLOCAL";
        };
    }

    /** A subscription's attributes, as a definition of it would give them. */
    static Map<String, String> attributesOf(MessageQueue subscription) {
        Change.Subscribed terms = (Change.Subscribed) subscription.definition();
        Source source = terms.source();
        return new Row(TOPICSTR.name(), source.address().name())
                .put(DEST.name(), terms.profile().get(DEST))
                .put(SELECTOR.name(), Objects.requireNonNullElse(source.selector(), ""))
                .put(CLIENTID.name(), source.subscription() == null ? "" : terms.owner())
                .put(SHARED.name(), source.shared())
                .put(NOLOCAL.name(), source.noLocal())
                .put(SUBUSER.name(), terms.profile().get(SUBUSER))
                .put(VARUSER.name(), terms.profile().get(VARUSER))
                .build();
    }

    Map<String, String> engine() {
        int subscriptions = state.catalog().all().size()
                - state.catalog().queueCount()
                - state.catalog().retentions().size();
        long systemQueues = List.of(SystemObject.values()).stream()
                .filter(object -> object.subject() == Subject.QUEUE)
                .count();
        return new Row("NAME", broker.identity().name())
                .putProfile(Subject.ENGINE, state.directory().engine())
                .put("STORE", broker.identity().store())
                .put("FORMAT", state.formatLevel())
                .put("MAXFORMAT", Formats.LEVEL)
                .put("EPOCH", broker.identity().epoch())
                .put("UPTIME", secondsSince(startedAt))
                .put("CONNECTIONS", broker.clients().connected().size())
                .put("QUEUES", state.catalog().queueCount() - systemQueues)
                .put("SUBSCRIPTIONS", subscriptions)
                .put("MESSAGES", state.entries())
                .put("INDOUBT", state.inDoubt().size())
                .put("DISKFULL", broker.isDiskFull())
                .put("DISCARDED", state.discarded())
                .put("DROPPEDEVENTS", broker.watchers().dropped())
                .put("HELD", state.isHeld())
                .put("QUIESCE", new PendingWork(broker).state())
                .put("CLOCKSTEPS", broker.downtime().steps())
                .put("DOUBTEDTIME", broker.downtime().doubted() / 1000)
                .put(
                        "SETASIDE",
                        state.expiries().doubts().isEmpty()
                                ? 0
                                : state.catalog().all().stream()
                                        .mapToLong(queue -> queue.backlog().aside())
                                        .sum())
                .build();
    }

    Map<String, String> queue(MessageQueue queue) {
        Row row = new Row("QUEUE", queue.name())
                .put("TYPE", typeOf(Subject.QUEUE))
                .putProfile(Subject.QUEUE, queue.profile())
                .put("DEFTYPE", queue.isDurable() ? "PREDEFINED" : "TEMPDYN");
        return withUse(row, queue).put("OPPROCS", queue.producers()).build();
    }

    Map<String, String> object(Subject subject, String name, Profile profile) {
        Row row = Destinations.QUEUE_TYPES.contains(subject)
                ? new Row("QUEUE", name).put("TYPE", typeOf(subject))
                : new Row(subject.name(), name);
        return row.putProfile(subject, profile).build();
    }

    Map<String, String> queueStatus(MessageQueue queue) {
        QueueCounters counters = queue.counters();
        Row row = withUse(new Row("QUEUE", queue.name()), queue)
                .put("OPPROCS", queue.producers())
                .put("UNCOM", queue.uncommitted())
                .put("DELAYED", queue.backlog().delayed())
                .put("MSGAGE", ageOf(queue))
                .put(
                        "QTIME",
                        counters.lastGetAt() == QueueCounters.NEVER
                                ? ""
                                : micros(counters.recentWait()) + ", " + micros(counters.longTermWait()))
                .putInstant("LASTPUT", counters.lastPutAt())
                .putInstant("LASTGET", counters.lastGetAt())
                .put("TEMPORARY", !queue.isDurable());
        return withCounts(row, queue).build();
    }

    /** Restarts the statistics that it shows. */
    Map<String, String> endPeriod(MessageQueue queue) {
        QueueCounters.Period period = queue.counters().reset(queue.backlog().size(), ledger.now());
        return new Row("QUEUE", queue.name())
                .put("RESETINT", secondsSince(period.since()))
                .put("HIQDEPTH", period.highestDepth())
                .put("MSGSIN", period.in())
                .put("MSGSOUT", period.out())
                .build();
    }

    Map<String, String> handle(Client client, Client.Member member) {
        return withOrigin(new Row("QUEUE", member.consumer().queue().name()).put("CONN", client.number()), client)
                .put("SELECTOR", Objects.requireNonNullElse(member.source().selector(), ""))
                .put("HELD", member.consumer().unsettled())
                .build();
    }

    Map<String, String> subscription(MessageQueue queue) {
        return new Row("SUB", queue.name())
                .putAttributes(Subject.SUBSCRIPTION, attributesOf(queue))
                .put("TOPIC", TOPICSTR.in(attributesOf(queue)))
                .put("DURABLE", queue.isDurable())
                .putDates(queue.profile())
                .build();
    }

    Map<String, String> subscriptionStatus(MessageQueue queue) {
        Map<String, String> attributes = attributesOf(queue);
        Row row = new Row("SUB", queue.name())
                .put("CLIENTID", CLIENTID.in(attributes))
                .put("TOPIC", TOPICSTR.in(attributes))
                .put("DURABLE", queue.isDurable())
                .put("NUMMSGS", queue.counters().enqueued() + queue.counters().forwarded())
                .putInstant("LASTMSG", queue.counters().lastPutAt());
        return withCounts(withUse(row, queue).put("MSGAGE", ageOf(queue)), queue)
                .build();
    }

    Map<String, String> topicStatus(String topic) {
        Row row = new Row("TOPICSTR", topic)
                .put("ADMIN", state.directory().objectsByTopic().getOrDefault(topic, ""));
        for (Attribute attribute : List.of(PUB, SUB, DURSUB, CAPEXPRY)) {
            row.put(
                    attribute.name(),
                    attribute.in(state.directory().policyOf(topic).attributes()));
        }
        String object = state.directory().objectsByTopic().getOrDefault(topic, "");
        MessageQueue retained = state.catalog().retentions().get(object);
        Retention retention = retained == null ? null : retained.retention();
        if (retained != null && retention != null) {
            row.put("RETMSGS", retained.backlog().depth())
                    .put("RETBYTES", retention.bytes())
                    .put("RETDROPPED", retained.counters().cleared())
                    .put("MSGAGE", ageOf(retained));
        }
        return row.put(
                        "SUBCOUNT",
                        state.catalog().subscriptionsTo(Address.topic(topic)).size())
                .build();
    }

    Map<String, String> connection(Client client) {
        Connection connection = client.status().connection();
        return withOrigin(new Row("CONN", Long.toString(client.number())), client)
                .putInstant("CONNECTED", client.status().since())
                .put("SESSIONS", client.sessionCount())
                .put("CONSUMERS", client.consumerCount())
                .put("TEMPORARIES", client.temporaryCount())
                .put("HBINT", connection.heartbeatInterval())
                .put("HBTIMEOUT", connection.heartbeatTimeout())
                .build();
    }

    Map<String, String> branch(Branches.Summary branch) {
        return new Row("XID", branch.id().toString())
                .put("STATE", branch.state())
                .put("ORIGIN", branch.origin())
                .put("USERID", branch.user())
                .put("AGE", secondsSince(branch.startedAt()))
                .put("SENT", branch.sent())
                .put("RECEIVED", branch.received())
                .build();
    }

    /** Tells a consumer from all others in a listing. */
    static long numberOf(Client client, int consumer) {
        return client.number() << Integer.SIZE | consumer;
    }

    static Row withHold(Row row, Client client, Client.Member member) {
        return withOrigin(row.put("CONN", client.number()), client)
                .put("HELD", member.consumer().unsettled())
                .put("HELDFOR", member.consumer().heldFor() / 1000)
                .put("TRANSACTED", member.session().isInTransaction());
    }

    static Row withOrigin(Row row, Client client) {
        return row.put("APPLTAG", client.status().applicationName())
                .put("CLIENTID", client.clientId())
                .put("USERID", userOf(client.status().connection().principal()))
                .put("CONNAME", client.status().connection().address());
    }

    private static String userOf(Principal principal) {
        return principal.user().isEmpty() ? principal.subject() : principal.user();
    }

    private Row withUse(Row row, MessageQueue queue) {
        return row.put("CURDEPTH", queue.backlog().depth())
                .put("IPPROCS", broker.dispatcher().consumersOf(queue));
    }

    private static Row withCounts(Row row, MessageQueue queue) {
        QueueCounters counters = queue.counters();
        return row.put("HELD", queue.backlog().held())
                .put("SETASIDE", queue.backlog().aside())
                .put("ENQUEUED", counters.enqueued())
                .put("ACKNOWLEDGED", counters.acknowledged())
                .put("EXPIRED", counters.expired())
                .put("DEADLETTERED", counters.deadLettered())
                .put("MOVED", counters.moved())
                .put("CLEARED", counters.cleared());
    }

    private long ageOf(MessageQueue queue) {
        return secondsSince(queue.backlog().longestWaitingSince(ledger.now()));
    }

    private static long micros(double millis) {
        return Math.min(LONGEST_QUEUE_TIME_MICROS, Math.round(millis * 1000));
    }

    private long secondsSince(long time) {
        return Math.max(0, ledger.now() - time) / 1000;
    }
}
