package dev.detent.spring;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.settings.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;

/** Reads Detent's settings from the application's properties. */
final class SpringSettings {
    /** A folder, since a confirmed message must outlive the process. */
    private static final String DEFAULT_URL = "detent:embedded:detent-data";

    /** The property by which a test's context gets another default. */
    static final String DEFAULT_URL_KEY = "dev.detent.spring.default-url";

    private static final String PLACE = "the application's detent.* properties";
    private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("detent");

    private SpringSettings() {}

    /** The client's settings. They hold a URL only if one was given, here or in {@code sib.properties}. */
    static Settings ofClient(Environment environment) {
        refuseUnknown(environment);
        return read(environment, setting -> setting.side() != Setting.Side.ENGINE)
                .withUrl();
    }

    /**
     * Adds what an embedded engine needs. A remote one's client must not read these: Kubernetes sets {@code DETENT_PORT}
     * to a URL in every pod beside a service named {@code detent}.
     */
    static Settings completed(Settings client, Environment environment) {
        String fallback = environment.getProperty(DEFAULT_URL_KEY, DEFAULT_URL);
        Settings located = client.over(Settings.of(Map.of(Registry.URL.name(), fallback), "the starter"));
        return located.get(Registry.URL).strip().startsWith("detent:embedded:")
                ? located.over(read(environment, setting -> setting.side() == Setting.Side.ENGINE))
                : located;
    }

    private static Settings read(Environment environment, Predicate<Setting<?>> wanted) {
        Binder binder = Binder.get(environment);
        Map<String, String> given = new HashMap<>();
        Registry.all().stream()
                .filter(wanted)
                .flatMap(Property::keysOf)
                .forEach(key -> binder.bind(Property.nameOf(key), String.class).ifBound(text -> given.put(key, text)));
        return Settings.of(given, PLACE);
    }

    /** Variables and system properties are let be, since other programs set them too. */
    private static void refuseUnknown(Environment environment) {
        List<String> spellings = Property.all().stream().map(Property::name).toList();
        List<ConfigurationPropertyName> known =
                spellings.stream().map(ConfigurationPropertyName::of).toList();
        for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
            if (source instanceof IterableConfigurationPropertySource names
                    && new UnboundElementsSourceFilter().apply(source)) {
                names.stream()
                        .filter(name -> ROOT.isAncestorOf(name) && !known.contains(name))
                        .findFirst()
                        .ifPresent(name -> {
                            throw new IllegalArgumentException(
                                    "The property " + name + " is unknown; the nearest known name is "
                                            + Spelling.nearest(name.toString(), spellings));
                        });
            }
        }
    }
}
