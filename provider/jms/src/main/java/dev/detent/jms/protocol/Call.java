package dev.detent.jms.protocol;

import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.util.concurrent.locks.Condition;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A request that wants an answer, from when it is made until it is over. {@link Calls} moves it along. */
final class Call {
    /** What the loss of its wire does to an open call. */
    enum Recovery {
        /** It must not take effect twice, so it is made again only if the engine says that it took none. */
        ONCE,
        /** It is made again. */
        REPEAT,
        /** It concerned that wire alone, and is over with neither answer nor failure. */
        MOOT
    }

    /** Makes the request each time that it is written, since a reconnection changes what it must say. */
    interface Maker {
        /** If it throws, the call fails without being written. */
        Request make(long number) throws JMSException;
    }

    final Recovery recovery;
    final Maker maker;
    final Class<? extends Response> answerType;
    Consumer<Call> ending = call -> {};

    /** Whether its maker decides when it is written, as send credit requires. */
    boolean paced;

    long deadline;
    long number;

    /** Whether it may have taken effect. */
    boolean written;

    /** Whether it was written to a wire that was then lost. */
    boolean interrupted;

    boolean over;

    @Nullable
    Condition signal;

    @Nullable
    Response answer;

    /** Not the exception itself, whose stack trace should be the caller's. */
    @Nullable
    Supplier<JMSException> failure;

    Call(Recovery recovery, Class<? extends Response> answerType, Maker maker) {
        this.recovery = recovery;
        this.answerType = answerType;
        this.maker = maker;
    }

    static Call once(Maker maker) {
        return new Call(Recovery.ONCE, Response.Done.class, maker);
    }

    static Call repeatable(Maker maker) {
        return new Call(Recovery.REPEAT, Response.Done.class, maker);
    }

    static Call moot(Maker maker) {
        return new Call(Recovery.MOOT, Response.Done.class, maker);
    }

    /** The action runs as the call ends, so that no loss or reconnection can come between the two. */
    Call whenOver(Consumer<Call> action) {
        ending = action;
        return this;
    }

    Call whenDone(Runnable action) {
        return whenOver(call -> {
            if (call.isDone()) {
                action.run();
            }
        });
    }

    boolean isDone() {
        return answer != null && failure == null;
    }

    /** Whether it ended with nobody able to say if it took effect. */
    boolean isInDoubt() {
        return written && answer == null;
    }

    @Nullable
    JMSException exception() {
        return failure == null ? null : failure.get();
    }

    void throwIfFailed() throws JMSException {
        if (failure != null) {
            throw failure.get();
        }
    }
}
