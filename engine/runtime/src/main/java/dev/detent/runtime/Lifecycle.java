package dev.detent.runtime;

import dev.detent.admin.mqsc.StartupScript;
import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.journal.DamagedBodyException;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.admin.CommandServer;
import dev.detent.runtime.connection.StandbyAcceptor;
import dev.detent.runtime.storage.Recovery;
import dev.detent.store.Log;
import dev.detent.store.shared.SharedStore;
import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Securing;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes an engine from its start to its stop. With a store of its own it has one {@link Owner} for life; with a shared
 * one, an owner for each term in which it is active.
 */
final class Lifecycle {
    private static final Logbook LOG = Logbook.of(Lifecycle.class);

    private final Settings settings;
    private final StartupScript script;
    private final Owner.Host host;
    private final Loop loop;
    private final Consumer<Owner> onNewOwner;
    private final StandbyAcceptor standbyAcceptor;
    private final @Nullable Candidacy candidacy;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final List<AutoCloseable> resources = new ArrayList<>();

    private volatile boolean stopping;

    /** The way to the owner, while that takes clients. */
    private volatile @Nullable Gateway serving;

    private boolean scriptApplied;

    // Confined to the loop.
    private @Nullable Owner owner;
    private final List<Consumer<Boolean>> watchers = new ArrayList<>();

    Lifecycle(
            Settings settings,
            StartupScript script,
            Owner.Host host,
            @Nullable SharedStore store,
            Consumer<Owner> onNewOwner) {
        this.settings = settings;
        this.script = script;
        this.host = host;
        this.loop = host.loop();
        this.onNewOwner = onNewOwner;
        standbyAcceptor = new StandbyAcceptor(settings, host);
        candidacy = store == null ? null : new Candidacy(store, host);
    }

    /** The engine, when it runs admin commands of its own. */
    static Actor itself(Via via) {
        return new Actor(Principal.TOKEN_HOLDER, "this JVM", via);
    }

    /** Call it before the start. */
    void closeAtEnd(AutoCloseable resource) {
        resources.add(resource);
    }

    /** Starts as a member of a group, and returns at once. */
    void standBy() {
        stopWith(Objects.requireNonNull(candidacy).start(this::serveTerm));
    }

    /** Starts on a log of its own, and returns once it serves. {@code meanwhile} runs beside the recovery. */
    void own(Log log, Runnable meanwhile) throws IOException {
        CompletableFuture<Owner> recovered = install(log, () -> new Recovery(log, host.clocks()).open());
        meanwhile.run();
        stopWith(recovered.thenCompose(Owner::stopped));
        try {
            serve(await(recovered));
        } catch (IOException | RuntimeException e) {
            stop();
            throw e;
        }
    }

    /** Returns once the engine has stopped, so it is not for the loop. */
    void stop() {
        stopping = true;
        if (candidacy != null) {
            candidacy.withdraw();
        }
        loop.execute(this::stopOwner);
        stopped.exceptionally(alreadyLogged -> null).join();
    }

    boolean isStopping() {
        return stopping;
    }

    CompletableFuture<Void> stopped() {
        return stopped.copy();
    }

    /** Call it on the loop. */
    PeerListener accept(Peer peer) {
        Owner active = owner; // A fault during the probe would clear the field.
        if (active != null && (candidacy == null || (serving != null && !probeFindsStall(active)))) {
            return active.accept(peer);
        }
        return standbyAcceptor.admit(
                peer, condition().health().meaning(), candidacy == null ? "" : candidacy.storeIdentity());
    }

    /** Call it on the loop. */
    Condition condition() {
        if (stopping) {
            return Condition.STOPPED;
        }
        Owner active = owner;
        if (active == null || serving == null) {
            return Condition.STANDBY;
        }
        if (probeFindsStall(active)) {
            return Condition.STALLED;
        }
        return active.isHeld() ? Condition.HELD : Condition.READY;
    }

    /** Call it on the loop. */
    Health health() {
        Condition condition = condition();
        return switch (condition) {
            case STANDBY -> host.group().healthOfStandby();
            case READY -> Objects.requireNonNull(owner).health();
            default -> condition.health();
        };
    }

    void watch(Consumer<Boolean> active) {
        loop.execute(() -> {
            watchers.add(active);
            active.accept(serving != null);
        });
    }

    /** Null unless the engine takes clients. */
    @Nullable
    Gateway serving() {
        return serving;
    }

    Gateway gateway() throws IOException {
        Gateway gateway = serving;
        if (gateway == null) {
            throw new IOException(
                    stopping
                            ? Health.STOPPED.meaning()
                            : "The engine is starting, or is a standby. Only an active engine can be administered");
        }
        return gateway;
    }

    private void serveTerm(Recovery recovery) throws IOException {
        Owner active = await(install(recovery.log(), () -> recovery));
        try {
            serve(active);
            LOG.write(
                    "DET2003I",
                    "The engine is active, in epoch " + recovery.ownership().epoch());
        } catch (IOException endedEarly) {
            // The owner has logged why, and the next term applies the script.
        }
        active.stopped().exceptionally(alreadyLogged -> null).join();
    }

    private CompletableFuture<Owner> install(Log log, Callable<Recovery> recovery) {
        CompletableFuture<Owner> installed = new CompletableFuture<>();
        loop.execute(() -> {
            try {
                Owner recovered = new Owner(recovery.call(), settings, host);
                owner = recovered;
                onNewOwner.accept(recovered);
                CompletableFuture<?> unused = recovered.stopped().whenComplete((done, fault) -> vacate());
                if (stopping) {
                    stopOwner();
                }
                installed.complete(recovered);
            } catch (Exception | Error e) {
                try {
                    log.close();
                } catch (IOException | RuntimeException closing) {
                    e.addSuppressed(closing);
                }
                installed.completeExceptionally(e);
            }
        });
        return installed;
    }

    private static Owner await(CompletableFuture<Owner> installed) throws IOException {
        try {
            return installed.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof IOException known
                    ? known
                    : new IOException(
                            "The store cannot be recovered: " + e.getCause() + ". " + DamagedBodyException.ADVICE,
                            e.getCause());
        }
    }

    /** The script is applied in the first term alone: in a later one it would undo what was altered since. */
    private void serve(Owner active) throws IOException {
        Gateway gateway = new Gateway(active);
        if (!scriptApplied) {
            script.applyTo(gateway.as(itself(Via.SCRIPT)));
            scriptApplied = true;
        }
        checkUsers(gateway);
        new CommandServer(gateway).awaitCommand();
        gateway.<Boolean>ask((running, done) -> {
            setServing(gateway);
            done.accept(true);
        });
    }

    /** A group's first user can be added only while it runs, so a member starts, and admits only its admin token. */
    private void checkUsers(Gateway gateway) throws IOException {
        if (Securing.opensMessaging(settings)) {
            LOG.write(
                    "DET4201W",
                    "With security.anonymous=true anyone who can connect may send, receive and browse on every queue and"
                            + " topic, with a login or without, and whatever the authority records say");
        }
        if (!gateway.<Boolean>ask(
                (running, done) -> done.accept(running.broker().users().areMissing()))) {
            return;
        }
        if (candidacy == null) {
            throw NetworkSetup.refusal(settings.get(Registry.BIND), NetworkSetup.USERS + ", and this engine has none");
        }
        LOG.write(
                "DET4006W",
                "This member listens beyond loopback, so it admits only its admin token until the group has "
                        + NetworkSetup.USERS);
    }

    /** A probe that this starts tells on a later call. */
    private static boolean probeFindsStall(Owner active) {
        active.probeStore();
        return active.fence().isStalled();
    }

    private void vacate() {
        if (candidacy == null) {
            stopping = true;
        }
        owner = null;
        if (serving != null) {
            setServing(null);
        }
    }

    private void setServing(@Nullable Gateway gateway) {
        serving = gateway;
        watchers.forEach(watcher -> watcher.accept(gateway != null));
    }

    private void stopOwner() {
        if (owner != null) {
            owner.stop();
        }
    }

    private void stopWith(CompletableFuture<Void> life) {
        CompletableFuture<?> unused = life.whenComplete((done, fault) -> {
            stopping = true;
            resources.forEach(Lifecycle::close);
            if (fault == null) {
                stopped.complete(null);
            } else {
                stopped.completeExceptionally(fault);
            }
        });
    }

    private static void close(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            LOG.write("DET2009W", "The stopped engine could not let go of all that it held", e);
        }
    }
}
