package dev.detent.jms.transport;

import dev.detent.jms.error.Failures;
import dev.detent.wire.EmbeddedEngines;
import dev.detent.wire.Logbook;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Origin;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Tls;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A factory's URL and settings, gathered from all their sources and checked once. */
public final class ClientSettings {
    private static final Logbook LOG = Logbook.of(ClientSettings.class);
    private static final String DEFAULT_URL = "detent://127.0.0.1:" + Registry.PORT.defaultValue();

    private final EngineUrl url;
    private final Settings settings;
    private final ConnectionOptions options;

    /** Completes what an administrator set from the URL's options, {@code sib.properties} and the system properties. */
    public ClientSettings(Settings given) throws JMSException {
        try {
            Settings located = given.withUrl();
            url = parseUrl(located);
            String location = url.embedded();
            Path folder = location == null ? null : EmbeddedEngines.folderOf(location);
            boolean isGiven = given.isSet(Registry.URL);
            Settings inUrl = Settings.of(
                    url.options(),
                    isGiven ? "the URL" : located.originOf(Registry.URL).toString());
            settings = (isGiven ? inUrl.over(located) : located.over(inUrl)).complete(folder);
            options = ConnectionOptions.of(settings, folder != null, () -> 0, tlsFor(url, settings));
        } catch (IllegalArgumentException e) {
            throw Failures.of("INVALID_URL", Failures.describe(e), e);
        }
    }

    /** The URL that settings hold, or else that of an engine with default settings on this host. */
    public static String urlOf(Settings settings) {
        return settings.isSet(Registry.URL) ? settings.get(Registry.URL) : DEFAULT_URL;
    }

    /**
     * Moves the options of an administrator's URL into the settings, where those of a stronger source can beat them.
     *
     * @throws IllegalArgumentException if the URL is wrong
     */
    public static Settings unfold(Settings given) {
        if (!given.isSet(Registry.URL)) {
            return given;
        }
        EngineUrl url = parseUrl(given);
        return Settings.of(
                        Map.of(Registry.URL.name(), url.place()),
                        given.originOf(Registry.URL).place())
                .over(Settings.of(url.options(), "the URL"))
                .over(given);
    }

    /** An embedded member of a group reaches the others in the way that it is reached itself. */
    private static @Nullable Tls tlsFor(EngineUrl url, Settings settings) {
        boolean isMember = url.embedded() != null && Registry.sharesStore(settings);
        if (!url.encrypted() && !(isMember && Tls.isOn(settings))) {
            if (url.embedded() == null) {
                warnOfUnusedTls(url, settings);
            }
            return null;
        }
        Tls tls = new Tls(settings);
        tls.refresh(); // Bad files fail the factory, and no connection.
        return tls;
    }

    /** It is no error, since the same settings may serve an engine, or another factory. */
    private static void warnOfUnusedTls(EngineUrl url, Settings settings) {
        Stream.of(Registry.TLS_TRUST, Registry.TLS_CERTIFICATE)
                .filter(setting -> !settings.get(setting).isEmpty())
                .findFirst()
                .ifPresent(setting -> LOG.write(
                        "DET4008W",
                        "Connections to " + url.place() + " are not encrypted, in spite of "
                                + settings.originOf(setting) + ". Use detents://"));
    }

    private static EngineUrl parseUrl(Settings settings) {
        try {
            return EngineUrl.parse(urlOf(settings));
        } catch (IllegalArgumentException e) {
            Origin origin = settings.originOf(Registry.URL);
            throw origin.layer() == Origin.Layer.ADMIN
                    ? e
                    : new IllegalArgumentException("The setting " + origin + " is wrong. " + e.getMessage(), e);
        }
    }

    public EngineUrl url() {
        return url;
    }

    public Settings all() {
        return settings;
    }

    public ConnectionOptions options() {
        return options;
    }

    /** The login that the settings hold, if any. */
    public @Nullable Login login() throws JMSException {
        try {
            Login login = new Login(
                    settings.get(Registry.USER), settings.get(Registry.PASSWORD).reveal());
            return login.user().isEmpty() && login.password().isEmpty() ? null : login;
        } catch (IOException | IllegalArgumentException e) {
            throw Failures.refused(
                    Refusal.Code.NOT_AUTHORISED,
                    "The setting " + settings.originOf(Registry.PASSWORD) + " leads to no password: "
                            + (e instanceof IOException ? e.toString() : e.getMessage()));
        }
    }
}
