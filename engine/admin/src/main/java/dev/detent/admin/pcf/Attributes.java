package dev.detent.admin.pcf;

import dev.detent.admin.mqsc.Compatibility;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a command's remaining parameters would set. One that is neither Detent's nor harmless fails the command. */
final class Attributes {
    private static final int CUSTOM = 2119;

    private final Subject subject;
    private final Map<String, String> values = new LinkedHashMap<>();
    private final List<String> ignored = new ArrayList<>();

    private Attributes(Subject subject) {
        this.subject = subject;
    }

    static Attributes take(Kind kind, Subject subject, Parameters parameters) {
        Attributes attributes = new Attributes(subject);
        for (Parameter parameter : parameters.rest()) {
            Field field = Fields.find(kind, parameter.id());
            if (field == null) {
                throw parameter.unexpected();
            }
            attributes.add(field, parameter);
        }
        // The two ways to give a cap must agree.
        attributes.check(attributes.values, CUSTOM);
        return attributes;
    }

    Map<String, String> values() {
        return values;
    }

    String remark() {
        return ignored.isEmpty() ? "" : "Of no consequence in Detent: " + String.join(", ", ignored);
    }

    private void add(Field field, Parameter parameter) {
        String key = field.key();
        String value = field.valueOf(parameter);
        if (field.id() == CUSTOM
                || Schema.attributesOf(subject).stream()
                        .anyMatch(own -> own.name().equals(key))) {
            check(Map.of(key, value), field.id());
            values.put(key, value);
            return;
        }
        // MQSC writes some choices as one word, such as NOHARDENBO.
        boolean isOneWord = field.shape() == Field.Shape.CHOICE && value.endsWith(key);
        Compatibility.Verdict verdict =
                isOneWord ? Compatibility.judge(subject, value, null) : Compatibility.judge(subject, key, value);
        if (verdict == null) {
            throw parameter.unexpected();
        }
        if (verdict.effect() != Compatibility.Effect.NONE) {
            throw Failure.ofParameter(
                    Reason.ATTR_VALUE_ERROR, field.id(), key + "(" + value + ") is not supported. " + verdict.advice());
        }
        ignored.add(key);
    }

    /** The engine checks these too, but would not say which parameter is at fault. */
    private void check(Map<String, String> some, int id) {
        try {
            Schema.checked(subject, some);
        } catch (Refusal refusal) {
            throw Failure.ofParameter(
                    id == CUSTOM ? Reason.CUSTOM_ERROR : Reason.ATTR_VALUE_ERROR, id, refusal.reason());
        }
    }
}
