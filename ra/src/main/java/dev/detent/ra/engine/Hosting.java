package dev.detent.ra.engine;

import dev.detent.runtime.embedded.EmbeddedEngineProvider;
import dev.detent.runtime.embedded.EngineHost;
import dev.detent.server.EmbeddedServers;
import dev.detent.server.Server;
import dev.detent.wire.Daemons;
import dev.detent.wire.EmbeddedEngines;
import dev.detent.wire.EmbeddedEngines.Lease;
import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.InvalidPropertyException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Starts an engine inside the application server, or shares the one that another copy of the adapter started. */
final class Hosting {
    private static final Logbook LOG = Logbook.of(Hosting.class);

    /** The heap is the applications' too, and the server has ports of its own. */
    private static final Settings DEFAULTS = Settings.of(
            Map.of(Registry.HEAP_SHARE.name(), "25", Registry.HTTP_PORT.name(), "0"),
            "the resource adapter's defaults");

    private Hosting() {}

    /** With {@code listens}, or as a member of a group, the engine also takes connections on a port. */
    static Lease host(String location, Settings settings, boolean listens) throws ResourceException {
        if (listens && EmbeddedEngines.folderOf(location) == null) {
            throw new InvalidPropertyException("The setting " + settings.originOf(Registry.PORT)
                    + " needs an engine with a data folder. Use detent:embedded:DIR, or remove the port.");
        }
        try {
            // On a thread of its own, because Netty leaves thread-local values on whichever thread calls it.
            return CompletableFuture.supplyAsync(
                            () -> acquire(location, settings.over(DEFAULTS), listens),
                            task -> Daemons.named("detent-start")
                                    .newThread(task)
                                    .start())
                    .join();
        } catch (CompletionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new ResourceException("Cannot host the engine at " + location + ": " + cause.getMessage(), cause);
        }
    }

    private static Lease acquire(String location, Settings settings, boolean listens) {
        boolean isMember = Registry.sharesStore(settings) && EmbeddedEngines.folderOf(location) != null;
        try {
            return listens || isMember
                    ? EmbeddedEngineProvider.acquire(
                            location, folder -> serve(Objects.requireNonNull(folder), settings))
                    : new EmbeddedEngineProvider().acquire(location, settings);
        } catch (IOException e) {
            throw new CompletionException(e);
        }
    }

    private static EngineHost serve(Path folder, Settings settings) throws IOException {
        // Netty would leave a listener in the flight recorder. Shading renames the key, so no other Netty reads it.
        System.setProperty("io.netty.jfr.enabled", "false");
        Server server = new EmbeddedServers().start(folder, settings);
        LOG.write("DET6004I", "The engine in " + folder + " also listens at " + server.url());
        return server;
    }
}
