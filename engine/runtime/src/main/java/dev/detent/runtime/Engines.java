package dev.detent.runtime;

import dev.detent.admin.mqsc.StartupScript;
import dev.detent.store.FolderDisk;
import dev.detent.store.Log;
import dev.detent.store.MemoryLog;
import dev.detent.store.file.FileLog;
import dev.detent.store.file.Workers;
import dev.detent.store.shared.SharedStore;
import dev.detent.store.shared.SharedStores;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Securing;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;

/** Starts engines, each on the store that its settings name. */
public final class Engines {
    private Engines() {}

    /** Opens an engine that has no port. */
    public static Engine open(Path folder, Settings settings, ScheduledExecutorService loop) throws IOException {
        return open(folder, settings, loop, NetworkSetup.withoutPort(settings));
    }

    /**
     * Recovers the store in a folder, or creates one unless the settings are those of a secured engine, and waits until
     * the engine is ready. With a shared store it returns at once, as a standby.
     *
     * @param loop one thread, not the caller's, which must run until the engine has stopped
     * @throws IllegalArgumentException if the start-up script or a setting of the store has a fault, or users are needed
     *     and there are none
     * @throws dev.detent.store.FolderLockedException if another engine has the folder
     */
    public static Engine open(Path folder, Settings settings, ScheduledExecutorService loop, NetworkSetup network)
            throws IOException {
        Engine.Setup setup = new Engine.Setup(
                folder, settings, StartupScript.of(settings), Loop.of(loop), HostClocks.SYSTEM, network);
        return Registry.sharesStore(settings) ? join(folder, setup) : openFiles(folder, setup);
    }

    /** Starts an engine whose log is a part of the heap, and is gone when the engine stops. */
    public static Engine inMemory(Settings settings, ScheduledExecutorService thread) throws IOException {
        if (Registry.sharesStore(settings)) {
            throw new IllegalArgumentException("The setting " + settings.originOf(Registry.STORE)
                    + " needs an engine with a data folder. Use detent:embedded:DIR, or set store=file.");
        }
        Loop loop = Loop.of(thread);
        return on(new MemoryLog(Runtime.getRuntime().maxMemory() / 4, loop), settings, loop, HostClocks.SYSTEM);
    }

    /** Starts an engine on a log and on clocks that its caller controls, as a test does. The log runs on the loop. */
    public static Engine on(Log log, Settings settings, Loop loop, HostClocks clocks) throws IOException {
        Engine.Setup setup = new Engine.Setup(
                null, settings, StartupScript.of(settings), loop, clocks, NetworkSetup.withoutPort(settings));
        return new Engine(setup, Group.NONE, null).own(log);
    }

    private static Engine openFiles(Path folder, Engine.Setup setup) throws IOException {
        MemberFolder.refuseForFileStore(folder);
        FolderDisk disk = new FolderDisk(folder);
        Optional<String> bar = Securing.barToNewStore(setup.settings());
        if (bar.isPresent() && !disk.holdsStore()) {
            throw new IOException(
                    "There is no store in " + folder.toAbsolutePath() + ". Is its volume mounted? " + bar.get());
        }
        Engine engine = new Engine(setup, Group.NONE, null);
        Workers workers = new Workers(
                setup.loop(),
                engine.newWorker("detent-log-writer"),
                engine.newWorker("detent-log-reader"),
                engine.newWorker("detent-log-background"));
        int segmentBytes = setup.settings().get(Registry.SEGMENT_SIZE);
        return engine.own(new FileLog(disk, segmentBytes, workers, System::nanoTime, new SecureRandom()));
    }

    private static Engine join(Path path, Engine.Setup setup) throws IOException {
        SharedStores stores = MemberFolder.storesFor(setup.settings());
        MemberFolder folder = MemberFolder.lock(path, stores);
        SharedStore store = null;
        try {
            store = stores.join(setup.settings(), path, setup.network().address());
            return new Engine(setup, new Group(folder.enrol(), store), store).standBy(folder);
        } catch (IOException | RuntimeException | Error e) {
            try (folder;
                    SharedStore joined = store) {
                throw e;
            }
        }
    }
}
