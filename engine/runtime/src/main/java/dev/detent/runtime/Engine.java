package dev.detent.runtime;

import dev.detent.admin.jmx.AdministrationBean;
import dev.detent.admin.mqsc.StartupScript;
import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.rights.Principal;
import dev.detent.runtime.admin.JmxAuthenticator;
import dev.detent.runtime.admin.ProcessCommands;
import dev.detent.runtime.audit.AuditLog;
import dev.detent.runtime.link.LinkSocket;
import dev.detent.runtime.login.AdminToken;
import dev.detent.runtime.login.Jaas;
import dev.detent.store.Log;
import dev.detent.store.shared.SharedStore;
import dev.detent.wire.Daemons;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.settings.Effective;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.settings.SettingsBean;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A running engine, as its host and the front ends in its process see it. It runs on a loop that its transport lends it,
 * so that bytes change no threads. {@link Engines} starts one.
 */
public final class Engine implements AutoCloseable {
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
    private final @Nullable Path folder;
    private final Owner.Host host;
    private final ProcessCommands processCommands;
    private final Lifecycle lifecycle;
    private final HealthCheck healthCheck;

    Engine(Setup setup, Group group, @Nullable SharedStore store) throws IOException {
        folder = setup.folder;
        settings = setup.settings;
        SecureRandom random = new SecureRandom();
        ExecutorService hashing = Daemons.worker("detent-logins");
        Jaas jaas = Jaas.of(settings);
        host = new Owner.Host(
                setup.loop,
                hashing,
                jaas,
                setup.clocks,
                random,
                Runtime.getRuntime().maxMemory(),
                AdminToken.mint(random),
                group,
                setup.network,
                LinkSocket.dialer(setup.loop, setup.network.tls(), settings),
                AuditLog.of(folder, settings));
        processCommands = new ProcessCommands(folder);
        lifecycle = new Lifecycle(settings, setup.script, host, store, processCommands::offerTo);
        healthCheck = new HealthCheck(setup.loop, lifecycle::health, System::nanoTime);

        if (jaas != null) {
            lifecycle.closeAtEnd(jaas);
        }
        lifecycle.closeAtEnd(processCommands);
        lifecycle.closeAtEnd(hashing::shutdownNow);
        lifecycle.closeAtEnd(host.audit());
    }

    /** Takes a new connection. Call it on the loop. */
    public PeerListener accept(Peer peer) {
        return lifecycle.accept(peer);
    }

    /** Call it on the loop. */
    public Condition condition() {
        return lifecycle.condition();
    }

    /** For any thread but the loop, which it gives two seconds to answer. */
    public Health health() {
        return lifecycle.isStopping() ? Health.STOPPED : healthCheck.check();
    }

    /** The same, without waiting. The timer must not be the engine's loop. */
    public CompletableFuture<Health> health(ScheduledExecutorService timer) {
        return lifecycle.isStopping() ? CompletableFuture.completedFuture(Health.STOPPED) : healthCheck.check(timer);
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
        lifecycle.watch(active);
    }

    /** Whether it is a member of a failover group. */
    public boolean sharesStore() {
        return host.group().isShared();
    }

    /** The secret that admin commands must carry. Each start has a new one, which lasts through all its terms. */
    public String adminToken() {
        return host.token().text();
    }

    /**
     * Checks a login, for any thread. It fails with a {@link Refusal}, which the audit log records. Cancel it once it is
     * not wanted.
     */
    public CompletableFuture<Principal> logIn(Credentials credentials) {
        Gateway gateway = lifecycle.serving();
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
        return frontEndsGateway()
                .ask((active, answer) -> answer.accept(
                        Objects.requireNonNullElse(active.broker().users().passwordHashOf(user), "")));
    }

    /** The {@link #condition}, for any thread but the loop. */
    public Condition askCondition() throws IOException {
        if (lifecycle.isStopping()) {
            return Condition.STOPPED; // The loop may be gone.
        }
        try {
            return CompletableFuture.supplyAsync(this::condition, host.loop())
                    .get(CONDITION_WAIT_SECONDS, TimeUnit.SECONDS);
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
        return localClient(Lifecycle.itself(Via.CLIENT));
    }

    /** Acts for a caller whom a front end in this process has identified, within that caller's rights. */
    public LocalClient localClient(Actor caller) {
        return new LocalClient(this::frontEndsGateway, caller);
    }

    /** Completes when the engine has stopped for good: exceptionally if a fault stopped it. */
    public CompletableFuture<Void> stopped() {
        return lifecycle.stopped();
    }

    /** Completes once all that has reached the engine is stored, or the engine is not active. */
    public CompletableFuture<?> sync() {
        Gateway gateway = lifecycle.serving();
        if (gateway == null) {
            return CompletableFuture.completedFuture(null);
        }
        CompletableFuture<Void> synced = new CompletableFuture<>();
        gateway.tell(active -> active.fence().sync(() -> synced.complete(null)));
        return CompletableFuture.anyOf(synced, gateway.ended());
    }

    /** Waits until every client has read what was sent to it, and the engine has done all that is due. */
    public void settle() throws IOException {
        lifecycle
                .gateway()
                .<Boolean>ask(
                        (active, done) -> active.endpoints().pingAll(() -> active.whenIdle(() -> done.accept(true))));
    }

    /** Stores what is left, tells the clients, and gives up the store. Call it from another thread than the loop. */
    @Override
    public void close() {
        lifecycle.stop();
    }

    /** Starts as a member of a group, which holds its folder until it has stopped. */
    Engine standBy(MemberFolder held) throws IOException {
        lifecycle.closeAtEnd(held);
        registerBeans();
        lifecycle.standBy();
        return this;
    }

    /** Starts on a log of its own, and returns once it serves. */
    Engine own(Log log) throws IOException {
        lifecycle.own(log, this::registerBeans); // JMX is slow to start, so it does that during the recovery.
        return this;
    }

    private Gateway frontEndsGateway() throws IOException {
        return lifecycle.gateway().within(LocalClient.PATIENCE_MILLIS);
    }

    private List<Effective> effectiveSettings() {
        Gateway gateway = lifecycle.serving();
        if (gateway == null) {
            return settings.list();
        }
        CompletableFuture<List<Effective>> list = new CompletableFuture<>();
        gateway.tell(active -> list.complete(active.settings().list()));
        return list.orTimeout(JMX_WAIT_SECONDS, TimeUnit.SECONDS).join();
    }

    private void registerBeans() {
        String name = settings.get(Registry.NAME);
        lifecycle.closeAtEnd(SettingsBean.register("engine", name, this::effectiveSettings));
        lifecycle.closeAtEnd(
                AdministrationBean.register(name, new JmxAuthenticator(this, LocalClient.PATIENCE_MILLIS)));
    }

    /** A thread that ends with the engine. */
    ExecutorService newWorker(String name) {
        ExecutorService worker = Daemons.worker(name);
        lifecycle.closeAtEnd(worker::shutdown);
        return worker;
    }
}
