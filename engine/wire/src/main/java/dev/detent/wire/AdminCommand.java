package dev.detent.wire;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An administrative request, in the one shape that every front end translates to. Its result is a list of rows, each
 * a map from attribute to value.
 *
 * @param name the object; {@link Verb#DISPLAY} also takes a prefix followed by {@code *}
 */
public record AdminCommand(Verb verb, Subject subject, String name, Map<String, String> attributes) {
    private static final int MAX_ATTRIBUTES = 1024;

    /** Constants travel by ordinal, so new ones go last. */
    public enum Verb {
        DISPLAY,
        DEFINE,
        ALTER,
        CLEAR,
        DELETE,
        COMMIT,
        ROLLBACK
    }

    /** Constants travel by ordinal, so new ones go last. */
    public enum Subject {
        ENGINE,
        QUEUE,
        SUBSCRIPTION,
        BRANCH,
        USER,
        SETTING
    }

    public static AdminCommand display(Subject subject, String name) {
        return new AdminCommand(Verb.DISPLAY, subject, name, Map.of());
    }

    public static AdminCommand read(Decoder in) {
        return new AdminCommand(in.constant(Verb.values()), in.constant(Subject.values()), in.text(), readRow(in));
    }

    public void write(Encoder out) {
        writeRow(attributes, out.constant(verb).constant(subject).text(name));
    }

    public static Map<String, String> readRow(Decoder in) {
        Map<String, String> row = new LinkedHashMap<>();
        for (int left = in.count(MAX_ATTRIBUTES); left > 0; left--) {
            row.put(in.text(), in.text());
        }
        return row;
    }

    public static void writeRow(Map<String, String> row, Encoder out) {
        out.number(row.size());
        row.forEach((attribute, value) -> out.text(attribute).text(value));
    }
}
