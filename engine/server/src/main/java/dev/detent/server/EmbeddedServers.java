package dev.detent.server;

import dev.detent.runtime.embedded.ListeningHosts;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Gives a port to an embedded member of a group. */
public final class EmbeddedServers implements ListeningHosts {
    /** Any port will do, since the members tell clients of each other's. */
    private static final Settings DEFAULTS = Settings.of(
            Map.of(Registry.PORT.name(), "0", Registry.HTTP_PORT.name(), "0"), "an embedded member's defaults");

    @Override
    public Server start(Path folder, Settings settings) throws IOException {
        return Server.start(folder, settings.over(DEFAULTS));
    }
}
