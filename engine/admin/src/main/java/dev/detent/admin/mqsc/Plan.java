package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.syntax.Statement;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.admin.AdminResult;
import java.util.ArrayList;
import java.util.List;

/**
 * A statement, understood without an engine.
 *
 * @param objections a message for each refused attribute
 * @param ignored what it has that is of no consequence
 */
record Plan(Statement statement, Action action, List<String> objections, List<String> ignored) {
    /** For a comment or a blank line. No two actions are equal, since each has its own function. */
    static final Action NOTHING = Action.settled(Reply.done(List.of()));

    static final Action END = Action.settled(Reply.done(List.of()));

    static Plan of(Statement statement, Action action) {
        return new Plan(statement, action, List.of(), List.of());
    }

    boolean isCommand() {
        return !action.equals(NOTHING) && !isEnd();
    }

    boolean isEnd() {
        return action.equals(END);
    }

    List<AdminCommand> commands() {
        return action.commands();
    }

    Reply reply(List<AdminResult> results) {
        return withObjections(action.wording().apply(results));
    }

    /** As much of the reply as can be known without an engine. */
    Reply forecast() {
        return commands().isEmpty() ? reply(List.of()) : withObjections(Reply.done(List.of()));
    }

    private Reply withObjections(Reply reply) {
        if (objections.isEmpty()) {
            return reply;
        }
        List<String> lines = new ArrayList<>(reply.lines());
        lines.addAll(objections);
        return new Reply(
                reply.outcome() == Outcome.DONE ? Outcome.PARTLY_DONE : reply.outcome(), lines, reply.refusal());
    }
}
