package dev.detent.jms.protocol;

import static dev.detent.jms.transport.ConnectionOptions.FOREVER;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.function.BooleanSupplier;

/**
 * Decides how long closing waits for the engine. While the connection is down it waits only if a reconnection has
 * something to save, and all the closes of one outage share one short wait.
 */
final class ClosingCalls {
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final ClientConnection connection;
    private boolean graceBegun;
    private long graceEnd;

    ClosingCalls(ClientConnection connection) {
        this.connection = connection;
    }

    /** Makes a closing call, which stays open after its caller has stopped waiting. */
    void say(Call.Maker request, BooleanSupplier owed, Runnable whenOver) {
        Condition signal = connection.newSignal();
        Call call = start(request, whenOver);
        call.signal = signal;
        await(signal, () -> call.over, owed);
    }

    Call start(Call.Maker request, Runnable whenOver) {
        Call call = Call.repeatable(request).whenOver(over -> whenOver.run());
        return connection.calls().start(call, System.nanoTime() + FOREVER);
    }

    void await(Condition signal, BooleanSupplier heard, BooleanSupplier owed) {
        long deadline = System.nanoTime() + connection.options().callNanos();
        while (connection.isAlive() && !heard.getAsBoolean()) {
            long now = System.nanoTime();
            if (!connection.isUp()) {
                long left = Math.min(deadline - now, graceLeft(now));
                if (left <= 0 || !owed.getAsBoolean()) {
                    return;
                }
                connection.awaitUninterruptibly(signal, () -> heard.getAsBoolean() || connection.isUp(), now + left);
            } else if (deadline - now > 0) {
                connection.awaitUninterruptibly(signal, () -> heard.getAsBoolean() || !connection.isUp(), deadline);
            } else {
                connection.lose(connection.wire(), connection.silence());
            }
        }
    }

    void endOutage() {
        graceBegun = false;
    }

    private long graceLeft(long now) {
        if (!graceBegun) {
            graceBegun = true;
            graceEnd = now + GRACE_NANOS;
        }
        return graceEnd - now;
    }
}
