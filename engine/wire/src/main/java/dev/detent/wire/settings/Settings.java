package dev.detent.wire.settings;

import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Origin.Layer;
import dev.detent.wire.settings.SettingsSource.Value;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The effective value of each setting, and where it came from. It is immutable, and every value was checked when it was
 * made: a bad one, or a file that cannot be read, is an {@link IllegalArgumentException} that names the place.
 */
public final class Settings {
    public static final Settings DEFAULTS = new Settings(Map.of());

    private static final Logbook LOG = Logbook.of(Settings.class);

    private final Map<String, Value> values;

    private Settings(Map<String, Value> values) {
        this.values = values;
    }

    /**
     * Takes what an administrator set, over the defaults alone. An unknown name is an error.
     *
     * @param place where it was set, such as "the command line"
     */
    public static Settings of(Map<String, String> given, String place) {
        return read(new SettingsSource(Layer.ADMIN, place, given), complaint -> {
            throw new IllegalArgumentException(complaint);
        });
    }

    /**
     * Takes an administrator's {@code name=value} pairs, separated by commas, semicolons, blanks or line ends. An unknown
     * name is a warning, as it is in the file.
     */
    public static Settings ofPairs(String pairs, String place) {
        return read(new SettingsSource(Layer.ADMIN, place, Pairs.parse(pairs, place)), Settings::warn);
    }

    /** Short for {@link #of} and then {@link #complete}. */
    public static Settings load(Map<String, String> given, String place, @Nullable Path dataFolder) {
        return of(given, place).complete(dataFolder);
    }

    /** Takes what is not set here from {@code sib.properties}, or else from the system properties. */
    public Settings complete(@Nullable Path dataFolder) {
        return complete(dataFolder, classPath(), systemProperties(), Settings::warn);
    }

    /** Takes only the URL from those places, since the URL must be known first: it may name the data folder. */
    public Settings withUrl() {
        if (isSet(Registry.URL)) {
            return this;
        }
        String name = Registry.URL.name();
        Value url = complete(null, classPath(), systemProperties(), leftToComplete -> {})
                .values
                .get(name);
        return url == null ? this : over(new Settings(Map.of(name, url)));
    }

    Settings complete(
            @Nullable Path dataFolder, ClassLoader classPath, Properties properties, Consumer<String> unknown) {
        Settings system = new Settings(SettingsSource.of(Layer.SYSTEM, "the system properties", properties)
                .values());
        SettingsSource file = SettingsFile.find(over(system).get(Registry.PROPERTIES_FILE), dataFolder, classPath);
        Settings found = DEFAULTS;
        for (Set<String> seen = new HashSet<>(); file != null && seen.add(file.place()); ) {
            Settings next = read(file, unknown);
            found = found.over(next);
            String named = next.get(Registry.PROPERTIES_FILE);
            file = named.isEmpty() ? null : SettingsFile.find(named, null, classPath);
        }
        return over(found.over(system));
    }

    /** Takes what is not set here from other settings. */
    public Settings over(Settings weaker) {
        Map<String, Value> merged = new HashMap<>(weaker.values);
        merged.putAll(values);
        return new Settings(merged);
    }

    @SuppressWarnings("unchecked") // Each value was parsed by its own setting.
    public <T> T get(Setting<T> setting) {
        Value value = values.get(setting.name());
        return value == null ? setting.defaultValue() : (T) value.parsed();
    }

    /** Whether the value comes from anywhere but the defaults. */
    public boolean isSet(Setting<?> setting) {
        return values.containsKey(setting.name());
    }

    public Origin originOf(Setting<?> setting) {
        Value value = values.get(setting.name());
        return value == null ? Origin.DEFAULT : value.origin();
    }

    /** Every setting, by name. */
    public List<Effective> list() {
        return Registry.all().stream()
                .map(this::effective)
                .sorted(Comparator.comparing(Effective::name))
                .toList();
    }

    private <T> Effective effective(Setting<T> setting) {
        return new Effective(setting.name(), setting.type().printer().apply(get(setting)), originOf(setting));
    }

    private static Settings read(SettingsSource source, Consumer<String> unknown) {
        source.reportUnknown(unknown);
        return new Settings(source.values());
    }

    /** Only a warning: the source may also hold another product's settings. */
    private static void warn(String complaint) {
        LOG.write("DET1101W", complaint);
    }

    private static ClassLoader classPath() {
        return Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), Settings.class.getClassLoader());
    }

    /** A copy, since another thread may remove a property while they are read. */
    private static Properties systemProperties() {
        return (Properties) System.getProperties().clone();
    }
}
