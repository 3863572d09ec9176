package dev.detent.jms.link;

import dev.detent.wire.Id;
import dev.detent.wire.MalformedException;
import dev.detent.wire.Transport;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One connection to an engine: it pairs calls with answers, routes the other frames, and fails as a whole. */
public final class Link {
    /** A timeout in nanoseconds that never runs out, yet can be added to the clock. */
    public static final long FOREVER = Long.MAX_VALUE / 4;

    private final ReentrantLock lock = new ReentrantLock();
    private final Transport transport;
    private final LinkOptions options;
    private final Consumer<JMSException> problems;
    private final Outbox outbox;
    private final Inbox inbox;
    private final Channels channels;
    private final Feeds feeds;
    private final Map<Long, Call> calls = new HashMap<>();
    private final Condition greeted = lock.newCondition();
    private final AtomicLong lastId = new AtomicLong();
    private long lastCall;
    private boolean leaving;
    private volatile Response.@Nullable Welcome welcome;
    private volatile @Nullable Throwable end;

    private static final class Call {
        final Condition signal;

        @Nullable
        Response answer;

        Call(Condition signal) {
            this.signal = signal;
        }
    }

    private Link(Transport transport, LinkOptions options, Consumer<JMSException> problems) {
        this.transport = transport;
        this.options = options;
        this.problems = problems;
        outbox = new Outbox(transport, options.callNanos(), this::failWriting);
        inbox = new Inbox(this, transport, lock.newCondition());
        channels = new Channels(this);
        feeds = new Feeds(this);
    }

    /** Greets the engine. On failure the transport is closed. */
    static Link open(Transport transport, LinkOptions options, Consumer<JMSException> problems) throws IOException {
        Link link = new Link(transport, options, problems);
        link.greet();
        return link;
    }

    private void greet() throws IOException {
        lock();
        try {
            outbox.post(options.hello());
            awaitUninterruptibly(greeted, () -> welcome != null, options.connectNanos());
            if (welcome == null) {
                Throwable cause = fail(new IOException("no greeting within connect.timeout"));
                throw new IOException(Failures.describe(cause), cause);
            }
        } finally {
            unlock();
        }
    }

    public Channels channels() {
        return channels;
    }

    public Feeds feeds() {
        return feeds;
    }

    /** Makes an ID that no other client of any engine makes. */
    public Id mintId() {
        Response.Welcome terms = terms();
        return new Id(terms.incarnation(), terms.connection(), lastId.incrementAndGet());
    }

    public void setClientId(String id) throws JMSException {
        call(call -> new Request.SetClientId(call, id));
    }

    void call(LongFunction<Request> request) throws JMSException {
        call(request, Response.Done.class);
    }

    public <T extends Response> T call(LongFunction<Request> request, Class<T> answerType) throws JMSException {
        lock();
        try {
            return exchange(request, answerType);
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
                channels.abandonAll();
                exchangeQuietly(Request.Goodbye::new);
                fail(new IOException("the connection was closed"));
            }
        } finally {
            unlock();
        }
    }

    /** Needs no lock. */
    public void checkAlive() throws JMSException {
        Throwable cause = end;
        if (cause != null) {
            throw lost(cause);
        }
    }

    boolean isAlive() {
        return end == null;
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
        outbox.flushDue();
    }

    Condition newSignal() {
        return lock.newCondition();
    }

    LinkOptions options() {
        return options;
    }

    Response.Welcome terms() {
        return Objects.requireNonNull(welcome);
    }

    Outbox outbox() {
        return outbox;
    }

    /** Sends a frame for a thread that must not block on writing. */
    void postSoon(Request frame) {
        outbox.post(frame);
        outbox.flushDueSoon();
    }

    /** Makes a call. The lock is let go while it waits. An interrupt does not end the wait, and stays set. */
    <T extends Response> T exchange(LongFunction<Request> request, Class<T> answerType) throws JMSException {
        checkAlive();
        long number = ++lastCall;
        Call call = new Call(newSignal());
        outbox.post(request.apply(number));
        calls.put(number, call);
        awaitUninterruptibly(call.signal, () -> call.answer != null, options.callNanos());
        calls.remove(number);
        Response answer = call.answer;
        if (answerType.isInstance(answer)) {
            return answerType.cast(answer);
        }
        if (answer instanceof Response.Failed failed) {
            throw Failures.refused(failed.code(), failed.reason());
        }
        long millis = TimeUnit.NANOSECONDS.toMillis(options.callNanos());
        Throwable cause = fail(
                answer == null
                        ? new IOException("the engine did not answer within call.timeout, " + millis + " ms")
                        : new MalformedException("the engine gave the wrong kind of answer"));
        throw Failures.of(
                Failures.OUTCOME_UNKNOWN,
                "The outcome is unknown, because the connection was lost before the answer came: "
                        + Failures.describe(cause),
                cause);
    }

    /** Makes a call that the loss of the link makes needless, such as a close. A refusal is reported, not thrown. */
    void exchangeQuietly(LongFunction<Request> request) {
        try {
            exchange(request, Response.Done.class);
        } catch (JMSException e) {
            if (isAlive()) {
                problems.accept(e);
            }
        }
    }

    /** Writes what has gathered, then waits as {@link Inbox#await} does. The lock is let go meanwhile. */
    void await(Condition signal, BooleanSupplier ready, long deadline) throws InterruptedException {
        outbox.beforeWait();
        if (outbox.isDue()) {
            try {
                unlockAndFlush();
            } finally {
                lock();
            }
        }
        inbox.await(signal, ready, deadline);
    }

    private void awaitUninterruptibly(Condition signal, BooleanSupplier ready, long timeoutNanos) {
        long deadline = System.nanoTime() + timeoutNanos;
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

    void wake(Condition signal) {
        inbox.wake(signal);
    }

    void route(Response frame, long now) {
        if (frame instanceof Response.Deliver deliver) {
            feeds.deliver(deliver, now);
        } else if (frame.call() != Frame.NO_CALL) {
            answer(frame);
        } else if (frame instanceof Response.SendCredit credit) {
            channels.credit(credit);
        } else if (frame instanceof Response.Failed failed) {
            channels.forgetDestinations();
            problems.accept(Failures.refused(failed.code(), failed.reason()));
        } else if (frame instanceof Response.Ping) {
            postSoon(new Request.Pong());
        } else if (frame instanceof Response.Closing closing) {
            fail(new IOException(closing.reason()));
        } else if (frame instanceof Response.Welcome terms && welcome == null) {
            welcome = terms;
            inbox.startHeartbeat(terms.heartbeatInterval(), terms.heartbeatTimeout());
            wake(greeted);
        } else if (!(frame instanceof Response.Pong)) {
            throw new MalformedException(
                    "the engine sent an unexpected " + frame.getClass().getSimpleName());
        }
    }

    private void answer(Response frame) {
        Call call = calls.get(frame.call());
        if (call == null) {
            throw new MalformedException("the engine answered call " + frame.call() + ", which is not open");
        }
        call.answer = frame;
        wake(call.signal);
    }

    /** Ends the link, if it has not ended, and returns the cause of its end. */
    Throwable fail(Throwable cause) {
        Throwable earlier = end;
        if (earlier != null) {
            return earlier;
        }
        end = cause;
        inbox.wakeAll();
        transport.close();
        if (welcome != null && !leaving) {
            problems.accept(lost(cause));
        }
        return cause;
    }

    private void failWriting(Throwable cause) {
        lock();
        try {
            fail(cause);
        } finally {
            unlock();
        }
    }

    private static JMSException lost(Throwable cause) {
        return Failures.of(
                Failures.CONNECTION_LOST, "The connection to the engine was lost: " + Failures.describe(cause), cause);
    }
}
