package dev.detent.core.selector;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/** Makes random selectors over random properties, and works out their values as it goes, the plain way. */
final class NaiveSelectors {
    /** A part of a selector, with its value (null for unknown) and how tightly its outermost operator binds. */
    record Term(String text, Object value, int binding) {
        String within(int outer) {
            return binding < outer ? "(" + text + ")" : text;
        }
    }

    private static final int OR = 0;
    private static final int AND = 1;
    private static final int NOT = 2;
    private static final int PREDICATE = 3;
    private static final int SUM = 4;
    private static final int PRODUCT = 5;
    private static final int ATOM = 6;

    private static final List<String> LETTERS = List.of("a", "b", "😀", "%", "_", "'");
    private static final List<Number> NUMBERS = List.of(
            0,
            1,
            -1,
            2,
            7,
            16_777_217,
            Integer.MAX_VALUE,
            Integer.MIN_VALUE,
            0L,
            3L,
            Long.MAX_VALUE,
            Long.MAX_VALUE - 1,
            Long.MIN_VALUE,
            0.1f,
            -2f,
            16_777_216f,
            3e38f,
            -0.0,
            0.1,
            2.0,
            1e308);

    private final Random random;
    private final Map<String, Object> properties = new HashMap<>();

    NaiveSelectors(Random random) {
        this.random = random;
        for (String name : List.of("n0", "n1", "n2")) {
            properties.put(name, pick(NUMBERS));
        }
        properties.put("n3", pick(List.of((byte) -128, (short) 300, Float.NaN, Double.NEGATIVE_INFINITY)));
        properties.put("s0", word(2));
        properties.put("s1", word(6));
        properties.put("b0", random.nextBoolean());
        properties.put("b1", random.nextBoolean());
    }

    Map<String, Object> properties() {
        return properties;
    }

    Term condition(int depth) {
        return switch (random.nextInt(depth == 0 ? 7 : 13)) {
            case 0 -> property("b", 2);
            case 1 -> compare(number(depth), pick(List.of("=", "<>", "<", "<=", ">", ">=")), number(depth));
            case 2 -> compare(property("s", 2), pick(List.of("=", "<>")), string(word(2)));
            case 3 -> between(number(depth), number(0), number(0));
            case 4 -> in(property("s", 2), List.of(word(1), word(2)));
            case 5 -> like(property("s", 2));
            case 6 -> isNull(property("s", 3));
            case 7 -> not(condition(depth - 1));
            case 8 -> compare(condition(depth - 1), pick(List.of("=", "<>")), condition(depth - 1));
            default -> join(condition(depth - 1), random.nextBoolean(), condition(depth - 1));
        };
    }

    private Term number(int depth) {
        int choice = random.nextInt(depth == 0 ? 2 : 5);
        if (choice == 0) {
            return property("n", 4);
        }
        if (choice == 1) {
            Number value = pick(NUMBERS);
            return new Term(value + (value instanceof Long ? "L" : value instanceof Float ? "f" : ""), value, ATOM);
        }
        if (choice == 2) {
            Term operand = number(depth - 1);
            return new Term("-(" + operand.text + ")", calculate(0, '-', operand.value), ATOM);
        }
        char operator = pick(List.of('+', '-', '*', '/'));
        int binding = (operator == '+' || operator == '-') ? SUM : PRODUCT;
        Term left = number(depth - 1);
        Term right = number(depth - 1);
        String text = left.within(binding) + operator + right.within(binding + 1);
        return new Term(text, calculate(left.value, operator, right.value), binding);
    }

    private static Object calculate(Object left, char operator, Object right) {
        if (!(left instanceof Number a && right instanceof Number b) || (operator == '/' && b.doubleValue() == 0)) {
            return null;
        }
        if (a instanceof Double || b instanceof Double) {
            double x = a.doubleValue();
            double y = b.doubleValue();
            return operator == '+' ? x + y : operator == '-' ? x - y : operator == '*' ? x * y : x / y;
        }
        if (a instanceof Float || b instanceof Float) {
            float x = a.floatValue();
            float y = b.floatValue();
            return operator == '+' ? x + y : operator == '-' ? x - y : operator == '*' ? x * y : x / y;
        }
        if (a instanceof Long || b instanceof Long) {
            long x = a.longValue();
            long y = b.longValue();
            return operator == '+' ? x + y : operator == '-' ? x - y : operator == '*' ? x * y : x / y;
        }
        int x = a.intValue();
        int y = b.intValue();
        return operator == '+' ? x + y : operator == '-' ? x - y : operator == '*' ? x * y : x / y;
    }

    private static Term compare(Term left, String relation, Term right) {
        Boolean value;
        if (left.value == null || right.value == null) {
            value = null;
        } else if (left.value instanceof Number a && right.value instanceof Number b) {
            String order = order(a, b);
            value = order.equals("?") ? relation.equals("<>") : relation.contains(order);
        } else if (left.value.getClass() == right.value.getClass()) {
            value = relation.equals(left.value.equals(right.value) ? "=" : "<>");
        } else {
            value = false;
        }
        return new Term(left.within(SUM) + " " + relation + " " + right.within(SUM), value, PREDICATE);
    }

    private static String order(Number a, Number b) {
        boolean wide = a instanceof Double || b instanceof Double;
        if (wide || a instanceof Float || b instanceof Float) {
            double x = wide ? a.doubleValue() : a.floatValue();
            double y = wide ? b.doubleValue() : b.floatValue();
            return x < y ? "<" : x > y ? ">" : x == y ? "=" : "?";
        }
        int sign = new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString()));
        return sign < 0 ? "<" : sign > 0 ? ">" : "=";
    }

    private Term between(Term value, Term low, Term high) {
        boolean negated = random.nextBoolean();
        Term meaning = negated
                ? join(compare(value, "<", low), false, compare(value, ">", high))
                : join(compare(value, ">=", low), true, compare(value, "<=", high));
        String text = value.text + (negated ? " NOT" : "") + " BETWEEN " + low.text + " AND " + high.text;
        return new Term(text, meaning.value, PREDICATE);
    }

    private Term in(Term subject, List<String> choices) {
        String list = string(choices.get(0)).text + ", " + string(choices.get(1)).text;
        return stringTest(subject, "IN (" + list + ")", choices.contains(String.valueOf(subject.value)));
    }

    private Term like(Term subject) {
        StringBuilder pattern = new StringBuilder();
        StringBuilder regex = new StringBuilder();
        for (int left = random.nextInt(6); left > 0; left--) {
            String letter = random.nextBoolean() ? pick(List.of("%", "%", "_")) : pick(LETTERS);
            boolean escaped = random.nextInt(5) == 0;
            pattern.append(escaped ? "!" : "").append(letter);
            Map<String, String> wildcards = escaped ? Map.of() : Map.of("%", ".*", "_", ".");
            regex.append(wildcards.getOrDefault(letter, letter));
        }
        boolean found = Pattern.matches(regex.toString(), String.valueOf(subject.value));
        return stringTest(subject, "LIKE " + string(pattern.toString()).text + " ESCAPE '!'", found);
    }

    private Term stringTest(Term subject, String test, boolean found) {
        boolean negated = random.nextBoolean();
        Boolean value = subject.value == null ? null : subject.value instanceof String && found != negated;
        return new Term(subject.text + (negated ? " NOT " : " ") + test, value, PREDICATE);
    }

    private Term isNull(Term subject) {
        return random.nextBoolean()
                ? new Term(subject.text + " IS NULL", subject.value == null, PREDICATE)
                : new Term(subject.text + " IS NOT NULL", subject.value != null, PREDICATE);
    }

    private static Term not(Term term) {
        return new Term("NOT " + term.within(NOT), term.value instanceof Boolean value ? !value : null, NOT);
    }

    /** With false below unknown below true, AND is the lesser and OR the greater. */
    private static Term join(Term left, boolean and, Term right) {
        List<Boolean> ranks = Arrays.asList(false, null, true);
        int a = left.value instanceof Boolean value ? ranks.indexOf(value) : 1;
        int b = right.value instanceof Boolean value ? ranks.indexOf(value) : 1;
        int binding = and ? AND : OR;
        String text = left.within(binding) + (and ? " AND " : " or ") + right.within(binding);
        return new Term(text, ranks.get(and ? Math.min(a, b) : Math.max(a, b)), binding);
    }

    /** Mostly a property of the kind asked for; now and then one of another kind, or a missing one. */
    private Term property(String kind, int count) {
        String name = random.nextInt(8) == 0 ? pick(List.of("n0", "s0", "b0", "none")) : kind + random.nextInt(count);
        return new Term(name, properties.get(name), ATOM);
    }

    private static Term string(String value) {
        return new Term("'" + value.replace("'", "''") + "'", value, ATOM);
    }

    private String word(int longest) {
        StringBuilder word = new StringBuilder();
        for (int left = random.nextInt(longest + 1); left > 0; left--) {
            word.append(pick(LETTERS));
        }
        return word.toString();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
