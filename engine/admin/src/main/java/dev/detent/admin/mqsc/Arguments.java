package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.Compatibility.Effect;
import dev.detent.admin.mqsc.Compatibility.Keyword;
import dev.detent.admin.mqsc.Compatibility.Verdict;
import dev.detent.admin.mqsc.syntax.Parameter;
import dev.detent.admin.mqsc.syntax.Statement;
import dev.detent.admin.mqsc.syntax.Synonyms;
import dev.detent.admin.mqsc.syntax.SyntaxError;
import dev.detent.wire.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a command on one of Detent's objects. A verb takes those that it knows, and {@link #finish} holds
 * the rest against the table.
 */
final class Arguments {
    final String verb;
    final Noun noun;

    private final Statement statement;
    private final Parameter object;
    private final Map<String, Parameter> left = new LinkedHashMap<>();
    private final List<String> asked = new ArrayList<>();
    private final List<String> objections = new ArrayList<>();
    private final List<String> ignored = new ArrayList<>();
    private boolean refused;

    Arguments(Statement statement, String verb, Noun noun, List<Parameter> parameters) {
        this.statement = statement;
        this.verb = verb;
        this.noun = noun;
        this.object = parameters.get(1);
        if (!noun.hasName()) {
            object.requireNoValue();
        } else if (!object.hasValue() || !isName(object.text())) {
            throw new SyntaxError(object.end(), "a name of 1 to " + Names.MAX_LENGTH + " characters in brackets");
        }
        for (Parameter parameter : parameters.subList(2, parameters.size())) {
            if (left.put(Synonyms.ofAttribute(parameter.keyword()), parameter) != null) {
                throw new SyntaxError(parameter.offset(), parameter.keyword() + " only once");
            }
        }
    }

    String name() {
        return noun.hasName() ? object.text() : "";
    }

    @Nullable
    Parameter take(String keyword) {
        asked.add(keyword);
        return left.remove(keyword);
    }

    /** Leaves the bare keyword, by which {@code DISPLAY} asks for an attribute. */
    @Nullable
    Parameter takeValued(String keyword) {
        Parameter parameter = left.get(keyword);
        return parameter == null || parameter.hasValue() ? take(keyword) : null;
    }

    boolean takeWord(String keyword) {
        Parameter parameter = take(keyword);
        if (parameter != null) {
            parameter.requireNoValue();
        }
        return parameter != null;
    }

    /** True for {@code REPLACE}, false for {@code NOREPLACE}, and null for neither. */
    @Nullable
    Boolean takeSwitch(String keyword) {
        Parameter opposite = left.get("NO" + keyword);
        boolean on = takeWord(keyword);
        if (on && opposite != null) {
            throw new SyntaxError(opposite.offset(), keyword + " or NO" + keyword + ", not both");
        }
        return takeWord("NO" + keyword) ? Boolean.FALSE : on ? Boolean.TRUE : null;
    }

    /** The first word is the default. */
    String takeChoice(String keyword, String... words) {
        Parameter parameter = takeValued(keyword);
        return parameter == null ? words[0] : parameter.choice(List.of(words));
    }

    /** Whether {@code IGNSTATE(YES)} says that an object which is already as wanted is no failure. */
    boolean takeIgnoreState() {
        return takeChoice("IGNSTATE", "NO", "YES").equals("YES");
    }

    /** Call it after {@link #finish}, so that a misspelt keyword is what gets reported. */
    Parameter require(@Nullable Parameter parameter, String expected) {
        if (parameter == null) {
            throw new SyntaxError(statement.text().length(), expected);
        }
        return parameter;
    }

    /** Judges what is left as attributes of the object. */
    void finish() {
        finish(Compatibility.attributesOf(noun));
    }

    /** Judges what is left as one of MQ's options for the verb. */
    void finishWithOptions(String... options) {
        Map<String, Keyword> known = new LinkedHashMap<>(Compatibility.attributesOf(noun));
        known.keySet().retainAll(List.of(options));
        finish(known);
    }

    /** Judges what is left of a {@code DISPLAY}, and returns whether that asks for an attribute that only MQ has. */
    boolean finishDisplay(Map<String, Keyword> known) {
        boolean any = left.entrySet().removeIf(entry -> {
            boolean requested = !entry.getValue().hasValue() && known.containsKey(entry.getKey());
            if (requested) {
                ignored.add("DISPLAY of " + entry.getKey());
            }
            return requested;
        });
        finish(known);
        return any;
    }

    void ignore(String what) {
        ignored.add(what);
    }

    /** Refuses the whole command. */
    void refuse(String what, String advice) {
        refused = true;
        objections.add(Messages.unsupported(statement.lineOf(object.offset()), what, advice));
    }

    Plan plan(Action action) {
        return refused
                ? Plan.of(statement, Action.settled(new Reply(Outcome.FAILED, objections, null)))
                : new Plan(statement, action, objections, ignored);
    }

    /** The root of the topic tree has the empty string. */
    private boolean isName(String text) {
        return text.length() <= Names.MAX_LENGTH && (!text.isEmpty() || noun == Noun.TPSTATUS);
    }

    private void finish(Map<String, Keyword> known) {
        left.forEach((keyword, parameter) -> {
            Keyword entry = known.get(keyword);
            if (entry == null) {
                throw SyntaxError.unknown(parameter, "a keyword of " + verb + " " + noun, candidates(known.keySet()));
            }
            judge(parameter, entry);
        });
    }

    private void judge(Parameter parameter, Keyword entry) {
        Verdict verdict = entry.judge(parameter.hasValue() ? looseValue(parameter) : null);
        if (verdict == null) {
            if (entry.values() == null) {
                parameter.requireNoValue();
            }
            List<String> values = entry.values() == null ? List.of() : entry.values();
            throw parameter.badValue(SyntaxError.either(values).replace("number", "a number"), entry.words());
        }
        if (verdict.effect() == Effect.NONE) {
            ignored.add(parameter.keyword());
            return;
        }
        boolean whole = verdict.effect() == Effect.COMMAND_REFUSED || !(verb.equals("DEFINE") || verb.equals("ALTER"));
        int line = statement.lineOf(parameter.offset());
        String what = Messages.otherThan(parameter.keyword(), entry.values());
        refused |= whole;
        objections.add(
                whole
                        ? Messages.unsupported(line, what, verdict.advice())
                        : Messages.leftOut(line, what, verdict.advice()));
    }

    /** A value that is never stored may be a list, or hold a substitution such as {@code +AUTOCL+}. */
    private static String looseValue(Parameter parameter) {
        return String.join(
                ",", parameter.list().stream().map(Parameter.Value::raw).toList());
    }

    private Set<String> candidates(Collection<String> more) {
        Set<String> all = new TreeSet<>(asked);
        all.addAll(more);
        return all;
    }
}
