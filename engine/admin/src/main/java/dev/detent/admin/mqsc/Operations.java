package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.syntax.Parameter;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import dev.detent.wire.admin.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The commands that act on messages, connections and transactions. */
final class Operations {
    private Operations() {}

    static Action clear(Arguments given) {
        given.finishWithOptions("CMDSCOPE", "QSGDISP");
        return Action.of(plain(Verb.CLEAR, given), "AMQ8022I: Detent queue cleared.");
    }

    static Action move(Arguments given) {
        Map<String, String> options = new LinkedHashMap<>();
        Parameter target = given.take(Option.TO);
        if (given.takeChoice("TYPE", "MOVE", "ADD").equals("ADD")) {
            options.put(Option.ADD, Form.YES);
        }
        Definitions.add(given, Attribute.SELECTOR, options);
        given.finishWithOptions("CMDSCOPE", "QSGDISP");
        options.put(Option.TO, given.require(target, "TOQLOCAL(name)").text());
        return new Action(
                List.of(new AdminCommand(Verb.MOVE, Subject.QUEUE, given.name(), options)),
                results -> moved(results.get(0)));
    }

    static Action resetStatistics(Arguments given) {
        given.finishWithOptions("CMDSCOPE");
        return Action.of(plain(Verb.RESET, given), rows -> {
            List<String> lines = new ArrayList<>();
            for (Map<String, String> row : rows) {
                lines.add(
                        given.noun == Noun.QSTATS
                                ? "DTN0007I: Queue statistics reset."
                                : "DTN0021I: Statistics reset.");
                lines.addAll(Columns.of(row));
            }
            return rows.isEmpty() ? Display.notFound(given.name()) : Reply.done(lines);
        });
    }

    static Action stopConnection(Arguments given) {
        given.finishWithOptions("EXTCONN");
        return Action.of(plain(Verb.STOP, given), "AMQ8457I: Detent connection stopped.");
    }

    static Action resolve(Arguments given) {
        Parameter action = given.take("ACTION");
        given.finishWithOptions("CMDSCOPE", "NID");
        String decision = given.require(action, "ACTION(COMMIT), ACTION(BACKOUT) or ACTION(FORGET)")
                .choice(List.of("COMMIT", "BACKOUT", "FORGET"));
        Verb verb = decision.equals("BACKOUT") ? Verb.ROLLBACK : Verb.valueOf(decision);
        String done = verb == Verb.FORGET ? "forgotten" : verb == Verb.COMMIT ? "committed" : "backed out";
        // Unquoted, an XID's hex digits have been folded.
        String xid = given.name().toLowerCase(Locale.ROOT);
        return Action.of(new AdminCommand(verb, Subject.BRANCH, xid, Map.of()), "DTN0008I: Transaction " + done + ".");
    }

    static Action suspend(Arguments given) {
        refuseClusters("SUSPEND", given);
        boolean drain = given.takeChoice("MODE", "QUIESCE", "DRAIN").equals("DRAIN");
        given.finishWithOptions("CMDSCOPE");
        return Action.of(
                plain(Verb.SUSPEND, given).with(Option.DRAIN, drain ? Form.YES : Form.NO),
                "DTN0040I: Detent queue manager is quiescing. DISPLAY QMSTATUS shows when it is done.");
    }

    static Action resume(Arguments given) {
        refuseClusters("RESUME", given);
        given.finishWithOptions("CMDSCOPE");
        return Action.of(plain(Verb.RESUME, given), "DTN0009I: Detent queue manager resumed.");
    }

    static Action stopEngine(Arguments given) {
        given.finishWithOptions("CMDSCOPE");
        return Action.of(plain(Verb.STOP, given), "DTN0041I: Detent queue manager is stopping.");
    }

    private static void refuseClusters(String verb, Arguments given) {
        for (String other : List.of("CLUSTER", "CLUSNL", "FACILITY", "LOG")) {
            if (given.take(other) != null) {
                given.refuse(verb + " QMGR " + other, verb + " QMGR by itself acts on the whole engine.");
            }
        }
    }

    static Action reinstate(Arguments given) {
        given.finishWithOptions();
        return Action.of(
                plain(Verb.REINSTATE, given), "DTN0012I: No downtime is in doubt, and no message is set aside.");
    }

    static Action upgrade(Arguments given) {
        given.finishWithOptions();
        return Action.of(
                plain(Verb.UPGRADE, given), "DTN0013I: The store has the newest format that its engine knows.");
    }

    static Action ping(Arguments given) {
        given.finishWithOptions();
        return Action.of(plain(Verb.DISPLAY, given), "AMQ8415I: Ping Detent Queue Manager command complete.");
    }

    private static AdminCommand plain(Verb verb, Arguments given) {
        return new AdminCommand(verb, given.noun.subject, given.name(), Map.of());
    }

    /** A refusal can come after some steps, whose messages stay moved. */
    private static Reply moved(AdminResult result) {
        String counts = "DTN0006I: Messages moved: " + sum(result, "MOVED") + ". Left because they are in use: "
                + sum(result, "SKIPPED") + ".";
        Refusal refusal = result.refusal();
        if (refusal == null) {
            return Reply.done(counts);
        }
        List<String> lines = new ArrayList<>(result.rows().isEmpty() ? List.of() : List.of(counts));
        lines.addAll(Reply.refused(refusal).lines());
        return new Reply(Outcome.FAILED, lines, refusal);
    }

    private static long sum(AdminResult result, String key) {
        return result.rows().stream()
                .mapToLong(row -> Long.parseLong(row.getOrDefault(key, "0")))
                .sum();
    }
}
