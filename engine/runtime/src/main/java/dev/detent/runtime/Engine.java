package dev.detent.runtime;

import dev.detent.admin.jmx.AdministrationBean;
import dev.detent.admin.mqsc.StartupScript;
import dev.detent.store.FileLog;
import dev.detent.store.FolderDisk;
import dev.detent.store.Log;
import dev.detent.store.MemoryLog;
import dev.detent.store.Workers;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.settings.Registration;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.settings.SettingsBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** An engine on the real machine. It runs on a loop that its transport lends it, so that bytes change no threads. */
public final class Engine implements AutoCloseable {
    private static final long JMX_WAIT_SECONDS = 10;

    private final Loop loop;
    private final Owner owner;
    private final Gateway gateway;
    private final CommandServer commandServer;
    private final CompletableFuture<Void> stopped;
    private final CompletableFuture<?> ended;

    private Engine(Log log, Settings settings, ScheduledExecutorService executor, List<ExecutorService> workers)
            throws IOException {
        ExecutorService hashing = Threads.newWorker("detent-logins");
        this.loop = Loop.of(executor);
        Owner.Host host = new Owner.Host(
                loop,
                hashing,
                HostClocks.SYSTEM,
                new SecureRandom(),
                Runtime.getRuntime().maxMemory());
        CompletableFuture<Owner> recovered =
                CompletableFuture.supplyAsync(() -> recover(log, settings, host), executor);
        this.gateway = new Gateway(loop, recovered);
        this.commandServer = new CommandServer(gateway);
        // JMX is slow to start, so it does that during the recovery.
        SettingsBean bean = SettingsBean.register(
                "engine",
                settings.get(Registry.NAME),
                () -> recovered
                        .thenApplyAsync(running -> running.settings().list(), executor)
                        .orTimeout(JMX_WAIT_SECONDS, TimeUnit.SECONDS)
                        .join());
        Registration administration =
                AdministrationBean.register(settings.get(Registry.NAME), gateway, gateway::isAdministrator);
        Runnable cleanUp = () -> {
            bean.close();
            administration.close();
            commandServer.stop();
            hashing.shutdownNow();
            workers.forEach(ExecutorService::shutdown);
        };
        try {
            this.owner = recovered.join();
        } catch (CompletionException e) {
            cleanUp.run();
            throw e.getCause() instanceof UncheckedIOException unchecked
                    ? unchecked.getCause()
                    : new IOException("The store cannot be recovered: " + e.getCause(), e.getCause());
        }
        this.stopped = owner.stopped().whenComplete((done, fault) -> cleanUp.run());
        this.ended = stopped.exceptionally(alreadyLogged -> null);
    }

    /**
     * Recovers the store in a folder, or creates one, and waits until the engine is ready.
     *
     * @param loop one thread, not the caller's, which must run until the engine has stopped
     * @throws IllegalArgumentException if the start-up script has a fault
     * @throws dev.detent.store.FolderLockedException if another engine has the folder
     */
    public static Engine open(Path folder, Settings settings, ScheduledExecutorService loop) throws IOException {
        StartupScript script = StartupScript.of(settings);
        ExecutorService writer = Threads.newWorker("detent-log-writer");
        ExecutorService reader = Threads.newWorker("detent-log-reader");
        ExecutorService background = Threads.newWorker("detent-log-background");
        Log log = new FileLog(
                new FolderDisk(folder),
                settings.get(Registry.SEGMENT_SIZE),
                new Workers(Loop.of(loop), writer, reader, background),
                System::nanoTime,
                new SecureRandom());
        return new Engine(log, settings, loop, List.of(writer, reader, background)).applying(script);
    }

    /** Starts an engine whose log is a part of the heap, and is gone when the engine stops. */
    public static Engine inMemory(Settings settings, ScheduledExecutorService loop) throws IOException {
        StartupScript script = StartupScript.of(settings);
        Log log = new MemoryLog(Runtime.getRuntime().maxMemory() / 4, Loop.of(loop));
        return new Engine(log, settings, loop, List.of()).applying(script);
    }

    /** Takes a new connection. Call it on the loop. */
    public Endpoint accept(Peer peer) {
        return owner.accept(peer);
    }

    /** Whether it waits for an administrator to release it, after a restore. Call it on the loop. */
    public boolean isHeld() {
        return owner.broker().ledger().state().isHeld();
    }

    /** The secret that admin commands must carry. Each start has a new one. */
    public String adminToken() {
        return owner.terms().adminToken();
    }

    /** Runs admin commands for any thread but the loop. Each answer waits until what it shows is stored. */
    public Administrator administrator() {
        return gateway;
    }

    /** Completes when the engine has stopped: exceptionally if a fault stopped it. */
    public CompletableFuture<Void> stopped() {
        return stopped.copy();
    }

    /** Completes once all that has reached the engine is stored, or the engine has stopped. */
    public CompletableFuture<?> sync() {
        CompletableFuture<Void> synced = new CompletableFuture<>();
        loop.execute(() -> owner.handle(() -> owner.committer().sync(() -> synced.complete(null))));
        return CompletableFuture.anyOf(synced, ended);
    }

    /** Stores what is left, tells the clients, and gives up the store. Call it from another thread than the loop. */
    @Override
    public void close() {
        loop.execute(owner::stop);
        ended.join();
    }

    private Engine applying(StartupScript script) throws IOException {
        try {
            script.applyTo(administrator());
            commandServer.awaitCommand();
            return this;
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private static Owner recover(Log log, Settings settings, Owner.Host host) {
        try {
            return new Owner(log, settings, host);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (RuntimeException | Error e) {
            try (log) {
                throw e;
            } catch (IOException closing) {
                throw new UncheckedIOException(closing);
            }
        }
    }
}
