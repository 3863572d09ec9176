package dev.detent.admin.diagnosis;

import dev.detent.admin.diagnosis.Finding.Kind;
import dev.detent.admin.diagnosis.Finding.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What stops the whole engine from doing its work. */
final class EngineRules {
    /** Tools that renew a certificate of 90 days do so when it has 30 left. */
    private static final Duration NOTICE = Duration.ofDays(21);

    private static final long TWO_DAYS = Duration.ofDays(2).toSeconds();

    private EngineRules() {}

    static List<Finding> apply(Survey survey) {
        TypedRow engine = survey.engine();
        List<Finding> findings = new ArrayList<>();
        if (engine.isOn("HELD")) {
            findings.add(new Finding(
                    Kind.HELD_ENGINE,
                    "The engine is held, so only administrators can connect.",
                    List.of("It was restored or salvaged, and has " + Words.count(engine.number("MESSAGES"), "message")
                            + "."),
                    List.of(new Step(
                            "Make sure that the engine from which it was copied has stopped for good, then release it.",
                            "RESUME QMGR"))));
        }
        if (engine.text("QUIESCE").startsWith("QUIESC")) {
            findings.add(new Finding(
                    Kind.QUIESCED_ENGINE,
                    "The engine takes no new connections or sends.",
                    List.of("An administrator has quiesced it."),
                    List.of(new Step("If it is not about to be stopped, let it take work again.", "RESUME QMGR"))));
        }
        if (engine.isOn("DISKFULL")) {
            findings.add(fullDisk(survey));
        }
        if (engine.has("CERTLEFT") && engine.number("CERTLEFT") < NOTICE.toSeconds()) {
            findings.add(expiry(engine));
        }
        if (engine.number("SETASIDE") > 0) {
            findings.add(new Finding(
                    Kind.SET_ASIDE,
                    "Messages are set aside, and are not being delivered.",
                    List.of(Words.count(engine.number("SETASIDE"), "message") + " would have expired during "
                            + Words.span(engine.number("DOUBTEDTIME"))
                            + " of downtime for which only the wall clock vouches."),
                    List.of(new Step(
                            "If the engine was down for so long, do nothing: they expire within a day. If the clock was wrong, bring them back.",
                            "REINSTATE QMGR"))));
        }
        return findings;
    }

    private static Finding expiry(TypedRow engine) {
        long left = engine.number("CERTLEFT");
        return new Finding(
                Kind.EXPIRING_CERTIFICATE,
                left > 0
                        ? "The engine's certificate expires in "
                                + (left < TWO_DAYS
                                        ? Words.span(left)
                                        : Words.count(Duration.ofSeconds(left).toDays(), "day"))
                                + "."
                        : "The engine's certificate has expired, so clients refuse new connections.",
                List.of("It, or one in its chain, is valid until " + engine.text("CERTEXPIRY") + "."),
                List.of(new Step(
                        "Put a new one into the files of tls.certificate and tls.key. The engine takes it up by itself, and this then shows its date.",
                        "DISPLAY QMSTATUS CERTEXPIRY")));
    }

    private static Finding fullDisk(Survey survey) {
        List<String> evidence = new ArrayList<>();
        evidence.add("The engine has " + Words.count(survey.engine().number("MESSAGES"), "message") + ".");
        survey.queues().values().stream()
                .filter(queue -> queue.number("CURDEPTH") > 0)
                .sorted(Comparator.comparingLong(queue -> -queue.number("CURDEPTH")))
                .limit(3)
                .forEach(queue -> evidence.add("The queue " + queue.quoted("QUEUE") + " has "
                        + Words.count(queue.number("CURDEPTH"), "message") + " and "
                        + Words.count(queue.number("IPPROCS"), "consumer") + "."));
        return new Finding(
                Kind.FULL_DISK,
                "The store is full, so persistent sends are refused.",
                evidence,
                List.of(new Step(
                        "Give the store more space, or have the backlog consumed. These show where it is.",
                        "DISPLAY QSTATUS(*) WHERE(CURDEPTH GT 0)",
                        "DISPLAY SBSTATUS(*) WHERE(CURDEPTH GT 0)")));
    }
}
