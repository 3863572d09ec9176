package dev.detent.admin.pcf;

import static java.util.stream.Collectors.joining;

import dev.detent.admin.Condition;
import dev.detent.admin.Condition.Operator;
import dev.detent.admin.pcf.Field.Shape;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Predicate;

/** An integer or string filter. It is MQSC's {@code WHERE}, applied to a value as a reply would show it. */
record Filter(Field field, Condition condition) implements Predicate<Map<String, String>> {
    private static final Map<Integer, Operator> OF_ANY_VALUE =
            Map.of(1, Operator.LT, 2, Operator.EQ, 3, Operator.LE, 4, Operator.GT, 5, Operator.NE, 6, Operator.GE);
    private static final Map<Integer, Operator> OF_TEXT = Map.of(18, Operator.LK, 21, Operator.NL);
    private static final Map<Integer, Operator> OF_LIST = Map.of(10, Operator.CT, 13, Operator.EX);

    static Filter of(Kind kind, Parameter filter) {
        boolean ofText = filter.structure() == Structure.STRING_FILTER;
        Field field = Fields.find(kind, filter.id());
        if (field == null || ofText != (field.shape() == Shape.TEXT)) {
            throw filter.unexpected();
        }
        Map<Integer, Operator> special = ofText ? OF_TEXT : field.shape() == Shape.PAIR ? OF_LIST : Map.of();
        Operator operator = OF_ANY_VALUE.getOrDefault(filter.operator(), special.get(filter.operator()));
        if (operator == null) {
            throw Failure.ofParameter(
                    ofText ? Reason.CFSF_OPERATOR_ERROR : Reason.CFIF_OPERATOR_ERROR,
                    filter.id(),
                    "it cannot be filtered with operator " + filter.operator());
        }
        String value = ofText ? filter.text() : Integer.toString(filter.number());
        return new Filter(field, new Condition(field.key(), operator, value));
    }

    @Override
    public boolean test(Map<String, String> row) {
        String value = field.valueIn(row);
        return value != null && condition.test(Map.of(field.key(), shown(value)));
    }

    private String shown(String value) {
        return field.shape() == Shape.TEXT
                ? value
                : Arrays.stream(field.numbers(value))
                        .mapToObj(Integer::toString)
                        .collect(joining(", "));
    }
}
