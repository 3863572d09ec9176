package dev.detent.junit;

import dev.detent.runtime.Engine;
import dev.detent.runtime.Engines;
import dev.detent.runtime.embedded.InProcessLink;
import dev.detent.store.file.FileLog;
import dev.detent.store.file.Workers;
import dev.detent.wire.Transport;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.net.ConnectException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;

/** One life of a test's engine. The journal's workers share its one thread, so a crash falls between two writes. */
final class EngineRun implements AutoCloseable {
    private final HeapDisk disk;
    private final LeapingLoop loop;
    private final Engine engine;
    private final Set<Transport> connections = Collections.newSetFromMap(new WeakHashMap<>());
    private boolean crashed;

    EngineRun(HeapDisk disk, Settings settings, LeapingClock clock) throws IOException {
        this.disk = disk;
        loop = new LeapingLoop(clock);
        try {
            Workers workers = new Workers(loop, loop, loop, loop);
            FileLog log = new FileLog(
                    disk, settings.get(Registry.SEGMENT_SIZE), workers, System::nanoTime, new SecureRandom());
            engine = Engines.on(log, settings, loop, clock);
        } catch (IOException | RuntimeException e) {
            loop.close();
            throw e;
        }
    }

    Engine engine() {
        return engine;
    }

    synchronized Transport connect() throws IOException {
        if (crashed) {
            throw new ConnectException("The test's engine is down");
        }
        Transport connection = new InProcessLink(engine, loop).open();
        connections.add(connection);
        return connection;
    }

    /** A client counts a lifetime from when it reads the message, so none may be on its way during the leap. */
    void leap(Duration time) throws IOException {
        engine.settle();
        loop.leap(time);
        engine.settle();
    }

    synchronized void cutConnections() {
        connections.forEach(Transport::close);
        connections.clear();
    }

    /** Returns the disk as the crash left it. The engine then stops cleanly, on a disk and with clients that are gone. */
    HeapDisk crash() {
        HeapDisk left = CompletableFuture.supplyAsync(this::cutOff, loop).join();
        close();
        return left;
    }

    @Override
    public void close() {
        engine.close();
        loop.close();
    }

    private synchronized HeapDisk cutOff() {
        crashed = true;
        cutConnections();
        return disk.copy();
    }
}
