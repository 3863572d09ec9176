package dev.detent.jms.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.detent.wire.HostAndPort;
import dev.detent.wire.Transport;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.tls.Tls;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where an engine is. Errors quote no option's value and no login, since those may be secrets.
 *
 * @param hosts empty for an embedded engine
 * @param embedded the location of an embedded engine
 */
public record EngineUrl(
        List<Host> hosts, boolean encrypted, @Nullable String embedded, Map<String, String> options) {
    private static final String REMOTE = "detent://";
    private static final String ENCRYPTED = "detents://";
    private static final String EMBEDDED = "detent:embedded:";

    public record Host(String name, int port) implements Place {
        static Optional<Host> read(String text) {
            return HostAndPort.read(text, Registry.PORT.defaultValue()).map(read -> new Host(read.host(), read.port()));
        }

        @Override
        public Transport connect(@Nullable Tls tls, long timeoutNanos, Consumer<Transport> started) throws IOException {
            long deadline = System.nanoTime() + timeoutNanos;
            SocketTransport socket = new SocketTransport();
            started.accept(socket);
            socket.connect(this, timeoutNanos);
            if (tls == null) {
                return socket;
            }
            TlsTransport encrypted = new TlsTransport(socket, tls.refresh(), this);
            encrypted.shakeHands(deadline);
            return encrypted;
        }

        private static Host parse(String text) {
            return read(text)
                    .orElseThrow(
                            () -> new IllegalArgumentException(
                                    "The address '" + text.replaceFirst("(?s)=.*", "=...")
                                            + "' in the URL must be HOST, HOST:PORT or [IPV6]:PORT, with a port from 1 to 65535"));
        }

        @Override
        public String toString() {
            return name + ":" + port;
        }
    }

    /** Fails with an {@link IllegalArgumentException} that says what is wrong. */
    static EngineUrl parse(String url) {
        String[] parts = url.strip().split("\\?", 2);
        String place = parts[0];
        Map<String, String> options = parts.length == 1 ? Map.of() : parseOptions(parts[1]);
        if (options.containsKey(Registry.URL.name())) {
            throw new IllegalArgumentException("The URL may not hold another URL");
        }
        for (Setting<?> secret : List.of(Registry.PASSWORD, Registry.TLS_PASSWORD, Registry.TLS_TRUST_PASSWORD)) {
            if (options.containsKey(secret.name())) {
                throw new IllegalArgumentException("The URL may not hold a password; use the option " + secret.name()
                        + ".file or " + secret.name() + ".env");
            }
        }
        if (place.startsWith(EMBEDDED) && place.length() > EMBEDDED.length()) {
            return new EngineUrl(List.of(), false, place.substring(EMBEDDED.length()), options);
        }
        boolean encrypted = place.startsWith(ENCRYPTED);
        if (!encrypted && !place.startsWith(REMOTE)) {
            throw new IllegalArgumentException(
                    "The URL must be detent://HOST:PORT, detents://HOST:PORT, detent:embedded:DIR or detent:embedded:memory");
        }
        if (place.contains("@")) {
            throw new IllegalArgumentException("The URL may not hold a login; pass it to createConnection");
        }
        options.keySet().forEach(EngineUrl::refuseIfForEngine);
        if (!encrypted && options.keySet().stream().anyMatch(name -> name.startsWith("tls."))) {
            throw new IllegalArgumentException("The URL has options for TLS, so it must start with " + ENCRYPTED);
        }
        String[] hosts = place.substring(scheme(encrypted).length()).split(",", -1);
        return new EngineUrl(Arrays.stream(hosts).map(Host::parse).toList(), encrypted, null, options);
    }

    public static String scheme(boolean encrypted) {
        return encrypted ? ENCRYPTED : REMOTE;
    }

    /** The URL without its options. */
    public String place() {
        return embedded == null
                ? hosts.stream().map(Host::toString).collect(joining(",", scheme(encrypted), ""))
                : EMBEDDED + embedded;
    }

    private static Map<String, String> parseOptions(String query) {
        Map<String, String> options = new LinkedHashMap<>();
        for (String option : query.split("&", -1)) {
            String[] pair = option.split("=", 2);
            if (pair.length < 2) {
                throw new IllegalArgumentException("Option " + (options.size() + 1) + " of the URL must be NAME=VALUE");
            }
            if (options.put(pair[0], decode(pair[0], pair[1])) != null) {
                throw new IllegalArgumentException("The URL gives the option " + pair[0] + " twice");
            }
        }
        return options;
    }

    private static String decode(String name, String value) {
        try {
            return URLDecoder.decode(value.replace("+", "%2B"), UTF_8); // A plus is a space only in forms.
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The option " + name + " in the URL has a bad % escape", e);
        }
    }

    private static void refuseIfForEngine(String name) {
        for (Setting<?> setting : Registry.all()) {
            if (setting.side() == Setting.Side.ENGINE
                    && (setting.name().equals(name) || setting.aliases().contains(name))) {
                throw new IllegalArgumentException(
                        "The option " + name + " is a setting of the engine, which a detent:// URL cannot change");
            }
        }
    }
}
