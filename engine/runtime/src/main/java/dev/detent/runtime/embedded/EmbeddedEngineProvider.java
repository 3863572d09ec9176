package dev.detent.runtime.embedded;

import dev.detent.runtime.Engine;
import dev.detent.wire.EmbeddedEngines;
import dev.detent.wire.Logbook;
import dev.detent.wire.Transport;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs one engine for each location, for as long as anyone holds a lease on it. */
public final class EmbeddedEngineProvider implements EmbeddedEngines {
    /** Static, because each ServiceLoader makes its own provider. It also guards each engine's count of leases. */
    private static final Map<String, EmbeddedEngine> RUNNING = new HashMap<>();

    private static final Map<String, Lease> ON_LOAN = new ConcurrentHashMap<>();

    /** Starts an engine. Without a folder, it stores nothing. */
    public interface Starter {
        EngineHost start(@Nullable Path folder) throws IOException;
    }

    @Override
    public Lease acquire(String location, Settings settings) throws IOException {
        if (!location.startsWith(LENT)) {
            return acquire(location, folder -> start(folder, settings));
        }
        return Optional.ofNullable(ON_LOAN.get(location))
                .orElseThrow(() -> new IOException("the test that ran this engine is over"));
    }

    /** Gives this lease to all who ask for a location that starts with {@link #LENT}. Returns what ends the loan. */
    public static Runnable lend(String location, Lease lease) {
        ON_LOAN.put(location, lease);
        return () -> ON_LOAN.remove(location);
    }

    private static EngineHost start(@Nullable Path folder, Settings settings) throws IOException {
        if (folder != null && Registry.sharesStore(settings)) {
            Optional<ListeningHosts> hosts = ServiceLoader.load(
                            ListeningHosts.class, ListeningHosts.class.getClassLoader())
                    .findFirst();
            if (hosts.isPresent()) {
                return hosts.get().start(folder, settings);
            }
            Logbook.of(EmbeddedEngineProvider.class)
                    .write(
                            "DET2010W",
                            "Without dev.detent:detent-server on the class path, the engine in " + folder
                                    + " has no port. While it is active, only this JVM can use it");
        }
        return PlainHost.start(folder, settings);
    }

    /** Shares the engine that runs at a location, or else has it started. */
    public static Lease acquire(String location, Starter starter) throws IOException {
        String key = keyOf(location);
        synchronized (RUNNING) {
            EmbeddedEngine engine = RUNNING.get(key);
            if (engine == null || engine.hasStopped()) {
                engine = new EmbeddedEngine(starter.start(EmbeddedEngines.folderOf(key)));
                RUNNING.put(key, engine);
            }
            engine.leases++;
            return new CountedLease(key, engine);
        }
    }

    /** The engine that this JVM runs at a location, unless it is a test's. */
    public static Optional<Engine> engineAt(String location) {
        synchronized (RUNNING) {
            return Optional.ofNullable(RUNNING.get(keyOf(location))).map(EmbeddedEngine::engine);
        }
    }

    /** The one spelling of a location. */
    private static String keyOf(String location) {
        Path folder = EmbeddedEngines.folderOf(location);
        return folder == null ? location : folder.toAbsolutePath().normalize().toString();
    }

    private static final class CountedLease implements Lease {
        private final String key;
        private final EmbeddedEngine engine;
        private boolean closed;

        CountedLease(String key, EmbeddedEngine engine) {
            this.key = key;
            this.engine = engine;
        }

        @Override
        public Transport connect() throws IOException {
            return engine.connect();
        }

        @Override
        public boolean isReplaceable() {
            return engine.sharesStore();
        }

        @Override
        public void close() {
            synchronized (RUNNING) {
                if (!closed && --engine.leases == 0) {
                    RUNNING.remove(key, engine);
                    engine.close();
                }
                closed = true;
            }
        }
    }
}
