package dev.detent.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.core.Account;
import dev.detent.core.Connection;
import dev.detent.wire.frame.Heartbeat;
import dev.detent.wire.frame.HeartbeatLog;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.random.RandomGenerator;

/** The terms on which this run of the engine admits clients and administrators. */
final class Terms {
    private static final int SEND_WINDOW_BYTES = 1 << 20;
    private static final long LONGEST_HEARTBEAT = Duration.ofDays(1).toMillis();

    private final Settings settings;
    private final long incarnation;
    private final String adminToken;
    private final String store;
    private final HeartbeatLog heartbeatLog = new HeartbeatLog();
    private long lastConnection;

    Terms(Settings settings, String store, RandomGenerator random) {
        this.store = store;
        this.settings = settings;
        this.incarnation = random.nextLong();
        byte[] token = new byte[32];
        random.nextBytes(token);
        this.adminToken = HexFormat.of().formatHex(token);
    }

    Heartbeat.Terms heartbeatFor(Request.Hello hello) {
        return new Heartbeat.Terms(
                Duration.ofMillis(agree(Registry.HEARTBEAT_INTERVAL, hello.heartbeatInterval())),
                Duration.ofMillis(agree(Registry.HEARTBEAT_TIMEOUT, hello.heartbeatTimeout())));
    }

    Response.Welcome welcome(Account account) {
        Connection connection = account.client().presence().connection();
        return new Response.Welcome(
                settings.get(Registry.NAME),
                store,
                incarnation,
                ++lastConnection,
                account.openedAt(),
                connection.heartbeatInterval(),
                connection.heartbeatTimeout(),
                settings.get(Registry.MAX_MESSAGE_SIZE),
                SEND_WINDOW_BYTES,
                settings.get(Registry.MAX_SESSIONS),
                account.isReturning()
                        ? new Response.Welcome.Past(account.completedCalls(), account.lastPipelined())
                        : null);
    }

    HeartbeatLog heartbeatLog() {
        return heartbeatLog;
    }

    long incarnation() {
        return incarnation;
    }

    long greetingMillis() {
        return settings.get(Registry.HEARTBEAT_TIMEOUT).toMillis();
    }

    String adminToken() {
        return adminToken;
    }

    boolean isAdminToken(String offered) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), adminToken.getBytes(UTF_8));
    }

    /**
     * A value set on one side beats the other side's default. Where both set one, the larger wins. An interval of 0 is the
     * smallest, so neither side can switch off the pings that the other asks for.
     */
    private long agree(Setting<Duration> setting, long asked) {
        long own = settings.get(setting).toMillis();
        if (asked < 0) {
            return own;
        }
        return Math.min(LONGEST_HEARTBEAT, settings.isSet(setting) ? Math.max(own, asked) : asked);
    }
}
