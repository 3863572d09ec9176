package dev.detent.admin.mqsc.syntax;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A keyword in upper case, and what follows it in brackets.
 *
 * @param end the offset just after the keyword
 * @param values null if there are no brackets
 */
public record Parameter(
        String keyword, int offset, int end, @Nullable List<Value> values) {
    /** Besides letters and digits. MQ's own set, and what generic names, topic strings and XIDs need. */
    private static final String PLAIN = "./_%*:-+#@";

    /** One value. {@code raw} is without any quotes, and in its own case. */
    public record Value(String raw, boolean quoted, int offset) {
        /** The value as MQ takes it. An unquoted {@code ${NAME}} or {@code "name"} is a slip, and never a name. */
        public String text() {
            if (quoted) {
                return raw;
            }
            for (int i = 0; i < raw.length(); i++) {
                if (!Character.isLetterOrDigit(raw.charAt(i)) && PLAIN.indexOf(raw.charAt(i)) < 0) {
                    throw new SyntaxError(
                            offset + i, "single quotes around a value with " + Parser.describe(raw.codePointAt(i)));
                }
            }
            return raw.toUpperCase(Locale.ROOT);
        }
    }

    public boolean hasValue() {
        return values != null;
    }

    public List<Value> list() {
        if (values == null) {
            throw new SyntaxError(end, "a value in brackets after " + keyword);
        }
        return values;
    }

    /** The only value. Empty brackets are a blank, as {@code DISPLAY} shows one. */
    public String text() {
        List<Value> all = list();
        if (all.size() > 1) {
            throw new SyntaxError(
                    all.get(1).offset, "')' after one value of " + keyword + ", or single quotes around a text");
        }
        return all.isEmpty() ? "" : all.get(0).text();
    }

    /** The only value, which must be one of these. */
    public String choice(List<String> words) {
        String word = text().strip().toUpperCase(Locale.ROOT);
        if (!words.contains(word)) {
            throw badValue(SyntaxError.either(words), words);
        }
        return word;
    }

    public void requireNoValue() {
        if (values != null) {
            throw new SyntaxError(end, "no brackets after " + keyword);
        }
    }

    public SyntaxError badValue(String expected, List<String> candidates) {
        return new SyntaxError(list().isEmpty() ? end : list().get(0).offset, expected + " for " + keyword, candidates);
    }
}
