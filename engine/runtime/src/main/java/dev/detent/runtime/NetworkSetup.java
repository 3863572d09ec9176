package dev.detent.runtime;

import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Keys;
import dev.detent.wire.tls.Tls;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * How an engine faces the network.
 *
 * @param address the {@code HOST:PORT} that other members give to clients; empty without a port
 * @param needsUsers whether it listens beyond loopback, and not with {@code security=off}
 * @param tls serves its links too
 * @param maxSockets how many file descriptors its clients may take
 */
public record NetworkSetup(String address, boolean needsUsers, Tls tls, int maxSockets) {
    /** Ends a sentence about what an address beyond loopback lacks. */
    public static final String USERS = "users (`detent user add`, or JAAS, or tls.client-auth=required)";

    public static NetworkSetup withoutPort(Settings settings) {
        return new NetworkSetup("", false, new Tls(settings), Integer.MAX_VALUE);
    }

    public static IllegalArgumentException refusal(String bind, String missing) {
        return new IllegalArgumentException(
                "Refusing to listen on " + bind + ": an address beyond loopback needs " + missing
                        + ". `detent init` sets an engine up for that. Or bind to 127.0.0.1, or use --set security=off to do without.");
    }

    Optional<Instant> expiry() {
        return tls.loaded().flatMap(Keys::expiry);
    }

    /** What the engine's row says of its certificate, if it has one. */
    Map<String, String> row() {
        Map<String, String> row = new LinkedHashMap<>();
        expiry().ifPresent(end -> {
            row.put("CERTEXPIRY", end.toString());
            row.put(
                    "CERTLEFT",
                    Long.toString(Duration.between(Instant.now(), end).toSeconds()));
        });
        return row;
    }
}
