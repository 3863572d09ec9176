package dev.detent.admin;

import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MQ's filter on what is displayed: {@code WHERE(CURDEPTH GT 0)}. A row without the attribute never meets it. */
public record Condition(String attribute, Operator operator, String value) implements Predicate<Map<String, String>> {
    /** One number, or a pair such as {@code QTIME}, which is compared by its first. */
    private static final Pattern NUMBERS = Pattern.compile("-?\\d{1,18}(, \\d+)?");

    /** {@code LK} and {@code NL} take a generic value, such as {@code AB*}. The last four look into a list. */
    public enum Operator {
        LT,
        GT,
        EQ,
        NE,
        LE,
        GE,
        LK,
        NL,
        CT,
        EX,
        CTG,
        EXG
    }

    /** Whether a text is the pattern, or starts with what comes before the pattern's final {@code *}. */
    public static boolean isLike(String text, String pattern) {
        return pattern.endsWith("*")
                ? text.startsWith(pattern.substring(0, pattern.length() - 1))
                : text.equals(pattern);
    }

    @Override
    public boolean test(Map<String, String> row) {
        String actual = row.get(attribute);
        if (actual == null) {
            return false;
        }
        return switch (operator) {
            case LT -> compares(actual, order -> order < 0);
            case GT -> compares(actual, order -> order > 0);
            case LE -> compares(actual, order -> order <= 0);
            case GE -> compares(actual, order -> order >= 0);
            case EQ -> compares(actual, order -> order == 0);
            case NE -> !compares(actual, order -> order == 0);
            case LK -> isLike(actual, value);
            case NL -> !isLike(actual, value);
            case CT -> items(actual).anyMatch(value::equals);
            case EX -> items(actual).noneMatch(value::equals);
            case CTG -> items(actual).anyMatch(item -> isLike(item, value));
            case EXG -> items(actual).noneMatch(item -> isLike(item, value));
        };
    }

    /** A number is neither above nor below a word or a blank. Texts are compared without trailing blanks, as in MQ. */
    private boolean compares(String actual, IntPredicate order) {
        Long left = number(actual);
        Long right = number(value);
        if (left != null && right != null) {
            return order.test(left.compareTo(right));
        }
        return left == null
                && right == null
                && order.test(actual.stripTrailing().compareTo(value.stripTrailing()));
    }

    private static @Nullable Long number(String text) {
        if (text.equals("NOLIMIT")) {
            return Long.MAX_VALUE;
        }
        return NUMBERS.matcher(text).matches() ? Long.valueOf(text.split(",", 2)[0]) : null;
    }

    private static Stream<String> items(String list) {
        return Arrays.stream(list.split(",", -1)).map(String::strip);
    }
}
