package dev.detent.spring;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Secret;
import dev.detent.wire.settings.Setting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.convert.ApplicationConversionService;

/** One of the starter's properties, in the shape of Spring Boot's configuration metadata. */
public record Property<T>(String name, Class<T> type, String defaultValue, String description) {
    static final String PREFIX = "detent.";

    private static final List<Property<?>> OWN = new ArrayList<>();

    static final Property<Boolean> ENABLED =
            own("enabled", Boolean.class, "true", "Whether Detent supplies the ConnectionFactory.");
    static final Property<Duration> HEALTH_TIMEOUT =
            own("health.timeout", Duration.class, "2s", "How long a health check waits before it reports DOWN.");
    static final Property<Boolean> POOL =
            own("pool.enabled", Boolean.class, "false", "Whether to pool connections, with pooled-jms.");
    static final Property<Boolean> POOL_BLOCKS = own(
            "pool.block-if-full", Boolean.class, "true", "Whether to wait for a session, or fail, when none is free.");
    static final Property<Duration> POOL_WAIT = own(
            "pool.block-if-full-timeout",
            Duration.class,
            "-1ms",
            "The longest wait for a session. Negative is for ever.");
    static final Property<Duration> POOL_IDLE =
            own("pool.idle-timeout", Duration.class, "30s", "How long an unused connection is kept.");
    static final Property<Integer> POOL_CONNECTIONS =
            own("pool.max-connections", Integer.class, "1", "The most pooled connections.");
    static final Property<Integer> POOL_SESSIONS =
            own("pool.max-sessions-per-connection", Integer.class, "500", "The most sessions on each.");
    static final Property<Duration> POOL_CHECK = own(
            "pool.time-between-expiration-check",
            Duration.class,
            "-1ms",
            "How often to look for idle connections. Negative is never.");
    static final Property<Boolean> POOL_ANONYMOUS = own(
            "pool.use-anonymous-producers", Boolean.class, "true", "Whether a session has one producer for all sends.");

    /** The starter's own properties, and one for each key of the settings registry. */
    public static List<Property<?>> all() {
        Stream<Property<?>> settings =
                Registry.all().stream().flatMap(setting -> keysOf(setting).map(key -> describing(setting, key)));
        return Stream.concat(OWN.stream(), settings).toList();
    }

    /** A secret can also be named by its file or its variable. */
    static Stream<String> keysOf(Setting<?> setting) {
        return setting.isSecret()
                ? Secret.KEY_ENDINGS.keySet().stream().sorted().map(ending -> setting.name() + ending)
                : Stream.of(setting.name());
    }

    /** Spring's canonical form has dashes where SIB's names have capitals. */
    static String nameOf(String key) {
        return PREFIX
                + key.replaceAll("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-")
                        .toLowerCase(Locale.ROOT);
    }

    @SuppressWarnings("NullAway") // Every default converts to a value.
    T in(Binder binder) {
        return binder.bind(name, type)
                .orElseGet(
                        () -> ApplicationConversionService.getSharedInstance().convert(defaultValue, type));
    }

    private static Property<?> describing(Setting<?> setting, String key) {
        String meaning = setting.description().replaceAll("\\[([^]]*)]\\([^)]*\\)", "$1");
        return new Property<>(
                nameOf(key),
                String.class,
                setting.defaultText(),
                key.equals(setting.name())
                        ? meaning + " Form: " + setting.type().form() + "."
                        : "Where " + nameOf(setting.name()) + " is kept.");
    }

    private static <T> Property<T> own(String key, Class<T> type, String defaultValue, String description) {
        Property<T> property = new Property<>(PREFIX + key, type, defaultValue, description);
        OWN.add(property);
        return property;
    }
}
