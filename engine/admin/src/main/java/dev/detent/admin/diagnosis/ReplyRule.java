package dev.detent.admin.diagnosis;

import static dev.detent.wire.admin.Figure.DESTRUCTIVE;
import static dev.detent.wire.admin.Figure.EMPTYGETS;
import static dev.detent.wire.admin.Figure.GETS;
import static dev.detent.wire.admin.Figure.OPENS;
import static dev.detent.wire.admin.Figure.VALIDGETS;

import dev.detent.admin.diagnosis.Finding.Kind;
import dev.detent.admin.diagnosis.Finding.Step;
import dev.detent.wire.Names;
import dev.detent.wire.admin.Attribute;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Replies that pile up because their requesters have stopped waiting. The cure discards messages, so it is wary. */
final class ReplyRule {
    private static final long LEAST_CAP_SECONDS = 60;

    /** The cap is so many times the longest that a getter, or a message that was consumed, has waited. */
    private static final int MARGIN = 3;

    private static final long LONGEST_QTIME = 999_999_999;
    private static final int LEAST_OPENS = 10;
    private static final String SUFFIX = ".ABANDONED";

    private ReplyRule() {}

    static List<Finding> apply(Survey survey) {
        Map<String, List<TypedRow>> uses =
                survey.selectors().stream().collect(Collectors.groupingBy(use -> use.text("QUEUE")));
        return survey.queues().values().stream()
                .filter(queue ->
                        queue.text("DEFTYPE").equals("PREDEFINED") && queue.number("OLDAGE") >= 2 * capFor(queue))
                .filter(queue -> isForReplies(queue, uses.getOrDefault(queue.text("QUEUE"), List.of())))
                .map(queue -> abandoned(queue, survey))
                .toList();
    }

    /** Where its cure moves a queue's old replies. */
    static String holdingQueueOf(String queue) {
        return Names.cut(queue, Names.MAX_LENGTH - SUFFIX.length()) + SUFFIX;
    }

    /** Nobody takes whatever comes next, and someone either opens a consumer for each get or has waited in vain. */
    private static boolean isForReplies(TypedRow queue, List<TypedRow> uses) {
        List<TypedRow> active = uses.stream()
                .filter(use -> use.number("IPPROCS") + use.recent(DESTRUCTIVE) > 0)
                .toList();
        if (active.isEmpty() || !active.stream().allMatch(use -> use.has("SELECTOR"))) {
            return false;
        }
        boolean oneConsumerEach = queue.recent(OPENS) >= LEAST_OPENS && queue.recent(OPENS) >= queue.recent(VALIDGETS);
        return queue.number(EMPTYGETS.name()) > 0 && (oneConsumerEach || queue.isOn("OLDCORREL"));
    }

    private static long capFor(TypedRow queue) {
        long micros = queue.has("QTIME")
                ? Stream.of(queue.text("QTIME").split(", "))
                        .mapToLong(Long::parseLong)
                        .max()
                        .orElse(0)
                : 0;
        if (micros >= LONGEST_QTIME) {
            return Integer.MAX_VALUE; // Messages of any age may yet be consumed.
        }
        long millis = Math.max(queue.number("MAXWAIT"), micros / 1000);
        return Math.max(LEAST_CAP_SECONDS, (MARGIN * millis + 999) / 1000);
    }

    private static Finding abandoned(TypedRow queue, Survey survey) {
        long cap = capFor(queue);
        String life = queue.text("OLDLIFE").equals("NOLIMIT")
                ? "never expire"
                : "live for " + Words.span(queue.number("OLDLIFE"));
        List<Step> remedy = new ArrayList<>();
        if (Attribute.CAPEXPRY.numberIn(queue.row(), Long.MAX_VALUE) > 10 * cap) {
            remedy.add(new Step(
                    "If nobody comes back for a reply later, have new ones discarded after " + Words.span(cap) + ".",
                    "ALTER QLOCAL(" + queue.quoted("QUEUE") + ") CAPEXPRY(" + 10 * cap + ")"));
        }
        remedy.add(clearingOut(queue, cap, survey));
        return new Finding(
                Kind.ABANDONED_REPLIES,
                "The queue " + queue.quoted("QUEUE") + " is filling with replies that nobody collects.",
                List.of(
                        "Of its " + Words.count(queue.number("CURDEPTH"), "message") + ", at least 100 are "
                                + Words.span(queue.number("OLDAGE")) + " old or more, and they " + life + ".",
                        "All of its consumers have selectors, and no empty get has waited for more than "
                                + Words.millis(queue.number("MAXWAIT")) + ".",
                        Words.LATELY + Words.count(queue.recent(GETS), "get") + ", " + queue.recent(EMPTYGETS)
                                + " of them empty."),
                remedy);
    }

    private static Step clearingOut(TypedRow queue, long cap, Survey survey) {
        String name = holdingQueueOf(queue.text("QUEUE"));
        long before = Instant.parse(queue.text("TAKEN")).minusSeconds(cap).toEpochMilli();
        List<String> commands = new ArrayList<>();
        if (!survey.queues().containsKey(name)) {
            commands.add("DEFINE QLOCAL(" + Names.quoted(name) + ") MAXDEPTH(NOLIMIT)");
        }
        commands.add("MOVE QLOCAL(" + queue.quoted("QUEUE") + ") TOQLOCAL(" + Names.quoted(name)
                + ") TYPE(ADD) SELECTOR('JMSTimestamp BETWEEN 1 AND " + before + "')");
        return new Step(
                "A cap does not touch the replies that are already queued. Move those that are over " + Words.span(cap)
                        + " old, by their senders' clocks, to a queue that you can inspect and then delete.",
                commands);
    }
}
