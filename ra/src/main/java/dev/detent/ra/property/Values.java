package dev.detent.ra.property;

import dev.detent.jms.transport.ClientSettings;
import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.resource.spi.InvalidPropertyException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A bean's checked properties, by their main names and in the table's spelling. */
public final class Values {
    private static final Logbook LOG = Logbook.of(Values.class);

    private final BeanKind bean;
    private final Map<String, String> used = new HashMap<>();
    private final Map<String, String> named = new TreeMap<>();
    private final Map<String, String> setBy = new HashMap<>();
    private final List<String> ignored = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private final Settings settings;

    Values(BeanKind bean, Map<String, String> given) throws InvalidPropertyException {
        this.bean = bean;
        given.forEach((name, text) -> take(name, name, text));
        settings = readSettings();
        if (!faults.isEmpty()) {
            throw new InvalidPropertyException(String.join(" ", faults));
        }
    }

    /** Null if it is not set. */
    public @Nullable String text(String name) {
        Table.row(bean, name); // A misspelt name must not read as a property that is not set.
        return used.get(name);
    }

    public int number(String name, int unset) {
        String text = text(name);
        return text == null ? unset : Integer.parseInt(text);
    }

    public boolean flag(String name, boolean unset) {
        String text = text(name);
        return text == null ? unset : Boolean.parseBoolean(text);
    }

    /** What the properties, {@code customProperties} and the URL's options give to the settings. */
    public Settings settings() {
        return settings;
    }

    /** Equal for beans whose properties give the same settings. It holds secrets. */
    public Object settingsKey() {
        return List.of(named, pairs());
    }

    /** Whether no property with an effect is set. */
    public boolean isEmpty() {
        return used.isEmpty() && named.isEmpty();
    }

    /** Names the bean in messages. */
    private String source() {
        return "the " + bean + "'s properties";
    }

    /** Tells the administrator which properties were accepted to no effect. */
    public void logIgnored() {
        if (!ignored.isEmpty()) {
            LOG.write("DET6005I", "These of " + source() + " have no effect: " + String.join(", ", ignored));
        }
    }

    private void take(String given, String name, String text) {
        Row row = Table.row(bean, name);
        String value = row.format().reader().apply(text);
        if (row.effect() == Row.Effect.REFUSED) {
            fault(given, "is not supported. " + row.note());
        } else if (value == null) {
            String quoted = "'" + text.replaceAll("\\p{Cc}", "?") + "'";
            fault(given, "is " + quoted + ", but must be " + row.format().description() + ". " + row.note());
        } else if (row.effect() == Row.Effect.AS) {
            take(given, row.target(), value);
        } else if (row.effect() == Row.Effect.SETS) {
            set(given, row.target(), value);
        } else if (row.effect() == Row.Effect.USED) {
            put(used, given, name, value);
        } else {
            ignored.add(given);
        }
    }

    /** Checks the value by itself first, so that a fault names the property as well as its setting. */
    private void set(String given, String setting, String value) {
        try {
            Settings.of(Map.of(setting, value), "the " + bean + "'s property " + given);
            put(named, given, setting, value);
        } catch (IllegalArgumentException e) {
            faults.add(e.getMessage() + ".");
        }
    }

    private Settings readSettings() {
        try {
            Settings all = ClientSettings.unfold(Settings.of(named, source())
                    .over(Settings.ofPairs(pairs(), "the " + bean + "'s customProperties")));
            refuseClientId(all);
            return all;
        } catch (IllegalArgumentException e) {
            faults.add(e.getMessage() + ".");
            return Settings.DEFAULTS;
        }
    }

    /** Every connection would claim it, so all but one would be refused, recovery's among them. */
    public static void refuseClientId(Settings settings) {
        if (!settings.get(Registry.CLIENT_ID).isEmpty()) {
            throw new IllegalArgumentException(
                    "The setting " + settings.originOf(Registry.CLIENT_ID)
                            + " is for plain clients. Give a connection factory or activation specification the property clientId");
        }
    }

    private String pairs() {
        return used.getOrDefault("customProperties", "");
    }

    private void put(Map<String, String> values, String given, String name, String value) {
        String before = values.put(name, value);
        String rival = setBy.put(name, given);
        if (before != null && !before.equals(value)) {
            fault(given, "gives " + name + " another value than " + rival + " does. Keep one of the two.");
        }
    }

    private void fault(String property, String complaint) {
        faults.add(("The " + bean + "'s property " + property + " " + complaint).strip());
    }
}
