package dev.detent.runtime;

import dev.detent.admin.jmx.AdministrationBean;
import dev.detent.admin.mqsc.StartupScript;
import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.journal.DamagedBodyException;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.audit.AuditLog;
import dev.detent.runtime.login.Jaas;
import dev.detent.store.Log;
import dev.detent.store.shared.SharedStore;
import dev.detent.wire.Daemons;
import dev.detent.wire.Logbook;
import dev.detent.wire.Login;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.settings.Effective;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Securing;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.settings.SettingsBean;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An engine on the real machine. It runs on a loop that its transport lends it, so that bytes change no threads. With a
 * store of its own it has one {@link Owner} for life; with a shared one, an owner for each term in which it is active.
 */
public final class Engine implements AutoCloseable {
    private static final Logbook LOG = Logbook.of(Engine.class);
    private static final long JMX_WAIT_SECONDS = 10;
    private static final long CONDITION_WAIT_SECONDS = 30;

    /** What an engine starts from, whatever its store. */
    record Setup(
            @Nullable Path folder,
            Settings settings,
            StartupScript script,
            Loop loop,
            HostClocks clocks,
            NetworkSetup network) {}

    private final Settings settings;
    private final StartupScript script;
    private final Loop loop;
    private final ExecutorService hashing = Daemons.worker("detent-logins");
    private final Owner.Host host;
    private final StandbyAcceptor standbyAcceptor;
    private final ProcessCommands processCommands;
    private final HealthCheck healthCheck;
    private final @Nullable Path folder;
    private final @Nullable Candidacy candidacy;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final CompletableFuture<?> ended = stopped.exceptionally(alreadyLogged -> null);

    /** Closed once the engine has stopped. */
    private final List<AutoCloseable> belongings = new ArrayList<>();

    private volatile boolean stopping;

    /** The way to the owner, while that takes clients. */
    private volatile @Nullable Gateway serving;

    private boolean scriptApplied;

    // Confined to the loop.
    private @Nullable Owner owner;
    private final List<Consumer<Boolean>> watchers = new ArrayList<>();

    Engine(Setup setup, Group group, @Nullable SharedStore store) throws IOException {
        folder = setup.folder;
        settings = setup.settings;
        script = setup.script;
        loop = setup.loop;
        SecureRandom random = new SecureRandom();
        Jaas jaas = Jaas.of(settings);
        if (jaas != null) {
            belongings.add(jaas);
        }
        host = new Owner.Host(
                loop,
                hashing,
                jaas,
                setup.clocks,
                random,
                Runtime.getRuntime().maxMemory(),
                AdminToken.mint(random),
                group,
                setup.network,
                LinkSocket.dialer(loop, setup.network.tls(), settings),
                AuditLog.of(folder, settings));
        standbyAcceptor = new StandbyAcceptor(settings, host);
        candidacy = store == null ? null : new Candidacy(store, host);

        processCommands = new ProcessCommands(folder);
        healthCheck = new HealthCheck(loop, this::examine, System::nanoTime);
        belongings.add(processCommands);
        belongings.add(hashing::shutdownNow);
        belongings.add(host.audit());
    }

    /** Takes a new connection. Call it on the loop. */
    public PeerListener accept(Peer peer) {
        if (owner != null && (candidacy == null || (serving != null && !probeFindsStall(owner)))) {
            return owner.accept(peer);
        }
        return standbyAcceptor.admit(
                peer, condition().health().meaning(), candidacy == null ? "" : candidacy.storeIdentity());
    }

    /** Call it on the loop. */
    public Condition condition() {
        if (stopping) {
            return Condition.STOPPED;
        }
        if (owner == null || serving == null) {
            return Condition.STANDBY;
        }
        if (probeFindsStall(owner)) {
            return Condition.STALLED;
        }
        return owner.isHeld() ? Condition.HELD : Condition.READY;
    }

    /** For any thread but the loop, which it gives two seconds to answer. */
    public Health health() {
        return stopping ? Health.STOPPED : healthCheck.examine();
    }

    /** The same, without waiting. The timer must not be the engine's loop. */
    public CompletableFuture<Health> health(ScheduledExecutorService timer) {
        return stopping ? CompletableFuture.completedFuture(Health.STOPPED) : healthCheck.examine(timer);
    }

    /** Its group as it last saw it, also as a standby, in the rows of a {@code DISPLAY}. */
    public List<Map<String, String>> members() {
        return host.group().rows();
    }

    /** When the first certificate of its chain expires, if it has one. */
    public Optional<Instant> certificateExpiry() {
        return host.network().expiry();
    }

    /** Null if it has none. */
    public @Nullable Path folder() {
        return folder;
    }

    /** Those that it was started with. */
    public Settings settings() {
        return settings;
    }

    /** Lets administrators stop the engine. The action runs on the loop, and must have another thread close it. */
    public void onStopCommand(Runnable action) {
        processCommands.onStopCommand(action);
    }

    /** Says on the loop whether the engine is active: at once, and then at each change. The watcher must not block. */
    public void watch(Consumer<Boolean> active) {
        loop.execute(() -> {
            watchers.add(active);
            active.accept(serving != null);
        });
    }

    /** Whether it is a member of a failover group. */
    public boolean sharesStore() {
        return candidacy != null;
    }

    /** The secret that admin commands must carry. Each start has a new one, which lasts through all its terms. */
    public String adminToken() {
        return host.token().text();
    }

    /** Checks a login, for any thread. It fails with a {@link Refusal}, which the audit log records. Cancel it once it is not wanted. */
    public CompletableFuture<Principal> logIn(Credentials credentials) {
        Gateway gateway = serving;
        if (gateway != null) {
            return gateway.logIn(credentials);
        }
        // A standby knows no users, but it does know its own token.
        return host.token().isIn(credentials.login())
                ? CompletableFuture.completedFuture(Principal.TOKEN_HOLDER)
                : CompletableFuture.failedFuture(new Refusal(Refusal.Code.STOPPING, "The engine is not active"));
    }

    /** A secret text that changes when the user gets a password or is removed. It is for any thread but the loop. */
    public String passwordStampOf(String user) throws IOException {
        return gateway()
                .ask((active, answer) -> answer.accept(
                        Objects.requireNonNullElse(active.broker().users().passwordHashOf(user), "")));
    }

    /** The {@link #condition}, for any thread but the loop. */
    public Condition askCondition() throws IOException {
        if (stopping) {
            return Condition.STOPPED; // The loop may be gone.
        }
        try {
            return CompletableFuture.supplyAsync(this::condition, loop).get(CONDITION_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for the engine");
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("The engine does not answer", e);
        }
    }

    public AuditLog auditLog() {
        return host.audit();
    }

    public boolean isAdminToken(String text) {
        return host.token().matches(text);
    }

    /** Runs admin commands with the admin token's rights, for any thread but the loop. */
    public Administrator administrator() {
        return localClient(itself(Via.CLIENT));
    }

    /** Acts for a caller whom a front end in this process has identified, within that caller's rights. */
    public LocalClient localClient(Actor caller) {
        return new LocalClient(() -> gateway().within(LocalClient.PATIENCE_MILLIS), caller);
    }

    /** Completes when the engine has stopped for good: exceptionally if a fault stopped it. */
    public CompletableFuture<Void> stopped() {
        return stopped.copy();
    }

    /** Completes once all that has reached the engine is stored, or the engine is not active. */
    public CompletableFuture<?> sync() {
        Gateway gateway = serving;
        if (gateway == null) {
            return CompletableFuture.completedFuture(null);
        }
        CompletableFuture<Void> synced = new CompletableFuture<>();
        gateway.tell(active -> active.fence().sync(() -> synced.complete(null)));
        return CompletableFuture.anyOf(synced, gateway.ended());
    }

    /** Waits until every client has read what was sent to it, and the engine has done all that is due. */
    public void settle() throws IOException {
        gateway()
                .<Boolean>ask(
                        (active, done) -> active.endpoints().pingAll(() -> active.whenIdle(() -> done.accept(true))));
    }

    /** Stores what is left, tells the clients, and gives up the store. Call it from another thread than the loop. */
    @Override
    public void close() {
        stopping = true;
        if (candidacy != null) {
            candidacy.withdraw();
        }
        loop.execute(this::stopOwner);
        ended.join();
    }

    private Health examine() {
        Condition condition = condition();
        return switch (condition) {
            case STANDBY -> host.group().healthOfStandby();
            case READY -> Objects.requireNonNull(owner).health();
            default -> condition.health();
        };
    }

    /** Starts as a member of a group, which holds its folder until it has stopped. */
    Engine standBy(MemberFolder held) throws IOException {
        belongings.add(held);
        registerBeans();
        stopWith(Objects.requireNonNull(candidacy).start(this::serveTerm));
        return this;
    }

    /** Starts on a log of its own, and returns once it serves. */
    Engine own(Log log) throws IOException {
        CompletableFuture<Owner> recovered = install(log, () -> new Recovery(log, host.clocks()).open());
        registerBeans(); // JMX is slow to start, so it does that during the recovery.
        stopWith(recovered.thenCompose(Owner::stopped));
        try {
            serve(await(recovered));
            return this;
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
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
                processCommands.offerTo(recovered);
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

    private Gateway gateway() throws IOException {
        Gateway gateway = serving;
        if (gateway == null) {
            throw new IOException(
                    stopping
                            ? Health.STOPPED.meaning()
                            : "The engine is starting, or is a standby. Only an active engine can be administered");
        }
        return gateway;
    }

    private List<Effective> effectiveSettings() {
        Gateway gateway = serving;
        if (gateway == null) {
            return settings.list();
        }
        CompletableFuture<List<Effective>> list = new CompletableFuture<>();
        gateway.tell(active -> list.complete(active.settings().list()));
        return list.orTimeout(JMX_WAIT_SECONDS, TimeUnit.SECONDS).join();
    }

    private void registerBeans() {
        String name = settings.get(Registry.NAME);
        belongings.add(SettingsBean.register("engine", name, this::effectiveSettings));
        belongings.add(AdministrationBean.register(name, new JmxAuthenticator(this)));
    }

    private static Actor itself(Via via) {
        return new Actor(Principal.TOKEN_HOLDER, "this JVM", via);
    }

    /** A thread that ends with the engine. */
    ExecutorService newWorker(String name) {
        ExecutorService worker = Daemons.worker(name);
        belongings.add(worker::shutdown);
        return worker;
    }

    private void stopWith(CompletableFuture<Void> life) {
        CompletableFuture<?> unused = life.whenComplete((done, fault) -> {
            stopping = true;
            belongings.forEach(Engine::letGo);
            if (fault == null) {
                stopped.complete(null);
            } else {
                stopped.completeExceptionally(fault);
            }
        });
    }

    private static void letGo(AutoCloseable belonging) {
        try {
            belonging.close();
        } catch (Exception e) {
            LOG.write("DET2009W", "The stopped engine could not let go of all that it held", e);
        }
    }
}
