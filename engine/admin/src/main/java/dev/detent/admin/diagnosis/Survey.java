package dev.detent.admin.diagnosis;

import static dev.detent.wire.AdminCommand.display;

import dev.detent.admin.Rows;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that the rules look at. There may be very many queues, and this may run in the engine's heap, so it has only those
 * that could matter to a rule. A queue's row has its attributes, status and statistics together.
 */
record Survey(
        TypedRow engine,
        Map<String, TypedRow> queues,
        List<TypedRow> applications,
        List<TypedRow> selectors,
        List<TypedRow> holders,
        List<TypedRow> groups,
        List<TypedRow> branches,
        List<TypedRow> pauses,
        List<TypedRow> links) {

    /** Of each kind it keeps so many, the gravest first. */
    private static final int MOST = 1000;

    private static final int QUEUES_PER_EXCHANGE = 100;
    private static final List<Subject> OF_QUEUE =
            List.of(Subject.QUEUE, Subject.QUEUE_STATUS, Subject.QUEUE_STATISTICS);

    static Survey of(Administrator engine) throws IOException {
        List<TypedRow> selectors = all(engine, Subject.SELECTOR_STATISTICS);
        List<TypedRow> groups = highest(engine, Subject.STALLED_GROUP, row -> row.number("STALLEDFOR"));
        List<TypedRow> links = all(engine, Subject.CHANNEL_STATUS);

        SortedSet<String> names = deepestAndBusiest(engine);
        selectors.stream().filter(use -> use.has("SELECTOR")).forEach(use -> {
            names.add(use.text("QUEUE"));
            names.add(ReplyRule.holdingQueueOf(use.text("QUEUE")));
        });
        groups.forEach(group -> names.add(group.text("QUEUE")));
        links.forEach(link -> names.add(link.text("XMITQ")));
        names.removeIf(name -> name.isEmpty() || name.endsWith("*"));

        return new Survey(
                all(engine, Subject.ENGINE).get(0),
                queuesNamed(engine, List.copyOf(names)),
                all(engine, Subject.APPLICATION_STATISTICS),
                selectors,
                highest(engine, Subject.HOLDER, row -> row.number("HELDFOR")),
                groups,
                highest(engine, Subject.BRANCH, row -> row.text("STATE").equals("PREPARED") ? row.number("AGE") : -1),
                highest(engine, Subject.PAUSED_ENDPOINT, row -> row.number("PAUSEDFOR")),
                links);
    }

    /** The queue that a row names. */
    TypedRow queueOf(TypedRow row) {
        return queues.getOrDefault(row.text("QUEUE"), TypedRow.NONE);
    }

    private static SortedSet<String> deepestAndBusiest(Administrator engine) throws IOException {
        Highest deepest = new Highest(row -> row.number("CURDEPTH"));
        Highest busiest = new Highest(row -> row.number("IPPROCS"));
        Rows.forEach(engine, display(Subject.QUEUE_STATUS, "*"), row -> {
            deepest.offer(row);
            busiest.offer(row);
        });
        return Stream.concat(deepest.rows().stream(), busiest.rows().stream())
                .filter(row -> row.number("CURDEPTH") + row.number("IPPROCS") > 0)
                .map(row -> row.text("QUEUE"))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Map<String, TypedRow> queuesNamed(Administrator engine, List<String> names) throws IOException {
        Map<String, TypedRow> queues = new LinkedHashMap<>();
        for (int from = 0; from < names.size(); from += QUEUES_PER_EXCHANGE) {
            List<AdminCommand> commands = names.stream()
                    .skip(from)
                    .limit(QUEUES_PER_EXCHANGE)
                    .flatMap(name -> OF_QUEUE.stream().map(subject -> display(subject, name)))
                    .toList();
            for (AdminResult result : engine.executeAll(commands)) {
                for (Map<String, String> row : result.rowsOrThrow()) {
                    queues.computeIfAbsent(new TypedRow(row).text("QUEUE"), name -> new TypedRow(new HashMap<>()))
                            .row()
                            .putAll(withoutZeros(row));
                }
            }
        }
        return queues;
    }

    /** Most figures are 0, and a missing one reads the same. */
    private static Map<String, String> withoutZeros(Map<String, String> row) {
        Map<String, String> kept = new HashMap<>(row);
        kept.entrySet()
                .removeIf(
                        value -> value.getValue().equals("0") && !value.getKey().equals("QUEUE"));
        return kept;
    }

    private static List<TypedRow> highest(Administrator engine, Subject subject, ToLongFunction<TypedRow> rank)
            throws IOException {
        Highest highest = new Highest(rank);
        Rows.forEach(engine, display(subject, "*"), highest::offer);
        return highest.rows();
    }

    private static List<TypedRow> all(Administrator engine, Subject subject) throws IOException {
        return engine.execute(display(subject, "*")).stream().map(TypedRow::new).toList();
    }

    /** Keeps the rows of the highest rank, and gives them in the order in which they came. */
    private static final class Highest {
        private record Ranked(long rank, long place, TypedRow row) {}

        private final Queue<Ranked> kept =
                new PriorityQueue<>(Comparator.comparingLong(Ranked::rank).thenComparingLong(each -> -each.place));
        private final ToLongFunction<TypedRow> rank;
        private long offered;

        Highest(ToLongFunction<TypedRow> rank) {
            this.rank = rank;
        }

        void offer(Map<String, String> values) {
            TypedRow row = new TypedRow(values);
            kept.add(new Ranked(rank.applyAsLong(row), offered++, row));
            if (kept.size() > MOST) {
                kept.remove();
            }
        }

        List<TypedRow> rows() {
            return kept.stream()
                    .sorted(Comparator.comparingLong(Ranked::place))
                    .map(Ranked::row)
                    .toList();
        }
    }
}
