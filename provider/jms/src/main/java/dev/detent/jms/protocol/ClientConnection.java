package dev.detent.jms.protocol;

import dev.detent.jms.error.ClosedByEngine;
import dev.detent.jms.error.Failures;
import dev.detent.jms.transport.AddressBook;
import dev.detent.jms.transport.Background;
import dev.detent.jms.transport.ConnectionOptions;
import dev.detent.jms.transport.EngineSearch;
import dev.detent.jms.transport.Place;
import dev.detent.wire.Id;
import dev.detent.wire.Login;
import dev.detent.wire.Transport;
import dev.detent.wire.frame.Heartbeat;
import dev.detent.wire.frame.HeartbeatLog;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.UserStamp;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A connection to an engine that outlives its sockets: it runs over one {@link Wire} after another. It is up; or down,
 * from the loss of a wire until the next is fully restored; or it has ended.
 */
public final class ClientConnection {
    private static final HeartbeatLog HEARTBEAT_LOG = new HeartbeatLog();

    /** What a connection is asked to be. {@code problems} hears of failures that no caller does. */
    record Spec(
            AddressBook book,
            ConnectionOptions options,
            @Nullable Login login,
            boolean reconnects,
            Consumer<JMSException> problems) {}

    private final ReentrantLock lock = new ReentrantLock();
    private final ConnectionOptions options;
    private final Route route;
    private final Handshake handshake;
    private final Consumer<JMSException> problems;
    private final Inbox inbox = new Inbox(this, lock.newCondition());
    private final Calls calls = new Calls(this);
    private final Sessions sessions = new Sessions(this);
    private final Consumers consumers = new Consumers(this);
    private final PausedEndpoints pauses = new PausedEndpoints(this);
    private final KnownBranches branches = new KnownBranches();
    private final ClosingCalls closingCalls = new ClosingCalls(this);
    private final @Nullable Reconnector reconnector;

    private final AtomicLong lastId = new AtomicLong();
    private @Nullable String clientId;
    private volatile boolean up;
    private boolean leaving;
    private volatile Wire wire;
    private volatile Response.@Nullable Welcome welcome;
    private volatile UserStamp user = UserStamp.NONE;
    private volatile boolean ended;

    /** Why it is down, or has ended. */
    private volatile @Nullable Throwable trouble;

    private ClientConnection(Transport transport, Place place, Spec spec) {
        this.options = spec.options;
        this.problems = spec.problems;
        route = new Route(spec, place);
        reconnector = spec.reconnects && options.reconnectNanos() != 0 ? new Reconnector(this) : null;
        handshake = new Handshake(this, route, reconnector != null);
        wire = new Wire(transport, options.callNanos(), this::loseWriting);
    }

    /** Connects to a place that a search has found, and greets the engine. On failure nothing is left open. */
    static ClientConnection open(Place place, EngineSearch search, Spec spec) throws IOException {
        ClientConnection connection = new ClientConnection(
                place.connect(spec.options.tls(), spec.options.connectNanos(), started -> {}), place, spec);
        connection.lock();
        try {
            connection.handshake.greet(place, search, spec.options.connectNanos());
        } finally {
            connection.unlock();
        }
        connection.logHeartbeat();
        return connection;
    }

    /** Takes up a new transport in place of the lost one, and greets the engine. The connection stays down. */
    void greetOn(Transport transport, Place place, EngineSearch search, long timeoutNanos) throws IOException {
        wire = new Wire(transport, options.callNanos(), this::loseWriting);
        handshake.greet(place, search, timeoutNanos);
    }

    /** Call it without the lock. */
    void logHeartbeat() {
        HEARTBEAT_LOG.agreed(Heartbeat.Terms.of(terms()), engine());
    }

    /** Names the engine and the heartbeat that was last agreed with it. */
    public String describe() {
        return engine() + " (" + Heartbeat.Terms.of(terms()) + ")";
    }

    private String engine() {
        return "the engine " + terms().engine().replaceAll("\\p{Cc}", "?");
    }

    /** The URL of the member that it was sent on to, or null if its own URL names the engine. */
    public @Nullable String referredTo() {
        return route.referredTo();
    }

    Place place() {
        return route.place();
    }

    public Sessions sessions() {
        return sessions;
    }

    public PausedEndpoints pauses() {
        return pauses;
    }

    public Consumers consumers() {
        return consumers;
    }

    /** The identity of the engine's store. */
    public String store() {
        return terms().store();
    }

    /** Makes an ID that no other client of any engine makes. */
    public Id mintId() {
        Response.Welcome terms = terms();
        return new Id(terms.incarnation(), terms.connection(), lastId.incrementAndGet());
    }

    public void setClientId(String id) throws JMSException {
        call(Call.repeatable(call -> new Request.SetClientId(call, id)).whenDone(() -> clientId = id));
    }

    /** Lets another connection have the client ID. */
    public void giveUpClientId() throws JMSException {
        call(Call.moot(call -> new Request.SetClientId(call, "")).whenOver(over -> clientId = null));
    }

    /** Sends the request that is made from a call number, and returns its answer. A reconnection repeats it. */
    public <T extends Response> T call(LongFunction<Request> request, Class<T> answerType) throws JMSException {
        lock();
        try {
            return calls.ask(answerType, request::apply);
        } finally {
            unlock();
        }
    }

    /** Takes the lock. */
    void call(Call call) throws JMSException {
        lock();
        try {
            calls.make(call);
        } finally {
            unlock();
        }
    }

    /** Gives back what no application has seen, takes leave of the engine, and closes the transport. */
    public void close() {
        lock();
        try {
            if (!leaving) {
                leaving = true;
                sessions.all().forEach(ClientSession::shut);
                IOException cause = new IOException("the connection was closed");
                Runnable end = () -> fail(cause);
                closingCalls.say(Request.Goodbye::new, sessions::oweEngine, end);
                end.run();
            }
        } finally {
            unlock();
        }
    }

    /** Closes without making the caller wait, and drops the connection if the engine takes longer than the limit. */
    public CompletableFuture<Void> leave(Duration limit) {
        Runnable cancelDrop = Background.after(limit.toNanos(), this::drop);
        return CompletableFuture.runAsync(this::close, Background::run).whenComplete((left, fault) -> cancelDrop.run());
    }

    /** Closes without a word to the engine, which takes back all that is neither settled nor prepared. */
    public void drop() {
        lock();
        try {
            leaving = true;
            fail(new IOException("the connection was closed before the engine had answered"));
        } finally {
            unlock();
        }
    }

    /** Tells, whenever it is asked, whether the connection has been up ever since this call. Needs no lock. */
    public BooleanSupplier continuity() {
        Wire first = wire;
        boolean wasUp = up;
        return () -> wasUp && up && first.equals(wire);
    }

    /** Needs no lock. */
    public void checkAlive() throws JMSException {
        if (ended) {
            throw Failures.lost(trouble());
        }
    }

    void checkUp() throws JMSException {
        checkAlive();
        if (!up) {
            throw Failures.notDone(outage());
        }
    }

    public boolean isAlive() {
        return !ended;
    }

    /** Needs no lock. */
    public boolean isUp() {
        return up;
    }

    boolean reconnects() {
        return reconnector != null;
    }

    void lock() {
        lock.lock();
    }

    void unlock() {
        lock.unlock();
    }

    /** Lets go of the lock, then writes the frames that were posted. */
    void unlockAndFlush() {
        lock.unlock();
        outbox().flushDue();
    }

    Condition newSignal() {
        return lock.newCondition();
    }

    ConnectionOptions options() {
        return options;
    }

    /** Whom the engine takes this client for. */
    public UserStamp user() {
        return user;
    }

    Response.Welcome terms() {
        return Objects.requireNonNull(welcome);
    }

    @Nullable
    String clientId() {
        return clientId;
    }

    Wire wire() {
        return wire;
    }

    Outbox outbox() {
        return wire.outbox();
    }

    Handshake handshake() {
        return handshake;
    }

    Calls calls() {
        return calls;
    }

    KnownBranches branches() {
        return branches;
    }

    ClosingCalls closingCalls() {
        return closingCalls;
    }

    /** Passes on a failure that no caller hears of. */
    void report(JMSException problem) {
        if (!leaving) {
            problems.accept(problem);
        }
    }

    /** A pipelined send was refused. That is news even while the connection is closing. */
    void reportRefusal(JMSException refusal) {
        problems.accept(refusal);
    }

    /** Sends a frame for a thread that must not block on writing. */
    void postSoon(Request frame) {
        outbox().post(frame);
        outbox().flushDueSoon();
    }

    /** Writes what has gathered, then waits as {@link Inbox#await} does. The lock is let go meanwhile. */
    void await(Condition signal, BooleanSupplier ready, long deadline) throws InterruptedException {
        outbox().beforeWait();
        if (outbox().isDue()) {
            try {
                unlockAndFlush();
            } finally {
                lock();
            }
        }
        inbox.await(signal, ready, deadline);
    }

    void awaitUninterruptibly(Condition signal, BooleanSupplier ready, long deadline) {
        boolean interrupted = false;
        while (true) {
            try {
                await(signal, ready, deadline);
                break;
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Going up or down, and ending, wake every signal. */
    void wake(Condition signal) {
        inbox.wake(signal);
    }

    /** Takes a new wire's terms, and settles by them what the last wire left in doubt. */
    void adopt(Response.Welcome terms) {
        Response.Welcome before = welcome;
        welcome = terms;
        user = new UserStamp(terms.user());
        if (before == null) {
            up = true;
            return;
        }
        // Calls first: a commit that took effect makes its receipts needless, not stale.
        ReconnectOutcome outcome = ReconnectOutcome.between(before, terms);
        calls.reconcile(outcome);
        sessions.reconcile(outcome);
        consumers.reconcile(outcome);
        branches.reconcile(outcome);
    }

    /** Drops a wire, if that is news. The connection then goes down or ends. */
    void lose(Wire lost, Throwable cause) {
        if (!lost.isOpen()) {
            return;
        }
        boolean hopeless = cause instanceof ClosedByEngine closedByEngine
                ? closedByEngine.isFinal()
                : !(cause instanceof IOException) && lost.isWelcomed();
        if (hopeless || reconnector == null || welcome == null || (leaving && !sessions.oweEngine())) {
            fail(cause);
            return;
        }
        boolean wasUp = up;
        goDown(cause);
        calls.detach();
        sessions.all().forEach(ClientSession::detach);
        if (wasUp) {
            reconnector.start(route.searchAgain());
        }
    }

    /** Ends an outage, once the engine has all that it must have first. */
    void comeUp() {
        up = true;
        closingCalls.endOutage();
        sessions.all().forEach(ClientSession::resume);
        calls.resume();
        outbox().beforeWait(); // The callers are already waiting.
        consumers.wakeAll();
        inbox.wakeAll();
    }

    /** Ends the connection, if it has not ended. */
    void fail(Throwable cause) {
        if (ended) {
            return;
        }
        goDown(cause);
        ended = true;
        if (reconnector != null) {
            reconnector.stop();
        }
        calls.failAll(cause);
        sessions.all().forEach(ClientSession::detach);
        if (welcome != null && !leaving) {
            report(Failures.lost(cause));
        }
    }

    private void goDown(Throwable cause) {
        up = false;
        trouble = cause;
        inbox.wakeAll();
        wire.close(cause);
        branches.loseUnprepared();
    }

    private void loseWriting(Wire lost, Throwable cause) {
        lock();
        try {
            lose(lost, cause);
        } finally {
            unlock();
        }
    }

    Throwable trouble() {
        return Objects.requireNonNull(trouble);
    }

    /** Why a call that ran out of time on a live wire failed. */
    IOException silence() {
        long millis = TimeUnit.NANOSECONDS.toMillis(options.callNanos());
        return new IOException("the engine did not answer within call.timeout, " + millis + " ms");
    }

    /** Why a call that ran out of time while the connection was down failed. */
    IOException outage() {
        Throwable cause = trouble();
        return new IOException(Failures.describe(cause) + ", and it was not back within call.timeout", cause);
    }
}
