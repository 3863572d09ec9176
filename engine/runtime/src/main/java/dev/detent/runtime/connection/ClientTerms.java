package dev.detent.runtime.connection;

import dev.detent.core.client.Account;
import dev.detent.runtime.Group;
import dev.detent.runtime.Owner;
import dev.detent.runtime.login.AdminToken;
import dev.detent.wire.Login;
import dev.detent.wire.frame.Heartbeat;
import dev.detent.wire.frame.HeartbeatLog;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The terms on which this run of the engine admits clients and administrators. */
public final class ClientTerms {
    private static final int SEND_WINDOW_BYTES = 1 << 20;
    private static final long LONGEST_HEARTBEAT = Duration.ofDays(1).toMillis();

    private static final Heartbeat.Terms WATCH_IN_GROUP =
            new Heartbeat.Terms(Duration.ofSeconds(1), Duration.ofSeconds(2));

    private final Settings settings;
    private final long incarnation;
    private final AdminToken token;
    private final Group group;
    private final boolean shared;
    private final String store;
    private final HeartbeatLog heartbeatLog = new HeartbeatLog();
    private long lastConnection;

    public ClientTerms(Settings settings, String store, Owner.Host host) {
        this.store = store;
        this.settings = settings;
        this.incarnation = host.random().nextLong();
        this.token = host.token();
        this.shared = host.group().isShared();
        this.group = host.group();
    }

    Heartbeat.Terms heartbeatFor(Request.Hello hello) {
        return new Heartbeat.Terms(
                Duration.ofMillis(agree(Registry.HEARTBEAT_INTERVAL, hello.heartbeatInterval())),
                Duration.ofMillis(agree(Registry.HEARTBEAT_TIMEOUT, hello.heartbeatTimeout())));
    }

    /**
     * How the client watches the engine. In a group it is quick to look for another, while the engine stays as patient as
     * ever with a client that has paused.
     */
    Heartbeat.Terms clientsWatchFor(Request.Hello hello) {
        Heartbeat.Terms agreed = heartbeatFor(hello);
        return new Heartbeat.Terms(
                isLeftToGroup(Registry.HEARTBEAT_INTERVAL, hello.heartbeatInterval())
                        ? WATCH_IN_GROUP.interval()
                        : agreed.interval(),
                isLeftToGroup(Registry.HEARTBEAT_TIMEOUT, hello.heartbeatTimeout())
                        ? WATCH_IN_GROUP.timeout()
                        : agreed.timeout());
    }

    Response.Welcome welcome(int version, Account account, Heartbeat.Terms clientsWatch) {
        return new Response.Welcome(
                version,
                settings.get(Registry.NAME),
                store,
                incarnation,
                ++lastConnection,
                account.openedAt(),
                clientsWatch.interval().toMillis(),
                clientsWatch.timeout().toMillis(),
                settings.get(Registry.MAX_MESSAGE_SIZE),
                SEND_WINDOW_BYTES,
                settings.get(Registry.MAX_SESSIONS),
                account.client().rights().user(),
                account.isReturning()
                        ? new Response.Welcome.Past(account.completedCalls(), account.lastPipelined())
                        : null);
    }

    HeartbeatLog heartbeatLog() {
        return heartbeatLog;
    }

    public long incarnation() {
        return incarnation;
    }

    long greetingMillis() {
        return settings.get(Registry.HEARTBEAT_TIMEOUT).toMillis();
    }

    public String adminToken() {
        return token.text();
    }

    public boolean isAdminToken(@Nullable Login login) {
        return login != null && login.user().isEmpty() && isAdminToken(login.password());
    }

    public boolean isAdminToken(String offered) {
        return token.matches(offered) || group.vouchesFor(offered);
    }

    private boolean isLeftToGroup(Setting<Duration> setting, long asked) {
        return shared && asked < 0 && !settings.isSet(setting);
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
