package dev.detent.core;

import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Storage;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueAttribute;
import dev.detent.core.state.State;
import dev.detent.wire.AdminCommand.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Answers {@code DISPLAY} commands. */
final class Inquiries {
    private final Ledger ledger;
    private final State state;
    private final Storage storage;
    private final Dispatcher dispatcher;
    private final Roster roster;
    private final Broker.Identity identity;
    private final long startedAt;

    Inquiries(Ledger ledger, Storage storage, Dispatcher dispatcher, Roster roster, Broker.Identity identity) {
        this.ledger = ledger;
        this.state = ledger.state();
        this.storage = storage;
        this.dispatcher = dispatcher;
        this.roster = roster;
        this.identity = identity;
        this.startedAt = ledger.now();
    }

    List<Map<String, String>> display(Subject subject, String pattern) {
        if (subject == Subject.ENGINE) {
            return List.of(engineRow());
        }
        List<MessageQueue> found = new ArrayList<>();
        for (MessageQueue queue : state.catalog().all()) {
            if (subjectOf(queue) == subject && matches(pattern, nameOf(queue))) {
                found.add(queue);
            }
        }
        found.sort(Comparator.comparing(Inquiries::nameOf));
        return found.stream().map(this::rowOf).toList();
    }

    private Map<String, String> engineRow() {
        long queues = state.catalog().all().stream()
                .filter(queue -> subjectOf(queue) == Subject.QUEUE)
                .count();
        Map<String, String> row = new LinkedHashMap<>();
        row.put("NAME", identity.name());
        row.put("STORE", identity.store());
        put(row, "EPOCH", identity.epoch());
        put(row, "UPTIME", (ledger.now() - startedAt) / 1000);
        put(row, "CONNECTIONS", roster.size());
        put(row, "QUEUES", queues);
        put(row, "SUBSCRIPTIONS", state.catalog().all().size() - queues);
        put(row, "MESSAGES", state.entries());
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
            row.put("CLIENTID", terms.isDurable() ? terms.owner() : "");
            row.put("TOPIC", terms.topic().name());
            row.put("SELECTOR", Objects.requireNonNullElse(terms.selector(), ""));
        }
        put(row, "CURDEPTH", queue.backlog().size());
        put(row, "HELD", queue.backlog().held());
        put(row, "CONSUMERS", dispatcher.consumersOf(queue));
        put(row, "ENQUEUED", queue.tally().enqueued());
        put(row, "ACKNOWLEDGED", queue.tally().acknowledged());
        put(row, "EXPIRED", queue.tally().expired());
        put(row, "CLEARED", queue.tally().cleared());
        return row;
    }

    private static void put(Map<String, String> row, String attribute, long value) {
        row.put(attribute, Long.toString(value));
    }

    private static Subject subjectOf(MessageQueue queue) {
        return queue.definition() instanceof Change.QueueDefined ? Subject.QUEUE : Subject.SUBSCRIPTION;
    }

    /** A non-durable subscription has no name. */
    private static String nameOf(MessageQueue queue) {
        return queue.definition() instanceof Change.QueueDefined defined
                ? defined.address().name()
                : Objects.requireNonNullElse(((Change.Subscribed) queue.definition()).name(), "");
    }

    private static boolean matches(String pattern, String name) {
        return pattern.endsWith("*")
                ? name.startsWith(pattern.substring(0, pattern.length() - 1))
                : name.equals(pattern);
    }
}
