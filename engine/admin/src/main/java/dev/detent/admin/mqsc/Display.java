package dev.detent.admin.mqsc;

import dev.detent.admin.Condition;
import dev.detent.admin.Condition.Operator;
import dev.detent.admin.mqsc.Compatibility.Keyword;
import dev.detent.admin.mqsc.syntax.Parameter;
import dev.detent.admin.mqsc.syntax.Parameter.Value;
import dev.detent.admin.mqsc.syntax.Synonyms;
import dev.detent.admin.mqsc.syntax.SyntaxError;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** {@code DISPLAY}: which rows meet the {@code WHERE}, and which of their attributes are shown. */
final class Display {
    private static final List<String> OPERATORS =
            Arrays.stream(Operator.values()).map(Operator::name).toList();
    private static final List<String> MONITORED =
            List.of("LGETDATE", "LGETTIME", "LPUTDATE", "LPUTTIME", "MSGAGE", "QTIME");

    private final Arguments given;
    private final Inquiry inquiry;
    private final View view;
    private final Set<String> shown = new TreeSet<>();
    private final @Nullable Condition where;

    Display(Arguments given) {
        this.given = given;
        this.inquiry = new Inquiry(given);
        this.view = inquiry.view();
        Map<String, Keyword> foreign = foreignAttributes();
        this.where = condition(given.take("WHERE"), foreign.keySet());
        boolean all = given.takeWord("ALL");
        boolean summary = given.noun == Noun.SUB && given.takeWord("SUMMARY");
        if (view.others().containsAll(MONITORED) && given.takeWord("MONITOR")) {
            shown.addAll(MONITORED);
        }
        view.keys().stream().distinct().filter(given::takeWord).forEach(shown::add);
        boolean chosen = given.finishDisplay(foreign) || summary || !shown.isEmpty();
        boolean generic = given.name().endsWith("*") || where != null;
        if (all || (!chosen && !generic)) {
            shown.addAll(view.keys());
        } else if (!chosen || summary) {
            shown.addAll(view.summary());
        }
        if (where != null) {
            shown.add(where.attribute());
        }
    }

    static Reply notFound(String name) {
        return Reply.refused(new Refusal(Refusal.Code.INVALID_DESTINATION, "Detent object " + name + " not found"));
    }

    Action action() {
        return new Action(inquiry.commands(), this::reply);
    }

    private Reply reply(List<AdminResult> results) {
        for (AdminResult result : results) {
            if (result.refusal() != null) {
                return Reply.refused(result.refusal());
            }
        }
        List<String> lines = new ArrayList<>();
        for (Map<String, String> row : inquiry.rows(results)) {
            if (where == null || where.test(row)) {
                lines.add(view.heading());
                lines.addAll(Columns.of(chosenFrom(row)));
            }
        }
        if (!lines.isEmpty()) {
            return Reply.done(lines);
        }
        return given.noun == Noun.INDOUBT && given.name().equals("*")
                ? Reply.done("DTN0011I: No in-doubt transaction found.")
                : notFound(given.noun.hasName() ? given.name() : given.noun.name());
    }

    private Map<String, String> chosenFrom(Map<String, String> row) {
        Map<String, String> chosen = new LinkedHashMap<>();
        for (Iterable<String> keys : List.of(view.identity(), shown)) {
            for (String key : keys) {
                String value = row.get(key);
                if (value != null) {
                    chosen.put(key, value);
                }
            }
        }
        return chosen;
    }

    /** As in MQ, any queue may be asked for the attributes of any type of queue. */
    private Map<String, Keyword> foreignAttributes() {
        Map<String, Keyword> known = new HashMap<>();
        if (view.heading().equals(View.of(Noun.QUEUE).heading())) {
            for (Noun type : List.of(Noun.QUEUE, Noun.QALIAS, Noun.QMODEL, Noun.QREMOTE, Noun.QLOCAL)) {
                known.putAll(Compatibility.attributesOf(type));
            }
        }
        known.putAll(Compatibility.attributesOf(given.noun));
        return known;
    }

    private @Nullable Condition condition(@Nullable Parameter clause, Set<String> foreign) {
        if (clause == null) {
            return null;
        }
        List<Value> parts = clause.list();
        String attribute =
                parts.isEmpty() ? "" : Synonyms.ofAttribute(parts.get(0).text());
        if (!view.keys().contains(attribute) && !parts.isEmpty()) {
            if (!foreign.contains(attribute)) {
                Parameter found = new Parameter(attribute, parts.get(0).offset(), clause.end(), null);
                throw SyntaxError.unknown(found, "an attribute of " + given.noun, new TreeSet<>(view.keys()));
            }
            given.refuse("WHERE on " + attribute, "Detent does not keep it. ALL shows what it does keep.");
        }
        if (parts.size() > 1 && !OPERATORS.contains(parts.get(1).raw().toUpperCase(Locale.ROOT))) {
            throw new SyntaxError(parts.get(1).offset(), SyntaxError.either(OPERATORS), OPERATORS);
        }
        if (parts.size() != 3) {
            throw new SyntaxError(
                    parts.size() > 3 ? parts.get(3).offset() : clause.end(),
                    "one attribute, operator and value, as in WHERE(CURDEPTH GT 0)");
        }
        Operator operator = Operator.valueOf(parts.get(1).raw().toUpperCase(Locale.ROOT));
        return condition(attribute, operator, comparand(attribute, operator, parts.get(2)));
    }

    /** A misspelt word would match nothing, which looks like good news to whoever checks for disabled queues. */
    private String comparand(String name, Operator operator, Value value) {
        for (Attribute attribute : view.attributes()) {
            Form form = attribute.form();
            if (attribute.name().equals(name)
                    && form.kind() == Form.Kind.CHOICE
                    && (operator == Operator.EQ || operator == Operator.NE)) {
                return new Parameter(name, value.offset(), value.offset(), List.of(value)).choice(form.words());
            }
        }
        return value.text();
    }

    /** MQ's {@code UNCOM} is a count, or {@code YES} or {@code NO}. */
    private static Condition condition(String attribute, Operator operator, String value) {
        if (attribute.equals("UNCOM") && value.equals(Form.YES)) {
            return new Condition(attribute, operator == Operator.NE ? Operator.EQ : Operator.GT, "0");
        }
        return new Condition(attribute, operator, attribute.equals("UNCOM") && value.equals(Form.NO) ? "0" : value);
    }
}
