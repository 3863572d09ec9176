package dev.detent.core;

import dev.detent.core.journal.Change;
import dev.detent.core.journal.Storage;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueAttribute;
import dev.detent.core.state.State;
import dev.detent.wire.AdminCommand.Subject;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Answers {@code DISPLAY} commands. */
final class Inquiries {
    private final Broker broker;
    private final State state;
    private final Storage storage;
    private final Broker.Identity identity;
    private final long startedAt;

    Inquiries(Broker broker, Storage storage, Broker.Identity identity) {
        this.broker = broker;
        this.state = broker.ledger.state();
        this.storage = storage;
        this.identity = identity;
        this.startedAt = broker.ledger.now();
    }

    List<Map<String, String>> display(Subject subject, String pattern) {
        return switch (subject) {
            case ENGINE -> List.of(engineRow());
            case QUEUE, SUBSCRIPTION -> rows(queuesOf(subject), Inquiries::nameOf, pattern, this::rowOf);
            case BRANCH -> rows(broker.branches.all().stream(), branch -> branch.id.toString(), pattern, this::rowOf);
            case USER ->
                rows(state.passwordHashes().keySet().stream(), name -> name, pattern, name -> Map.of("USER", name));
            default -> List.of();
        };
    }

    private static <T> List<Map<String, String>> rows(
            Stream<T> items, Function<T, String> nameOf, String pattern, Function<T, Map<String, String>> rowOf) {
        return items.filter(item -> matches(pattern, nameOf.apply(item)))
                .sorted(Comparator.comparing(nameOf))
                .map(rowOf)
                .toList();
    }

    private Map<String, String> engineRow() {
        Map<String, String> row = new LinkedHashMap<>();
        row.put("NAME", identity.name());
        row.put("STORE", identity.store());
        put(row, "EPOCH", identity.epoch());
        put(row, "UPTIME", secondsSince(startedAt));
        put(row, "CONNECTIONS", broker.roster.connected());
        put(row, "QUEUES", queuesOf(Subject.QUEUE).count());
        put(row, "SUBSCRIPTIONS", queuesOf(Subject.SUBSCRIPTION).count());
        put(row, "MESSAGES", state.entries());
        put(row, "INDOUBT", state.inDoubt().size());
        row.put("DISKFULL", storage.isFull() ? "YES" : "NO");
        put(row, "DISCARDED", state.discarded());
        return row;
    }

    private Map<String, String> rowOf(MessageQueue queue) {
        Map<String, String> row = new LinkedHashMap<>();
        if (queue.definition() instanceof Change.QueueDefined defined) {
            row.put("QUEUE", nameOf(queue));
            for (QueueAttribute attribute : QueueAttribute.values()) {
                row.put(attribute.name(), attribute.in(defined.attributes()));
            }
        } else if (queue.definition() instanceof Change.Subscribed terms) {
            row.put("SUB", nameOf(queue));
            row.put("CLIENTID", terms.source().subscription() == null ? "" : terms.owner());
            row.put("TOPIC", terms.topic().name());
            row.put("SELECTOR", Objects.requireNonNullElse(terms.source().selector(), ""));
        }
        put(row, "CURDEPTH", queue.backlog().size());
        put(row, "HELD", queue.backlog().held());
        put(row, "CONSUMERS", broker.dispatcher.consumersOf(queue));
        put(row, "ENQUEUED", queue.tally().enqueued());
        put(row, "ACKNOWLEDGED", queue.tally().acknowledged());
        put(row, "EXPIRED", queue.tally().expired());
        put(row, "DEADLETTERED", queue.tally().deadLettered());
        put(row, "CLEARED", queue.tally().cleared());
        return row;
    }

    private Map<String, String> rowOf(Branch branch) {
        Map<String, String> row = new LinkedHashMap<>();
        row.put("XID", branch.id.toString());
        row.put("STATE", broker.branches.stateOf(branch));
        row.put("ORIGIN", branch.origin);
        put(row, "AGE", secondsSince(branch.startedAt));
        put(row, "SENT", branch.sends.size());
        put(row, "RECEIVED", branch.receivedCount());
        return row;
    }

    private long secondsSince(long time) {
        return Math.max(0, broker.ledger.now() - time) / 1000;
    }

    private Stream<MessageQueue> queuesOf(Subject subject) {
        return state.catalog().all().stream()
                .filter(queue -> (queue.definition() instanceof Change.QueueDefined) == (subject == Subject.QUEUE));
    }

    private static void put(Map<String, String> row, String attribute, long value) {
        row.put(attribute, Long.toString(value));
    }

    /** A consumer's own subscription has no name. */
    private static String nameOf(MessageQueue queue) {
        return queue.definition() instanceof Change.QueueDefined defined
                ? defined.address().name()
                : Objects.requireNonNullElse(
                        ((Change.Subscribed) queue.definition()).source().subscription(), "");
    }

    private static boolean matches(String pattern, String name) {
        return pattern.endsWith("*")
                ? name.startsWith(pattern.substring(0, pattern.length() - 1))
                : name.equals(pattern);
    }
}
