package dev.detent.server;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Tls;
import io.netty.channel.Channel;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.Consumer;

/** What stands between a server's ports and their handlers: TLS, or nothing. */
interface PortGuard extends AutoCloseable {
    PortGuard NONE = new PortGuard() {};

    /** Fails with an {@link IllegalArgumentException} for bad files, or settings that would be taken for protection and give none */
    static PortGuard of(Tls tls, Settings settings) {
        if (Tls.isOn(settings)) {
            return new PortTls(tls, settings);
        }
        if (!settings.get(Registry.TLS_KEY).isEmpty()
                || !settings.get(Registry.TLS_CLIENT_AUTH).equals("off")
                || !List.of("same", "off").contains(settings.get(Registry.HTTP_CLIENT_AUTH))) {
            throw new IllegalArgumentException("tls.key, tls.client-auth and http.client-auth need tls.certificate");
        }
        return NONE;
    }

    default boolean encrypts() {
        return false;
    }

    default void guardClient(Channel channel) {}

    default void guardHttp(Channel channel) {}

    /**
     * Takes up changed files from now on.
     *
     * @param publisher is told what a command on this host must trust: at once, and then before each change
     */
    default void watch(Consumer<List<X509Certificate>> publisher) {}

    @Override
    default void close() {}
}
