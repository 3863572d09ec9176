package dev.detent.jms.protocol;

import dev.detent.jms.error.Failures;
import dev.detent.jms.transport.Background;
import dev.detent.wire.MalformedException;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * A connection's open calls: it numbers them, pairs them with answers, keeps their deadlines, and carries them over a
 * loss.
 */
final class Calls {
    private static final long WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final ClientConnection connection;
    private final Set<Call> open = new LinkedHashSet<>();

    /** The open calls that were ever written, lowest number first. */
    private final Map<Long, Call> numbered = new LinkedHashMap<>();

    private long lastNumber;
    private boolean watching;

    Calls(ClientConnection connection) {
        this.connection = connection;
    }

    /** Makes a call, and throws its failure. The lock is let go while it waits. */
    void make(Call call) throws JMSException {
        connection.checkAlive();
        await(start(call));
        call.throwIfFailed();
    }

    /** Makes a call that changes nothing, and returns its answer. */
    <T extends Response> T ask(Class<T> answerType, Call.Maker maker) throws JMSException {
        Call call = new Call(Call.Recovery.REPEAT, answerType, maker);
        make(call);
        return answerType.cast(Objects.requireNonNull(call.answer));
    }

    Call start(Call call) {
        return start(call, System.nanoTime() + connection.options().callNanos());
    }

    /** While the connection is down, a call that can outlast a wire is held for the next. */
    Call start(Call call, long deadline) {
        call.deadline = deadline;
        open.add(call);
        if (!connection.isAlive()) {
            fail(call, () -> Failures.lost(connection.trouble()));
        } else if (call.recovery == Call.Recovery.MOOT && !connection.wire().isOpen()) {
            end(call);
        } else if (!call.paced && (call.recovery == Call.Recovery.MOOT || connection.isUp())) {
            write(call);
        }
        return call;
    }

    void write(Call call) {
        long number = call.number == Frame.NO_CALL ? nextNumber() : call.number;
        Request request;
        try {
            request = call.maker.make(number);
        } catch (JMSException e) {
            fail(call, () -> e);
            return;
        }
        call.number = number;
        call.written = true;
        numbered.put(number, call);
        boolean leavesOutcome = call.recovery == Call.Recovery.ONCE || request instanceof Request.Commit;
        if (leavesOutcome && connection.reconnects()) {
            connection.outbox().confirm(numbered.keySet().iterator().next());
        }
        if (call.paced) {
            connection.outbox().gather(request);
        } else {
            connection.outbox().post(request);
        }
    }

    long nextNumber() {
        return ++lastNumber;
    }

    int size() {
        return open.size();
    }

    /** Waits until the call is over. An interrupt does not end the wait, and stays set. */
    void await(Call call) {
        if (!call.over) {
            call.signal = connection.newSignal();
            connection.awaitUninterruptibly(call.signal, () -> call.over, call.deadline);
            expire(call);
        }
    }

    /** Keeps the deadlines of calls for which no thread waits. */
    void watch() {
        if (!watching && !open.isEmpty()) {
            watching = true;
            Background.after(WATCH_NANOS, this::expireOverdue);
        }
    }

    private void expireOverdue() {
        connection.lock();
        try {
            long now = System.nanoTime();
            open.stream().filter(call -> now - call.deadline >= 0).toList().forEach(this::expire);
            watching = false;
            watch();
        } finally {
            connection.unlock();
        }
    }

    /** A wire that lets a call run out of time is not trusted further. */
    private void expire(Call call) {
        if (call.over) {
            return;
        }
        boolean blamesWire = connection.isUp() || call.recovery == Call.Recovery.MOOT;
        Throwable cause = blamesWire ? connection.silence() : connection.outage();
        close(call, unanswered(call, cause));
        if (blamesWire) {
            connection.lose(connection.wire(), cause);
        }
        announce(call);
    }

    void answer(Response frame) {
        Call call = numbered.get(frame.call());
        if (call == null || !call.written) {
            throw new MalformedException("the engine answered call " + frame.call() + ", which is not open");
        }
        if (frame instanceof Response.Failed failed) {
            call.answer = frame;
            fail(call, () -> Failures.refused(failed.code(), failed.reason()));
        } else if (call.answerType.isInstance(frame)) {
            call.answer = frame;
            end(call);
        } else {
            throw new MalformedException("the engine gave the wrong kind of answer");
        }
    }

    /** The connection is lost. */
    void detach() {
        for (Call call : List.copyOf(numbered.values())) {
            call.interrupted |= call.written;
            if (call.recovery == Call.Recovery.MOOT) {
                end(call);
            } else if (call.recovery == Call.Recovery.REPEAT) {
                call.written = false;
            }
        }
    }

    /** Leaves no call in doubt, because a later greeting may come from an engine that has since forgotten it. */
    void reconcile(ReconnectOutcome outcome) {
        for (Call call : List.copyOf(numbered.values())) {
            if (!call.written) {
                continue;
            }
            if (!outcome.isKnown()) {
                fail(call, unanswered(call, new IOException("the engine no longer knows this client")));
            } else if (outcome.completed().contains(call.number)) {
                call.answer = call.answerType == Response.XaResult.class
                        ? new Response.XaResult(call.number, XAResource.XA_OK, "")
                        : new Response.Done(call.number);
                end(call);
            } else {
                call.written = false;
            }
        }
    }

    /** Writes the calls that were held, in the order in which they were made. */
    void resume() {
        for (Call call : List.copyOf(open)) {
            if (!call.over && !call.written && !call.paced) {
                write(call);
            }
        }
    }

    /** The connection has ended. */
    void failAll(Throwable cause) {
        List.copyOf(open).forEach(call -> fail(call, unanswered(call, cause)));
    }

    /** Ends a call without the engine. It must not be open on the present wire. */
    void fail(Call call, Supplier<JMSException> failure) {
        if (!call.over) {
            close(call, failure);
            announce(call);
        }
    }

    private void end(Call call) {
        if (!call.over) {
            close(call, null);
            announce(call);
        }
    }

    private void close(Call call, @Nullable Supplier<JMSException> failure) {
        call.over = true;
        call.failure = failure;
        open.remove(call);
        numbered.remove(call.number);
    }

    private void announce(Call call) {
        call.ending.accept(call);
        if (call.signal != null) {
            connection.wake(call.signal);
        }
    }

    private static Supplier<JMSException> unanswered(Call call, Throwable cause) {
        return call.written ? () -> Failures.unknown(cause) : () -> Failures.notDone(cause);
    }
}
