package dev.detent.wire.settings;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A setting as it is shown to people.
 *
 * @param value in one spelling, however it was written, and with no secret in it
 */
public record Effective(String name, String value, Origin origin) {
    /** Whether the pattern is its name, or the start of its name followed by {@code *}. */
    public boolean matches(String pattern) {
        return pattern.endsWith("*")
                ? name.startsWith(pattern.substring(0, pattern.length() - 1))
                : name.equals(pattern);
    }

    /** As a row of an admin command's result. */
    public Map<String, String> row() {
        Map<String, String> row = new LinkedHashMap<>();
        row.put("SETTING", name);
        row.put("VALUE", value);
        row.put("LAYER", origin.layer().name());
        row.put("SOURCE", origin.toString());
        return row;
    }
}
