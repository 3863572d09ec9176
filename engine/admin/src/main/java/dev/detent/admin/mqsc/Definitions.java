package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.syntax.Parameter;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import dev.detent.wire.admin.Option;
import dev.detent.wire.admin.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code DEFINE}, {@code ALTER} and {@code DELETE}. */
final class Definitions {
    private static final String DEFAULT_SUBSCRIPTION = "SYSTEM.DEFAULT.SUB";

    private static final Set<String> ALWAYS_IN_DUMPS = Set.of(Attribute.SUBUSER.name(), Attribute.VARUSER.name());

    private Definitions() {}

    static Action defineOrAlter(Arguments given) {
        Map<String, String> attributes = new LinkedHashMap<>();
        if (given.noun == Noun.CHANNEL && !Channels.takeType(given, attributes)) {
            return Plan.NOTHING;
        }
        addAttributes(given, attributes);
        boolean defines = given.verb.equals("DEFINE");
        if (given.noun == Noun.SUB
                && given.takeChoice("DESTCLAS", "PROVIDED", "MANAGED").equals("MANAGED")) {
            // A dump names the queue that MQ made for it.
            attributes.put(Attribute.DEST.name(), "");
        }
        if (given.noun == Noun.SUB) {
            addText(given, Option.DEST_ENGINE, attributes);
        }
        boolean setsSomething = attributes.entrySet().stream()
                .anyMatch(set -> !set.getValue().isBlank() && !ALWAYS_IN_DUMPS.contains(set.getKey()));
        if (defines) {
            addSwitch(given, Option.REPLACE, attributes);
            addText(given, Option.LIKE, attributes);
        }

        given.finish();
        if (given.noun == Noun.SUB && given.name().equals(DEFAULT_SUBSCRIPTION)) {
            return defaultSubscription(given, setsSomething);
        }
        return Action.of(
                new AdminCommand(defines ? Verb.DEFINE : Verb.ALTER, given.noun.subject, given.name(), attributes),
                given.noun.confirmation(given.verb, defines ? "created" : "changed"));
    }

    static Action delete(Arguments given) {
        Map<String, String> options = new LinkedHashMap<>();
        if (given.noun == Noun.QLOCAL) {
            addSwitch(given, Option.PURGE, options);
        } else if (given.noun == Noun.SUB) {
            add(given, Attribute.CLIENTID, options);
        } else if (given.noun == Noun.CHANNEL) {
            given.takeChoice("CHLTABLE", "QMGR");
        }
        boolean mayBeAbsent = given.takeIgnoreState();
        given.finishWithOptions("AUTHREC", "CMDSCOPE", "QSGDISP");
        String deleted = given.noun.confirmation(given.verb, "deleted");
        Action action = Action.of(new AdminCommand(Verb.DELETE, given.noun.subject, given.name(), options), deleted);
        return mayBeAbsent ? action.forgiving(Refusal.Code.INVALID_DESTINATION, deleted) : action;
    }

    /** Takes an attribute, if it is given, and checks its form. */
    static void add(Arguments given, Attribute attribute, Map<String, String> attributes) {
        String value = valueOf(given, attribute);
        if (value != null) {
            attributes.put(attribute.name(), value);
        }
    }

    private static void addAttributes(Arguments given, Map<String, String> attributes) {
        List<Attribute> known = Schema.attributesOf(given.noun.subject);
        for (Attribute attribute : known) {
            add(given, attribute, attributes);
        }
        Parameter custom = known.contains(Attribute.CAPEXPRY) ? given.take(Schema.CUSTOM) : null;
        if (custom != null) {
            attributes.put(Schema.CUSTOM, custom.text());
            try {
                Schema.checked(given.noun.subject, attributes);
            } catch (Refusal refusal) {
                given.refuse("This CUSTOM", refusal.reason() + ".");
            }
        }
    }

    private static @Nullable String valueOf(Arguments given, Attribute attribute) {
        Form form = attribute.form();
        if (form.kind() == Form.Kind.FLAG) {
            Boolean on = given.takeSwitch(attribute.name());
            return on == null ? null : on ? Form.YES : Form.NO;
        }
        Parameter parameter = given.take(attribute.name());
        if (parameter == null) {
            return null;
        }
        String value = form.canonical(parameter.text());
        if (value == null) {
            throw parameter.badValue(form.describe(), form.words());
        }
        return value;
    }

    private static void addText(Arguments given, String option, Map<String, String> options) {
        Parameter parameter = given.take(option);
        if (parameter != null) {
            options.put(option, parameter.text());
        }
    }

    private static void addSwitch(Arguments given, String option, Map<String, String> options) {
        if (Boolean.TRUE.equals(given.takeSwitch(option))) {
            options.put(option, Form.YES);
        }
    }

    /** Every dump of MQ restates it, and nearly always blank. */
    private static Action defaultSubscription(Arguments given, boolean setsSomething) {
        String advice = "Subscriptions have no default object: give each its attributes, or use LIKE.";
        if (setsSomething) {
            given.refuse("A value on " + DEFAULT_SUBSCRIPTION, advice);
        }
        given.ignore(given.verb + " SUB(" + DEFAULT_SUBSCRIPTION + ")");
        return Action.settled(Reply.done(Messages.skipped(advice)));
    }
}
