package dev.detent.admin.pcf;

import dev.detent.wire.mq.PcfWriter;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One of MQ's parameters, and how its values translate.
 *
 * @param key its name in admin commands and rows
 * @param length what a text is padded to
 * @param words the numbers that stand for a word
 * @param fixed its value in every row, if the engine has no say in it
 */
record Field(
        int id,
        String constant,
        String key,
        Set<Kind> kinds,
        Shape shape,
        int length,
        Map<Integer, String> words,
        @Nullable String fixed) {
    private static final int NOT_AVAILABLE = -1;
    private static final int HIGHEST = 999_999_999;

    enum Shape {
        TEXT,
        NUMBER,
        /** Only the numbers that have a word. */
        CHOICE,
        PAIR
    }

    /** The value that a command gives it, as admin commands write it. */
    String valueOf(Parameter parameter) {
        if (parameter.structure() != (shape == Shape.TEXT ? Structure.STRING : Structure.INTEGER)) {
            throw parameter.unexpected();
        }
        if (shape == Shape.TEXT) {
            return parameter.text();
        }
        String word = words.get(parameter.number());
        if (word == null && shape == Shape.CHOICE) {
            throw Failure.ofParameter(Reason.ATTR_VALUE_ERROR, id, key + " must be one of " + new TreeMap<>(words));
        }
        return Objects.requireNonNullElse(word, Integer.toString(parameter.number()));
    }

    /** Null if the row's object has no such attribute. */
    @Nullable
    String valueIn(Map<String, String> row) {
        return fixed != null ? fixed : row.get(key);
    }

    /** Counts stop at MQ's highest number. */
    int number(String value) {
        for (Map.Entry<Integer, String> word : words.entrySet()) {
            if (word.getValue().equals(value)) {
                return word.getKey();
            }
        }
        return value.isEmpty() ? NOT_AVAILABLE : (int) Math.min(HIGHEST, Long.parseLong(value));
    }

    int[] numbers(String value) {
        String[] parts = shape == Shape.PAIR ? (value.isEmpty() ? "," : value).split(", ?", -1) : new String[] {value};
        return Arrays.stream(parts).mapToInt(this::number).toArray();
    }

    void write(String value, PcfWriter reply) {
        switch (shape) {
            case TEXT -> reply.string(id, value, length);
            case NUMBER, CHOICE -> reply.integer(id, number(value));
            case PAIR -> reply.integers(id, numbers(value));
        }
    }
}
