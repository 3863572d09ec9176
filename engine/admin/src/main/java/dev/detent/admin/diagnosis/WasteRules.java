package dev.detent.admin.diagnosis;

import static dev.detent.wire.admin.Figure.CONNECTS;
import static dev.detent.wire.admin.Figure.EMPTYGETS;
import static dev.detent.wire.admin.Figure.EXAMINED;
import static dev.detent.wire.admin.Figure.GETS;
import static dev.detent.wire.admin.Figure.INDEXED;
import static dev.detent.wire.admin.Figure.OPENS;
import static dev.detent.wire.admin.Figure.PUTS;
import static dev.detent.wire.admin.Figure.SCANNED;
import static dev.detent.wire.admin.Figure.SKIPPED;
import static dev.detent.wire.admin.Figure.VALIDGETS;
import static dev.detent.wire.admin.Figure.WAITED;
import static dev.detent.wire.admin.Figure.WOKEN;

import dev.detent.admin.diagnosis.Finding.Kind;
import dev.detent.admin.diagnosis.Finding.Step;
import java.util.ArrayList;
import java.util.List;

/** Habits of applications that cost the engine much and gain them little. Each rule needs both a ratio and a volume. */
final class WasteRules {
    private static final long LEAST_SKIPPED = 10_000;
    private static final int SKIPPED_PER_GET = 50;

    /** One pass over a deep queue is no fault. Reading each message so many times is. */
    private static final int REREADS = 5;

    private static final int LEAST_RESTARTS = 10;

    private static final long LEAST_WOKEN = 1000;
    private static final int WOKEN_PER_ARRIVAL = 10;
    private static final long LEAST_EMPTY_GETS = 1000;
    private static final int EMPTY_PER_VALID = 10;
    private static final long SHORT_WAIT_MILLIS = 100;
    private static final long LEAST_CONNECTS = 100;
    private static final int CALLS_PER_CONNECT = 3;

    private WasteRules() {}

    static List<Finding> apply(Survey survey) {
        List<Finding> findings = new ArrayList<>();
        for (TypedRow use : survey.selectors()) {
            if (scrolls(use, survey.queueOf(use))) {
                findings.add(scrolling(use, survey.queueOf(use)));
            }
            if (polls(use)) {
                findings.add(polling(use));
            }
        }
        survey.queues().values().stream().filter(WasteRules::isCrowded).forEach(queue -> findings.add(crowded(queue)));
        survey.applications().stream()
                .filter(WasteRules::churns)
                .forEach(application -> findings.add(churning(application)));
        return findings;
    }

    private static boolean scrolls(TypedRow use, TypedRow queue) {
        long skipped = use.recent(SKIPPED);
        long messages = queue.number("CURDEPTH") + queue.recent(PUTS) + queue.recent(VALIDGETS);
        // One consumer tests each message once, however many have left the queue since.
        boolean rereads = skipped >= REREADS * messages && (use.recent(OPENS) > 1 || queue.number("IPPROCS") > 1);
        // On a very deep queue, requesters give up before their scans have come through it once.
        boolean restarts = Math.min(use.recent(OPENS), use.recent(EMPTYGETS)) >= LEAST_RESTARTS
                && skipped >= LEAST_SKIPPED * use.recent(OPENS);
        return skipped >= LEAST_SKIPPED && skipped >= SKIPPED_PER_GET * use.recent(VALIDGETS) && (rereads || restarts);
    }

    private static Finding scrolling(TypedRow use, TypedRow queue) {
        String why = use.recent(INDEXED) > use.recent(SCANNED)
                ? "Its indexed term matches too many messages."
                : "No index serves it, so each new consumer reads from the head of the queue.";
        return new Finding(
                Kind.SCROLLING_SELECTOR,
                "The selector " + use.text("SELECTOR") + " scrolls through the queue " + use.quoted("QUEUE") + ".",
                List.of(
                        Words.LATELY + use.quoted("APPLTAG") + " had " + Words.count(use.recent(EXAMINED), "message")
                                + " examined for " + Words.count(use.recent(GETS), "get") + ", of which "
                                + use.recent(VALIDGETS) + " returned one.",
                        why
                                + (queue.has("QUEUE")
                                        ? " The queue has " + Words.count(queue.number("CURDEPTH"), "message") + "."
                                        : "")),
                List.of(new Step(
                        "Have the application select by equality on a value that few messages share, as in JMSCorrelationID = '...', which costs the same at any depth."
                                + " Until then keep the queue shallow, and add no consumers. This shows how it goes.",
                        figuresOf(use, "RECENTEXAMINED RECENTVALIDGETS"))));
    }

    private static boolean polls(TypedRow use) {
        long empty = use.recent(EMPTYGETS);
        return empty >= LEAST_EMPTY_GETS
                && empty >= EMPTY_PER_VALID * use.recent(VALIDGETS)
                && use.recent(WAITED) < SHORT_WAIT_MILLIS * empty;
    }

    private static Finding polling(TypedRow use) {
        long empty = use.recent(EMPTYGETS);
        return new Finding(
                Kind.POLLING,
                "The application " + use.quoted("APPLTAG") + " polls the queue " + use.quoted("QUEUE") + ".",
                List.of(
                        Words.LATELY + Words.count(empty, "empty get") + " and "
                                + Words.count(use.recent(VALIDGETS), "valid get") + ".",
                        "An empty get waited for " + use.recent(WAITED) / empty + " ms on average."),
                List.of(new Step(
                        "Have it keep a consumer open, and use a MessageListener or receive(30000): a waiting consumer costs nothing, and gets its message at once."
                                + " This shows how it goes.",
                        figuresOf(use, "RECENTEMPTYGETS RECENTVALIDGETS"))));
    }

    private static String figuresOf(TypedRow use, String figures) {
        return "DISPLAY SELSTATS(" + use.quoted("QUEUE") + ") WHERE(APPLTAG EQ " + use.quoted("APPLTAG") + ") "
                + figures;
    }

    private static boolean isCrowded(TypedRow queue) {
        return queue.number("IPPROCS") >= WOKEN_PER_ARRIVAL
                && queue.recent(WOKEN) >= Math.max(LEAST_WOKEN, WOKEN_PER_ARRIVAL * queue.recent(PUTS));
    }

    private static Finding crowded(TypedRow queue) {
        return new Finding(
                Kind.TOO_MANY_CONSUMERS,
                "Too many consumers wait on the queue " + queue.quoted("QUEUE") + ", and each arrival wakes them.",
                List.of(
                        "It has " + Words.count(queue.number("IPPROCS"), "consumer") + ".",
                        Words.LATELY + Words.count(queue.recent(PUTS), "arrival") + " caused "
                                + Words.count(queue.recent(WOKEN), "wake-up") + "."),
                List.of(new Step(
                        "More consumers make this worse. Use fewer, or selectors that test for equality, of which an arrival wakes only the one that matches. This lists them.",
                        "DISPLAY QSTATUS(" + queue.quoted("QUEUE") + ") TYPE(HANDLE) APPLTAG CONNAME SELECTOR")));
    }

    /** A connection that does nothing at all is a monitor's. */
    private static boolean churns(TypedRow application) {
        long connects = application.recent(CONNECTS);
        long calls = application.recent(GETS) + application.recent(PUTS);
        return connects >= LEAST_CONNECTS
                && connects >= 2 * application.number("CONNS")
                && calls >= connects / 2
                && calls <= CALLS_PER_CONNECT * connects;
    }

    private static Finding churning(TypedRow application) {
        return new Finding(
                Kind.CONNECT_PER_MESSAGE,
                "The application " + application.quoted("APPLTAG") + " connects for each message.",
                List.of(Words.LATELY + Words.count(application.recent(CONNECTS), "connection") + " for "
                        + Words.count(application.recent(PUTS), "send") + " and "
                        + Words.count(application.recent(GETS), "get") + "."),
                List.of(new Step(
                        "Have it keep one connection, or take them from a pool: the application server's, or Spring's CachingConnectionFactory. This shows how it goes.",
                        "DISPLAY APSTATS(" + application.quoted("APPLTAG")
                                + ") RECENTCONNECTS RECENTPUTS RECENTGETS")));
    }
}
