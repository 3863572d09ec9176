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
        Facts engine,
        Map<String, Facts> queues,
        List<Facts> applications,
        List<Facts> selectors,
        List<Facts> holders,
        List<Facts> groups,
        List<Facts> branches,
        List<Facts> pauses,
        List<Facts> links) {

    static Survey of(Administrator engine) throws IOException {
        Map<String, Facts> queues = new LinkedHashMap<>();
        for (Subject subject : List.of(Subject.QUEUE, Subject.QUEUE_STATUS, Subject.QUEUE_STATISTICS)) {
            Rows.forEach(engine, display(subject, "*"), row -> {
                Facts queue = queues.computeIfAbsent(new Facts(row).text("QUEUE"), name -> new Facts(new HashMap<>()));
                boolean isIdle = subject == Subject.QUEUE ? isIdle(new Facts(row)) : !queue.has("DEFTYPE");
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
    Facts queueOf(Facts row) {
        return queues.getOrDefault(row.text("QUEUE"), Facts.NONE);
    }

    private static boolean isIdle(Facts queue) {
        return queue.number("CURDEPTH") == 0 && queue.number("IPPROCS") == 0;
    }

    private static List<Facts> all(Administrator engine, Subject subject) throws IOException {
        return engine.execute(display(subject, "*")).stream().map(Facts::new).toList();
    }
}
