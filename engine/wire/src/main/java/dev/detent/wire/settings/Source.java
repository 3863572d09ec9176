package dev.detent.wire.settings;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * One place in which settings are written.
 *
 * @param label names the place in messages
 * @param prefix what stands before a setting's name here; an alias has none
 */
record Source(String label, String prefix, Map<String, String> entries) {
    static Source of(String label, String prefix, Properties properties) {
        Map<String, String> entries = new TreeMap<>();
        for (String key : properties.stringPropertyNames()) {
            entries.put(key, properties.getProperty(key));
        }
        return new Source(label, prefix, entries);
    }

    /**
     * Returns the values that are set here, by setting name.
     *
     * @throws IllegalArgumentException for a bad value, or a name and its alias with different values
     */
    Map<String, Object> values() {
        Map<String, Object> values = new HashMap<>();
        settingsByKey().forEach((key, setting) -> {
            String text = entries.get(key);
            if (text != null) {
                Object value = parse(setting, key, text);
                if (!value.equals(values.computeIfAbsent(setting.name(), name -> value))) {
                    throw new IllegalArgumentException("The setting " + setting.name() + " in " + label
                            + " has another value under its alias " + key + "; keep one of the two");
                }
            }
        });
        return values;
    }

    /** Hands over a complaint for each key that is no setting. */
    void reportUnknown(Consumer<String> complaints) {
        Map<String, Setting<?>> known = settingsByKey();
        for (String key : entries.keySet()) {
            if (!known.containsKey(key)) {
                complaints.accept("Unknown setting " + quote(key) + " in " + label + "; the nearest known name is "
                        + Spelling.nearest(key, known.keySet()));
            }
        }
    }

    @Override
    public String toString() {
        return label; // An entry may be a secret.
    }

    private Map<String, Setting<?>> settingsByKey() {
        Map<String, Setting<?>> settings = new LinkedHashMap<>();
        for (Setting<?> setting : Registry.all()) {
            settings.put(prefix + setting.name(), setting);
            setting.aliases().forEach(alias -> settings.put(alias, setting));
        }
        return settings;
    }

    private Object parse(Setting<?> setting, String key, String text) {
        try {
            return setting.type().parser().apply(text.strip());
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    "The setting " + key + " in " + label + " is " + quote(text) + ", but must be "
                            + setting.type().form(),
                    e);
        }
    }

    /** Keeps a user's text on one line of a log. */
    private static String quote(String text) {
        return "'" + text.replaceAll("\\p{Cc}", "?") + "'";
    }
}
