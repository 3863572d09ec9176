package dev.detent.wire.settings;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The effective value of each setting. It is immutable, and every value was checked when it was made. */
public final class Settings {
    private static final Logger LOG = System.getLogger(Settings.class.getName());

    private final Map<String, Object> values;

    private Settings(Map<String, Object> values) {
        this.values = values;
    }

    /**
     * Takes what an administrator set, over the defaults alone.
     *
     * @param source where it was set, for error messages
     * @throws IllegalArgumentException for an unknown name or a bad value
     */
    public static Settings of(Map<String, String> given, String source) {
        Source admin = new Source(source, "", given);
        admin.reportUnknown(complaint -> {
            throw new IllegalArgumentException(complaint);
        });
        return new Settings(admin.values());
    }

    /**
     * Takes what an administrator set, over {@code sib.properties}, over the system properties, over the defaults.
     *
     * @param source where {@code given} was set, for error messages
     * @throws IllegalArgumentException for an unknown name in {@code given}, a bad value or an unreadable file
     */
    public static Settings load(Map<String, String> given, String source, @Nullable Path dataFolder) {
        ClassLoader classPath = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), Settings.class.getClassLoader());
        // A copy, since another thread may remove a property while they are read.
        Properties system = (Properties) System.getProperties().clone();
        return of(given, source).over(dataFolder, classPath, system);
    }

    Settings over(@Nullable Path dataFolder, ClassLoader classPath, Properties systemProperties) {
        Map<String, Object> system =
                Source.of("the system properties", "detent.", systemProperties).values();
        Source file = SettingsFile.find(over(system).get(Registry.PROPERTIES_FILE), dataFolder, classPath);
        if (file == null) {
            return over(system);
        }
        // Only a warning: the file may also hold another product's settings.
        file.reportUnknown(complaint -> LOG.log(Level.WARNING, complaint));
        return over(file.values()).over(system);
    }

    private Settings over(Map<String, Object> weaker) {
        Map<String, Object> merged = new HashMap<>(weaker);
        merged.putAll(values);
        return new Settings(merged);
    }

    @SuppressWarnings("unchecked") // Each value was parsed by its own setting.
    public <T> T get(Setting<T> setting) {
        return (T) values.getOrDefault(setting.name(), setting.defaultValue());
    }

    /** Whether the value comes from anywhere but the defaults. */
    public boolean isSet(Setting<?> setting) {
        return values.containsKey(setting.name());
    }
}
