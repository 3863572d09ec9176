package dev.detent.admin.diagnosis;

import dev.detent.admin.diagnosis.Finding.Kind;
import dev.detent.admin.diagnosis.Finding.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What keeps messages from moving. */
final class StallRules {
    private static final long PATIENCE_SECONDS = 300;

    private StallRules() {}

    static List<Finding> apply(Survey survey) {
        List<Finding> findings = new ArrayList<>();
        survey.branches().stream()
                .filter(branch -> branch.text("STATE").equals("PREPARED") && branch.number("AGE") >= PATIENCE_SECONDS)
                .forEach(branch -> findings.add(inDoubt(branch)));
        survey.pauses().forEach(pause -> findings.add(paused(pause)));
        stalled(survey.holders().stream(), "HELDFOR", "CONN").forEach(holders -> findings.add(stuckConsumers(holders)));
        stalled(survey.groups().stream().filter(group -> group.number("WAITING") > 0), "STALLEDFOR", "QUEUE")
                .forEach(groups -> findings.add(stuckGroups(groups, survey.queueOf(groups.get(0)))));
        return findings;
    }

    /** Those that have stood still for too long, gathered by a key, the longest first. */
    private static Collection<List<TypedRow>> stalled(Stream<TypedRow> rows, String seconds, String key) {
        return rows.filter(row -> row.number(seconds) >= PATIENCE_SECONDS)
                .sorted(Comparator.comparingLong(row -> -row.number(seconds)))
                .collect(Collectors.groupingBy(row -> row.text(key), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** A scan by any other login succeeds, and does not list the branch. */
    private static String whoRecovers(TypedRow branch) {
        return branch.text("USERID").isEmpty()
                ? ""
                : " That sees it only if it logs in as " + branch.quoted("USERID")
                        + ", or as a user with the right RECOVER on the engine.";
    }

    private static Finding inDoubt(TypedRow branch) {
        String resolve = "RESOLVE INDOUBT(" + branch.quoted("XID") + ") ACTION(";
        return new Finding(
                Kind.IN_DOUBT,
                "The transaction " + branch.text("XID") + " is in doubt.",
                List.of(
                        "It is prepared, and was begun " + Words.span(branch.number("AGE")) + " ago by "
                                + branch.quoted("ORIGIN") + ".",
                        "It keeps back " + Words.count(branch.number("SENT"), "sent message") + " and "
                                + Words.count(branch.number("RECEIVED"), "received message") + "."),
                List.of(
                        new Step("Start its transaction manager, whose recovery will complete it."
                                + whoRecovers(branch)),
                        new Step(
                                "Only if that is gone for good, and the transaction's other resources committed:",
                                resolve + "COMMIT)"),
                        new Step("Or, if they rolled back:", resolve + "BACKOUT)")));
    }

    private static Finding paused(TypedRow pause) {
        return new Finding(
                Kind.PAUSED_ENDPOINT,
                pause.text("ENDPOINT") + " is paused, and takes nothing from " + pause.text("DEST") + ".",
                List.of(
                        "That was reported " + Words.span(pause.number("PAUSEDFOR")) + " ago on " + pause.connection()
                                + ".",
                        "The reason: " + pause.text("REASON")),
                List.of(new Step(
                        "Mend the cause. Then, in the application server, invoke resume on its MBean under dev.detent:type=Endpoint. This shows which server that is.",
                        "DISPLAY CONN(" + pause.text("CONN") + ") ALL")));
    }

    private static Finding stuckConsumers(List<TypedRow> holders) {
        TypedRow first = holders.get(0);
        String source = first.has("TOPIC") ? "topic " + first.quoted("TOPIC") : "queue " + first.quoted("QUEUE");
        List<String> evidence = new ArrayList<>();
        evidence.add("On " + first.connection() + " it holds " + Words.count(first.number("HELD"), "message")
                + ", and has " + (first.isOn("TRANSACTED") ? "committed" : "acknowledged") + " none for "
                + Words.span(first.number("HELDFOR")) + ".");
        if (holders.size() > 1) {
            evidence.add(
                    "The same goes for " + Words.count(holders.size() - 1L, "other consumer") + " on that connection.");
        }
        return new Finding(
                Kind.STUCK_CONSUMER,
                "A consumer of the " + source + " is stuck.",
                evidence,
                List.of(
                        new Step(
                                "Take a thread dump of the application: a listener hangs, or a commit or acknowledge is missing."),
                        stop(first)));
    }

    private static Step stop(TypedRow holder) {
        return new Step(
                "This frees the messages. It rolls back all of the connection's open work, and the application must connect again.",
                "STOP CONN(" + holder.text("CONN") + ")");
    }

    private static Finding stuckGroups(List<TypedRow> groups, TypedRow queue) {
        TypedRow first = groups.get(0);
        List<String> evidence = new ArrayList<>();
        evidence.add("None of its messages has been consumed for " + Words.span(first.number("STALLEDFOR"))
                + ", with at least " + Words.count(first.number("WAITING"), "message") + " waiting.");
        if (first.has("MSGID")) {
            evidence.add("Its message " + first.text("MSGID") + " has had "
                    + Words.count(first.number("FAILURES"), "failure") + ".");
        }
        if (groups.size() > 1) {
            evidence.add("The same goes for " + Words.count(groups.size() - 1L, "other group") + " on that queue.");
        }
        String what = first.isOn("STRICTORD")
                ? "The strict order"
                : first.has("GROUP") ? "The group " + first.quoted("GROUP") : "A group";
        return new Finding(
                Kind.STUCK_GROUP,
                what + " on " + first.quoted("QUEUE") + " is stuck.",
                evidence,
                List.of(freeing(first, queue)));
    }

    private static Step freeing(TypedRow group, TypedRow queue) {
        long failures = group.number("FAILURES");
        if (failures > 1 && queue.has("QUEUE")) {
            return new Step(
                    "Mend what makes the message fail. Or have it dead-lettered, with any other that fails as often, which lets the rest go on without it.",
                    "ALTER QLOCAL(" + queue.quoted("QUEUE") + ") BOTHRESH(" + failures + ")");
        }
        if (failures > 1) {
            return new Step("Mend what makes the message fail.");
        }
        return group.has("CONN")
                ? stop(group)
                : new Step("A transaction holds its first message. Have that completed.", "DISPLAY INDOUBT(*)");
    }
}
