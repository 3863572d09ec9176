package dev.detent.server;

import dev.detent.runtime.NetworkSetup;
import dev.detent.store.FolderDisk;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Securing;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Tls;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;

/** The address on which a server may listen. Whether it has the users that this needs shows once its store is open. */
record Exposure(InetAddress host, boolean needsUsers) {
    /** @throws IllegalArgumentException if the address is unknown, or the settings do not guard it */
    static Exposure of(Settings settings, Path data) {
        String name = settings.get(Registry.BIND);
        InetAddress host;
        try {
            host = InetAddress.getByName(name);
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("Cannot listen on " + name + ": no such host or address is known", e);
        }
        boolean isGuarded = !host.isLoopbackAddress() && !Securing.isWaived(settings);
        if (isGuarded && !Tls.isOn(settings)) {
            boolean mayHaveUsers = Registry.sharesStore(settings) || new FolderDisk(data).holdsStore();
            throw NetworkSetup.refusal(
                    name,
                    "TLS (tls.certificate is not set), and " + (mayHaveUsers ? "if it has none, " : "")
                            + NetworkSetup.USERS);
        }
        if (isGuarded && Securing.opensMessaging(settings)) {
            throw NetworkSetup.refusal(
                    name,
                    "users, and security.anonymous=true lets anyone do without one (unset it, or make it `granted`)");
        }
        return new Exposure(host, isGuarded);
    }
}
