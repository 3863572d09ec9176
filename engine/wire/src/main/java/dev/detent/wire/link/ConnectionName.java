package dev.detent.wire.link;

import dev.detent.wire.HostAndPort;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One address in a channel's {@code CONNAME}. An IPv6 address has no brackets, as in MQ. */
public record ConnectionName(String host, int port) {
    private static final Pattern MQ_FORM = Pattern.compile("([\\w:.%-]+)(?: *\\((\\d+)\\))?");

    /** Reads a list with commas, or refuses it. Each is MQ's {@code HOST(PORT)}, or as a URL has it. */
    public static List<ConnectionName> listIn(String text) {
        return Arrays.stream(text.split(",", -1))
                .map(
                        each -> ofUrl(each)
                                .or(() -> ofMq(each))
                                .orElseThrow(
                                        () -> new Refusal(
                                                Refusal.Code.INVALID_REQUEST,
                                                "CONNAME must be HOST or HOST(PORT), with a port from 1 to 65535, or several of these with commas")))
                .toList();
    }

    public static Optional<ConnectionName> ofUrl(String text) {
        return HostAndPort.read(text, Registry.PORT.defaultValue())
                .map(address -> new ConnectionName(address.host().replaceAll("[\\[\\]]", ""), address.port()));
    }

    private static Optional<ConnectionName> ofMq(String text) {
        Matcher parts = MQ_FORM.matcher(text.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        String host = parts.group(1);
        boolean isIpv6 = host.indexOf(':') != host.lastIndexOf(':');
        return ofUrl((isIpv6 ? "[" + host + "]" : host) + (parts.group(2) == null ? "" : ":" + parts.group(2)));
    }

    @Override
    public String toString() {
        return host + "(" + port + ")";
    }
}
