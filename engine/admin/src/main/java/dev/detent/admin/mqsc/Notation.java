package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.syntax.Parameter;
import dev.detent.admin.mqsc.syntax.Parser;
import dev.detent.admin.mqsc.syntax.Statement;
import dev.detent.admin.mqsc.syntax.SyntaxError;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** MQSC's way of writing attributes and options, for a front end that has the rest of a command in another form. */
public final class Notation {
    private Notation() {}

    /**
     * Reads text such as {@code MAXDEPTH(5) DESCR('Orders') NOSHARE REPLACE}. The engine judges the keywords.
     *
     * @throws IllegalArgumentException if its syntax is wrong
     */
    public static Map<String, String> parse(String text) {
        Statement statement = Statement.of(text);
        Map<String, String> attributes = new LinkedHashMap<>();
        try {
            Parser.parse(statement).forEach(parameter -> add(parameter, attributes));
        } catch (SyntaxError error) {
            throw new IllegalArgumentException(error.describe(statement));
        }
        return attributes;
    }

    private static void add(Parameter parameter, Map<String, String> attributes) {
        boolean isBare = !parameter.hasValue();
        boolean isOff = isBare && parameter.keyword().startsWith(Form.NO);
        String key = parameter.keyword().substring(isOff ? Form.NO.length() : 0);
        String value = isBare && !takesValue(key) ? (isOff ? Form.NO : Form.YES) : parameter.text();
        if (attributes.put(key, value) != null) {
            throw new SyntaxError(parameter.offset(), key + " only once");
        }
    }

    private static boolean takesValue(String key) {
        return Arrays.stream(Attribute.values())
                .anyMatch(known -> known.name().equals(key) && known.form().kind() != Form.Kind.FLAG);
    }
}
