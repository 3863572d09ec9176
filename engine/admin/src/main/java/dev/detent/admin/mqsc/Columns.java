package dev.detent.admin.mqsc;

import dev.detent.wire.Printable;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Lays a row out as {@code runmqsc} does: {@code ATTRIBUTE(value)} in two columns, and a long one on its own line. */
final class Columns {
    private static final String INDENT = "   ";
    private static final int WIDTH = 40;
    private static final Set<String> FLAGS = Arrays.stream(Attribute.values())
            .filter(attribute -> attribute.form().kind() == Form.Kind.FLAG)
            .map(Attribute::name)
            .collect(Collectors.toUnmodifiableSet());

    private Columns() {}

    static List<String> of(Map<String, String> row) {
        List<String> lines = new ArrayList<>();
        String waiting = "";
        for (Map.Entry<String, String> entry : row.entrySet()) {
            String cell = Printable.line(cell(entry.getKey(), entry.getValue()));
            boolean fits = cell.length() < WIDTH - 1;
            if (!waiting.isEmpty()) {
                lines.add(INDENT + waiting + (fits ? " ".repeat(WIDTH - waiting.length()) + cell : ""));
            }
            if (!fits) {
                lines.add(INDENT + cell);
            }
            waiting = fits && waiting.isEmpty() ? cell : "";
        }
        if (!waiting.isEmpty()) {
            lines.add(INDENT + waiting);
        }
        return lines;
    }

    static String flag(String key, String value) {
        return value.equals(Form.YES) ? key : "NO" + key;
    }

    private static String cell(String key, String value) {
        if (FLAGS.contains(key)) {
            return flag(key, value);
        }
        boolean noneUncommitted = key.equals("UNCOM") && value.equals("0");
        return key + "(" + (noneUncommitted ? Form.NO : value.isEmpty() ? " " : value) + ")";
    }
}
