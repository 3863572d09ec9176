package dev.detent.admin.diagnosis;

import static dev.detent.wire.AdminCommand.display;

import dev.detent.admin.Rows;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that the rules look at. A queue's row has its attributes, status and statistics together, or only its recent counts
 * if it has neither messages nor consumers.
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

    static Survey of(Administrator engine) throws IOException {
        Map<String, TypedRow> queues = new LinkedHashMap<>();
        for (Subject subject : List.of(Subject.QUEUE, Subject.QUEUE_STATUS, Subject.QUEUE_STATISTICS)) {
            Rows.forEach(engine, display(subject, "*"), row -> {
                TypedRow queue =
                        queues.computeIfAbsent(new TypedRow(row).text("QUEUE"), name -> new TypedRow(new HashMap<>()));
                boolean isIdle = subject == Subject.QUEUE ? isIdle(new TypedRow(row)) : !queue.has("DEFTYPE");
                // There may be very many queues, and this may run in the engine's heap. Most figures are 0.
                row.forEach((key, value) -> {
                    if (key.equals("QUEUE") || (!value.equals("0") && (!isIdle || key.startsWith("RECENT")))) {
                        queue.row().put(key.intern(), value);
                    }
                });
            });
        }
        return new Survey(
                all(engine, Subject.ENGINE).get(0),
                queues,
                all(engine, Subject.APPLICATION_STATISTICS),
                all(engine, Subject.SELECTOR_STATISTICS),
                all(engine, Subject.HOLDER),
                all(engine, Subject.STALLED_GROUP),
                all(engine, Subject.BRANCH),
                all(engine, Subject.PAUSED_ENDPOINT),
                all(engine, Subject.CHANNEL_STATUS));
    }

    /** The queue that a row names. */
    TypedRow queueOf(TypedRow row) {
        return queues.getOrDefault(row.text("QUEUE"), TypedRow.NONE);
    }

    private static boolean isIdle(TypedRow queue) {
        return queue.number("CURDEPTH") == 0 && queue.number("IPPROCS") == 0;
    }

    private static List<TypedRow> all(Administrator engine, Subject subject) throws IOException {
        return engine.execute(display(subject, "*")).stream().map(TypedRow::new).toList();
    }
}
