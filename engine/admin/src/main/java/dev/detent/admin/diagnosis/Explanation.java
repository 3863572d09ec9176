package dev.detent.admin.diagnosis;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Option;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Why a message is not being delivered.
 *
 * @param found whether it is on the queue, or on its way there in a transaction
 * @param lines sentences that quote what clients chose, so show them through {@link dev.detent.wire.Printable}
 */
public record Explanation(boolean found, List<String> lines) {
    /** Throws the engine's refusal, if there is no such queue or the ID has another form. */
    public static Explanation of(Administrator engine, String queue, String messageId) throws IOException {
        TypedRow message = new TypedRow(
                engine.execute(AdminCommand.display(Subject.MESSAGE, queue).with(Option.MESSAGE_ID, messageId))
                        .get(0));
        return switch (message.text("STATE")) {
            case "ABSENT" ->
                new Explanation(
                        false,
                        List.of(
                                "The message is not on the queue " + message.quoted("QUEUE") + ".",
                                "It was consumed, expired, dead-lettered, moved or cleared, or it never arrived. The engine keeps no trace of it."));
            case "UNCOMMITTED" ->
                new Explanation(
                        true,
                        List.of("The message is sent but not committed, in "
                                + (message.has("XID")
                                        ? "the XA branch " + message.text("XID")
                                        : "a transaction of " + message.connection())
                                + "."));
            default -> new Explanation(true, queued(message));
        };
    }

    private static List<String> queued(TypedRow message) {
        List<String> lines =
                message.text("STATE").equals("HELD") ? new ArrayList<>(List.of(holder(message))) : obstacles(message);
        if (lines.isEmpty()) {
            lines.add(
                    "Nothing holds it back: a consumer that matches is asking for messages, and will come to it in turn.");
        }
        lines.add("It has been queued for " + Words.span(message.number("AGE")) + ", with "
                + (message.isOn("MOREAHEAD") ? "over " : "") + Words.count(message.number("AHEAD"), "message")
                + " ahead of it, at a depth of " + message.number("CURDEPTH") + ".");
        if (message.number("DELIVERIES") > 0) {
            lines.add("It has been delivered " + Words.count(message.number("DELIVERIES"), "time") + ", with "
                    + Words.count(message.number("FAILURES"), "failure") + ".");
        }
        return lines;
    }

    private static String holder(TypedRow message) {
        if (message.has("XID")) {
            return "It was received in the XA branch " + message.text("XID") + ", which is not complete.";
        }
        if (!message.has("CONN")) {
            return "The engine holds it, to move it to a dead-letter or expiry queue. If that lasts, the other queue is full or refuses it.";
        }
        long ahead = message.number("HELDAHEAD");
        return "It is held by " + message.connection() + ": prefetched, or received and not yet "
                + (message.isOn("TRANSACTED") ? "committed" : "acknowledged") + ". That consumer holds "
                + Words.count(ahead, "message") + " before it, and has settled none for "
                + Words.span(message.number("HELDFOR")) + ".";
    }

    private static List<String> obstacles(TypedRow message) {
        List<String> lines = new ArrayList<>();
        String due = Words.millis(message.number("DUEIN"));
        switch (message.text("STATE")) {
            case "SETASIDE" ->
                lines.add(
                        "It is set aside: it expired during downtime for which only the wall clock vouches. REINSTATE QMGR brings it back.");
            case "EXPIRED" -> lines.add("It has expired, and is about to be removed.");
            case "DELAYED" ->
                lines.add(
                        message.number("DELIVERIES") == 0
                                ? "Its delivery delay ends in " + due + "."
                                : "It is backing off after a failure, and is due again in " + due + ".");
            default -> {}
        }
        if (message.text("GET").equals("DISABLED")) {
            lines.add("The queue has GET(DISABLED). This undoes that: ALTER QLOCAL(" + message.quoted("QUEUE")
                    + ") GET(ENABLED)");
        }
        String line = message.isOn("STRICTORD") ? "The queue is in strict order, and " : "It is in a group, and ";
        if (message.number("GROUPDUEIN") > 0) {
            lines.add(line + "waits for a retry in " + Words.millis(message.number("GROUPDUEIN")) + ".");
        } else if (message.number("GROUPHELD") > 0) {
            boolean byConsumer = message.number("HELD") > 0;
            lines.add(line + "waits behind " + Words.count(message.number("GROUPHELD"), "message") + " held by "
                    + (byConsumer ? message.connection() : "a transaction") + ".");
        } else if (message.isOn("STRICTORD") && message.has("CONN")) {
            lines.add(line + "only the consumer on " + message.connection() + " may take from it.");
        }
        if (message.number("IPPROCS") == 0) {
            lines.add("The queue has no consumer.");
        } else if (message.number("MATCHING") == 0) {
            lines.add("No selector matches it, among the queue's " + Words.count(message.number("IPPROCS"), "consumer")
                    + ".");
        } else if (message.number("ASKING") == 0 && message.text("GET").equals("ENABLED")) {
            lines.add(
                    "It matches " + Words.count(message.number("MATCHING"), "consumer")
                            + ", but none is asking for more: each is busy, is not receiving, or has a connection that was not started.");
        }
        return lines;
    }
}
