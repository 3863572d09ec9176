package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.Compatibility.Effect;
import dev.detent.admin.mqsc.Compatibility.Verdict;
import dev.detent.admin.mqsc.syntax.Parameter;
import dev.detent.admin.mqsc.syntax.Parser;
import dev.detent.admin.mqsc.syntax.ScriptReader;
import dev.detent.admin.mqsc.syntax.Statement;
import dev.detent.admin.mqsc.syntax.Synonyms;
import dev.detent.admin.mqsc.syntax.SyntaxError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Turns a statement into a plan, by its verb and object. */
final class Translator {
    private Translator() {}

    /** Translates every command up to {@code END} or the last line. */
    static List<Plan> plans(ScriptReader script) throws IOException {
        List<Plan> plans = new ArrayList<>();
        for (Statement statement = script.next(); statement != null; statement = script.next()) {
            Plan plan = plan(statement);
            if (plan.isEnd()) {
                break;
            }
            if (plan.isCommand()) {
                plans.add(plan);
            }
        }
        return plans;
    }

    /** A statement with a syntax error gets a plan that only says so. */
    static Plan plan(Statement statement) {
        try {
            return translate(statement);
        } catch (SyntaxError error) {
            return Plan.of(
                    statement,
                    Action.settled(new Reply(Outcome.SYNTAX_ERROR, List.of(error.describe(statement)), null)));
        }
    }

    /** @throws SyntaxError if it has one */
    static Plan translate(Statement statement) {
        List<Parameter> parameters = Parser.parse(statement);
        if (parameters.isEmpty()) {
            return Plan.of(statement, Plan.NOTHING);
        }
        String verb = Synonyms.ofVerb(parameters.get(0).keyword());
        if (verb.equals("END") && parameters.size() == 1 && !parameters.get(0).hasValue()) {
            return Plan.of(statement, Plan.END);
        }
        if (parameters.size() == 1 || parameters.get(0).hasValue()) {
            throw misunderstood(verb, parameters);
        }
        String type = Synonyms.ofObject(parameters.get(1).keyword());
        Verdict verdict = Compatibility.judgeCommand(verb, type);
        if (verdict != null) {
            return foreign(statement, verb + " " + type, verdict);
        }
        Noun noun = Noun.find(verb, type);
        if (noun == null) {
            throw misunderstood(verb, parameters);
        }
        Arguments arguments = new Arguments(statement, verb, noun, parameters);
        return arguments.plan(
                switch (verb) {
                    case "DEFINE", "ALTER" -> Definitions.defineOrAlter(arguments);
                    case "DELETE" ->
                        noun == Noun.AUTHREC ? Authorities.delete(arguments) : Definitions.delete(arguments);
                    case "SET" -> Authorities.set(arguments);
                    case "DISPLAY" -> new Display(arguments).action();
                    case "CLEAR" -> Operations.clear(arguments);
                    case "MOVE" -> Operations.move(arguments);
                    case "START" -> Channels.start(arguments);
                    case "RESET" ->
                        noun == Noun.CHANNEL ? Channels.reset(arguments) : Operations.resetStatistics(arguments);
                    case "STOP" ->
                        switch (noun) {
                            case CHANNEL -> Channels.stop(arguments);
                            case QMGR -> Operations.stopEngine(arguments);
                            default -> Operations.stopConnection(arguments);
                        };
                    case "SUSPEND" -> Operations.suspend(arguments);
                    case "RESOLVE" ->
                        noun == Noun.CHANNEL ? Channels.resolve(arguments) : Operations.resolve(arguments);
                    case "RESUME" -> Operations.resume(arguments);
                    case "REINSTATE" -> Operations.reinstate(arguments);
                    case "UPGRADE" -> Operations.upgrade(arguments);
                    case "PING" -> Operations.ping(arguments);
                    default -> throw new IllegalStateException(verb);
                });
    }

    private static Plan foreign(Statement statement, String command, Verdict verdict) {
        if (verdict.effect() == Effect.NONE) {
            Action nothing = Action.settled(Reply.done(Messages.skipped(verdict.advice())));
            return new Plan(statement, nothing, List.of(), List.of(command));
        }
        String refusal = Messages.unsupported(statement.lineOf(0), command, verdict.advice());
        return Plan.of(statement, Action.settled(new Reply(Outcome.FAILED, List.of(refusal), null)));
    }

    private static SyntaxError misunderstood(String verb, List<Parameter> parameters) {
        Parameter first = parameters.get(0);
        if (verb.equals("END")) {
            return new SyntaxError(first.end(), "nothing after " + first.keyword());
        }
        Set<String> verbs = new TreeSet<>(Compatibility.commands().keySet());
        Set<String> objects = new TreeSet<>(
                Compatibility.commands().getOrDefault(verb, Map.of()).keySet());
        verbs.add("END");
        for (Noun noun : Noun.values()) {
            verbs.addAll(noun.verbs);
            if (noun.verbs.contains(verb)) {
                objects.add(noun.name());
            }
        }
        if (objects.isEmpty()) {
            return SyntaxError.unknown(first, "a command", verbs);
        }
        return parameters.size() == 1 || first.hasValue()
                ? new SyntaxError(first.end(), "the type of an object after " + verb)
                : SyntaxError.unknown(parameters.get(1), "the type of an object", objects);
    }
}
