package dev.detent.jms.link;

import dev.detent.wire.Login;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request.Hello;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The settings that a link needs, read once for all of a factory's connections. */
record LinkOptions(Hello hello, long connectNanos, long callNanos, int prefetchMessages, int prefetchBytes) {
    LinkOptions with(@Nullable Login login) {
        return new LinkOptions(
                new Hello(Frame.VERSION, hello.heartbeatInterval(), hello.heartbeatTimeout(), null, login),
                connectNanos,
                callNanos,
                prefetchMessages,
                prefetchBytes);
    }

    static LinkOptions of(Settings settings) {
        return new LinkOptions(
                new Hello(
                        Frame.VERSION,
                        millisIfSet(settings, Registry.HEARTBEAT_INTERVAL),
                        millisIfSet(settings, Registry.HEARTBEAT_TIMEOUT),
                        null,
                        null),
                settings.get(Registry.CONNECT_TIMEOUT).toNanos(),
                settings.get(Registry.CALL_TIMEOUT).toNanos(),
                settings.get(Registry.PREFETCH_MESSAGES),
                settings.get(Registry.PREFETCH_SIZE));
    }

    private static long millisIfSet(Settings settings, Setting<Duration> setting) {
        return settings.isSet(setting) ? settings.get(setting).toMillis() : Hello.UNSET;
    }
}
