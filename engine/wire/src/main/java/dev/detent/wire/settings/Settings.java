package dev.detent.wire.settings;

import java.util.HashMap;
import java.util.Map;

/** The effective value of each setting. */
public final class Settings {
    private final Map<String, Object> values = new HashMap<>();

    private Settings() {}

    /**
     * Takes what an administrator set.
     *
     * @param source where it was set, for error messages
     * @throws IllegalArgumentException for an unknown name or a bad value
     */
    public static Settings of(Map<String, String> given, String source) {
        Settings settings = new Settings();
        given.forEach((name, text) -> {
            Setting<?> setting = Registry.all().stream()
                    .filter(known ->
                            known.name().equals(name) || known.aliases().contains(name))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("Unknown setting " + name + " in " + source));
            settings.values.put(setting.name(), setting.parse(text, source));
        });
        return settings;
    }

    @SuppressWarnings("unchecked") // Each value was parsed by its own setting.
    public <T> T get(Setting<T> setting) {
        Object value = values.get(setting.name());
        return value == null ? setting.parse(setting.defaultText(), "the defaults") : (T) value;
    }

    /** Whether the value comes from anywhere but the defaults. */
    public boolean isSet(Setting<?> setting) {
        return values.containsKey(setting.name());
    }
}
