package dev.detent.spring;

import dev.detent.it.fixtures.Ports;
import dev.detent.server.Server;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** An engine on a port of its own, which it keeps when it restarts. */
public final class Remote implements AutoCloseable {
    private final Path folder;
    private final int port = Ports.reserve();
    private Server server;

    public Remote(Path folder) throws IOException {
        this.folder = folder;
        start();
    }

    public void start() throws IOException {
        server = Server.start(
                folder,
                Settings.of(Map.of("port", "" + port, "http.port", "0", "store.segment-size", "1MiB"), "the test"));
    }

    public void stop() {
        server.close();
    }

    public void restart() throws IOException {
        stop();
        start();
    }

    public int port() {
        return port;
    }

    public String property() {
        return "detent.url=detent://127.0.0.1:" + port;
    }

    @Override
    public void close() {
        stop();
    }
}
