package dev.detent.admin.diagnosis;

import dev.detent.admin.diagnosis.Finding.Kind;
import dev.detent.admin.diagnosis.Finding.Step;
import java.util.ArrayList;
import java.util.List;

/** What keeps messages from crossing to another engine. */
final class LinkRules {
    /** A pause for a full queue ends sooner, by default. */
    private static final long PATIENCE_SECONDS = 30;

    private LinkRules() {}

    static List<Finding> apply(Survey survey) {
        List<Finding> findings = new ArrayList<>();
        for (TypedRow link : survey.links()) {
            String status = link.text("STATUS");
            if (link.isOn("OUTOFSTEP")) {
                findings.add(outOfStep(link));
            } else if (status.equals("RETRYING")) {
                findings.add(stalled(
                        link,
                        "cannot reach its receiver",
                        new Step(
                                "Mend the cause. The channel tries again by itself, or at once with this.",
                                "START CHANNEL(" + link.quoted("CHANNEL") + ")")));
            } else if (status.equals("PAUSED") && link.number("STATUSAGE") >= PATIENCE_SECONDS) {
                findings.add(stalled(link, "is paused", new Step("Mend the cause. The channel then goes on.")));
            }
        }
        survey.queues().values().stream()
                .filter(queue -> queue.text("USAGE").equals("XMITQ") && queue.number("CURDEPTH") > 0)
                .forEach(queue -> addIfUnserved(queue, survey.links(), findings));
        return findings;
    }

    private static Finding outOfStep(TypedRow link) {
        return new Finding(
                Kind.LINK_OUT_OF_STEP,
                "The two ends of the channel " + link.quoted("CHANNEL") + " are out of step, so it carries nothing.",
                evidence(link),
                List.of(new Step(
                        "Make sure that only one copy of each engine runs, and reconcile what was lost or may repeat. Then let the link go on.",
                        "RESET CHANNEL(" + link.quoted("CHANNEL") + ")")));
    }

    private static Finding stalled(TypedRow link, String how, Step remedy) {
        return new Finding(
                Kind.STALLED_LINK,
                "The channel " + link.quoted("CHANNEL") + " " + how + ".",
                evidence(link),
                List.of(remedy));
    }

    private static List<String> evidence(TypedRow link) {
        List<String> evidence = new ArrayList<>();
        evidence.add("It has been " + link.text("STATUS") + " for " + Words.span(link.number("STATUSAGE")) + ".");
        evidence.add("The cause: " + link.text("LASTERROR"));
        if (link.has("XMITQ")) {
            evidence.add("Its queue " + link.quoted("XMITQ") + " has " + Words.count(link.number("XQMSGSA"), "message")
                    + ", with " + link.number("CURMSGS") + " in doubt.");
        }
        return evidence;
    }

    private static void addIfUnserved(TypedRow queue, List<TypedRow> links, List<Finding> findings) {
        List<TypedRow> senders = links.stream()
                .filter(link -> link.text("XMITQ").equals(queue.text("QUEUE")))
                .toList();
        if (senders.stream().allMatch(link -> link.text("STATUS").equals("STOPPED"))) {
            findings.add(new Finding(
                    Kind.STALLED_LINK,
                    "No started channel serves the transmission queue " + queue.quoted("QUEUE") + ".",
                    List.of("It has " + Words.count(queue.number("CURDEPTH"), "message") + ", the oldest for "
                            + Words.span(queue.number("MSGAGE")) + "."),
                    List.of(
                            senders.isEmpty()
                                    ? new Step("Define a channel with CHLTYPE(SDR) and this XMITQ, and start it.")
                                    : new Step(
                                            "Start its channel.",
                                            "START CHANNEL(" + senders.get(0).quoted("CHANNEL") + ")"))));
        }
    }
}
