package dev.detent.jms.transport;

import dev.detent.wire.Login;
import dev.detent.wire.Names;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request.Hello;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Tls;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The settings that a connection needs, read once for all of a factory's connections.
 *
 * @param hostsStore whether the engine and its store are in this process, and so die with it
 * @param skippedNanos how far the engine's clock has been put ahead of this JVM's
 * @param tls for every socket, also one to which a standby refers; null for none
 */
public record ConnectionOptions(
        long heartbeatInterval,
        long heartbeatTimeout,
        long lingerNanos,
        long connectNanos,
        long callNanos,
        long reconnectNanos,
        int prefetchMessages,
        int prefetchBytes,
        String temporaryModel,
        String application,
        boolean hostsStore,
        LongSupplier skippedNanos,
        @Nullable Tls tls) {

    /** A timeout in nanoseconds that never runs out, yet can be added to the clock. */
    public static final long FOREVER = Long.MAX_VALUE / 4;

    public static ConnectionOptions of(
            Settings settings, boolean hostsStore, LongSupplier skippedNanos, @Nullable Tls tls) {
        return new ConnectionOptions(
                millisIfSet(settings, Registry.HEARTBEAT_INTERVAL),
                millisIfSet(settings, Registry.HEARTBEAT_TIMEOUT),
                nanos(settings, Registry.TRM_LINGER),
                nanos(settings, Registry.CONNECT_TIMEOUT),
                nanos(settings, Registry.CALL_TIMEOUT),
                nanos(settings, Registry.RECONNECT_TIMEOUT),
                settings.get(Registry.PREFETCH_MESSAGES),
                settings.get(Registry.PREFETCH_SIZE),
                settings.get(Registry.TEMPORARY_MODEL),
                Names.cut(application(settings), Names.MAX_APPLICATION_LENGTH),
                hostsStore,
                skippedNanos,
                tls);
    }

    public Hello hello(@Nullable UUID identity, @Nullable Login login) {
        return new Hello(
                Frame.OLDEST_VERSION, Frame.VERSION, heartbeatInterval, heartbeatTimeout, identity, login, application);
    }

    /** The JVM's command starts with its main class or jar. The arguments that follow may hold secrets. */
    private static String application(Settings settings) {
        String given = settings.get(Registry.APPLICATION_NAME);
        String program = System.getProperty("sun.java.command", "").split(" ", 2)[0];
        return given.isBlank() ? program.replaceFirst(".*[/\\\\]", "") : given;
    }

    private static long nanos(Settings settings, Setting<Duration> setting) {
        return Math.min(TimeUnit.NANOSECONDS.convert(settings.get(setting)), FOREVER);
    }

    private static long millisIfSet(Settings settings, Setting<Duration> setting) {
        return settings.isSet(setting) ? settings.get(setting).toMillis() : Hello.UNSET;
    }
}
