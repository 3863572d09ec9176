package dev.detent.wire;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where an engine listens. An IPv6 address keeps its brackets. */
public record HostAndPort(String host, int port) {
    private static final Pattern FORM = Pattern.compile("(\\[[\\w:.%]+]|[\\w.-]+)(?::(\\d{1,5}))?/?");

    /** Reads {@code HOST}, {@code HOST:PORT} or {@code [IPV6]:PORT}. */
    public static Optional<HostAndPort> read(String text, int defaultPort) {
        Matcher matcher = FORM.matcher(text.strip());
        if (!matcher.matches()) {
            return Optional.empty();
        }
        int port = matcher.group(2) == null ? defaultPort : Integer.parseInt(matcher.group(2));
        return port >= 1 && port <= 65535 ? Optional.of(new HostAndPort(matcher.group(1), port)) : Optional.empty();
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }

    /** An address without its port. What is not {@code HOST:PORT} stays as it is. */
    public static String hostOf(String address) {
        return read(address, 0).map(HostAndPort::host).orElse(address);
    }
}
