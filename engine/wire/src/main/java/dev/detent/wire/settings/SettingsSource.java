package dev.detent.wire.settings;

import dev.detent.wire.Names;
import dev.detent.wire.settings.Origin.Layer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * One place in which settings are written.
 *
 * @param place names it in messages
 */
record SettingsSource(Layer layer, String place, Map<String, String> entries) {
    private static final String SYSTEM_PREFIX = "detent.";
    private static final int QUOTED_CHARS = 100;

    /** Such as the no-break spaces in text that was copied from a web page. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}\\p{Z}&&[^ ]]");

    /** A checked value. */
    record Value(Object parsed, Origin origin) {}

    /** What a key stands for. */
    private record Meaning(Setting<?> setting, Function<String, ?> parser) {}

    static SettingsSource of(Layer layer, String place, Properties properties) {
        Map<String, String> entries = new TreeMap<>();
        for (String key : properties.stringPropertyNames()) {
            entries.put(key, properties.getProperty(key));
        }
        return new SettingsSource(layer, place, entries);
    }

    /**
     * Returns the values that are set here, by setting name.
     *
     * @throws IllegalArgumentException for a bad value, or two keys that give one setting different values
     */
    Map<String, Value> values() {
        Map<String, Value> values = new HashMap<>();
        meanings().forEach((key, meaning) -> {
            String text = entries.get(key);
            if (text != null) {
                Origin origin = new Origin(layer, place, key);
                Value value = new Value(parse(meaning, origin, text), origin);
                Value first = values.putIfAbsent(meaning.setting.name(), value);
                if (first != null && !first.parsed.equals(value.parsed)) {
                    throw new IllegalArgumentException("The setting " + first.origin + " has another value under " + key
                            + "; keep one of the two");
                }
            }
        });
        return values;
    }

    /** Hands over a complaint for each key that is no setting. */
    void reportUnknown(Consumer<String> complaints) {
        Map<String, Meaning> known = meanings();
        for (String key : entries.keySet()) {
            if (!known.containsKey(key)) {
                complaints.accept("Unknown setting " + quote(key) + " in " + place + "; the nearest known name is "
                        + Spelling.nearest(Names.abridged(key, QUOTED_CHARS), known.keySet()));
            }
        }
    }

    @Override
    public String toString() {
        return place; // An entry may be a secret.
    }

    private Map<String, Meaning> meanings() {
        String prefix = layer == Layer.SYSTEM ? SYSTEM_PREFIX : "";
        Map<String, Meaning> meanings = new LinkedHashMap<>();
        for (Setting<?> setting : Registry.all()) {
            Meaning plain = new Meaning(setting, setting.type().parser());
            meanings.put(prefix + setting.name(), plain);
            setting.sibNames().forEach(name -> meanings.put(name, plain));
            if (setting.isSecret()) {
                new TreeMap<>(Secret.KEY_ENDINGS)
                        .forEach((ending, parser) ->
                                meanings.put(prefix + setting.name() + ending, new Meaning(setting, parser)));
            }
        }
        return meanings;
    }

    private static Object parse(Meaning meaning, Origin origin, String text) {
        try {
            return meaning.parser.apply(text.strip());
        } catch (IllegalArgumentException | ArithmeticException e) {
            // Without its cause, which would quote all of the text.
            throw new IllegalArgumentException("The setting " + origin + " is " + quote(text) + ", but must be "
                    + meaning.setting.type().form());
        }
    }

    /** Keeps a user's text on one line of a log. What follows an equals sign is another setting's, and may be secret. */
    private static String quote(String text) {
        String line =
                Names.abridged(text, QUOTED_CHARS).replaceAll("\\p{Cc}", "?").replaceFirst("(?s)=.+", "=...");
        return "'"
                + INVISIBLE
                        .matcher(line)
                        .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0))) + "'";
    }
}
