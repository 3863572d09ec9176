package dev.detent.jms.link;

import static dev.detent.jms.link.LinkOptions.FOREVER;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.function.BooleanSupplier;

/**
 * Decides how long closing waits for the engine. While the link is down it waits only if a reconnection has something to
 * save, and all the closes of one outage share one short wait.
 */
final class Farewells {
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Link link;
    private boolean graceBegun;
    private long graceEnd;

    Farewells(Link link) {
        this.link = link;
    }

    /** Makes a closing call, which stays open after its caller has stopped waiting. */
    void say(Call.Maker request, BooleanSupplier owed, Runnable whenOver) {
        Condition signal = link.newSignal();
        Call call = start(request, whenOver);
        call.signal = signal;
        await(signal, () -> call.over, owed);
    }

    Call start(Call.Maker request, Runnable whenOver) {
        Call call = Call.repeatable(request).whenOver(over -> whenOver.run());
        return link.calls().start(call, System.nanoTime() + FOREVER);
    }

    void await(Condition signal, BooleanSupplier heard, BooleanSupplier owed) {
        long deadline = System.nanoTime() + link.options().callNanos();
        while (link.isAlive() && !heard.getAsBoolean()) {
            long now = System.nanoTime();
            if (!link.isUp()) {
                long left = Math.min(deadline - now, graceLeft(now));
                if (left <= 0 || !owed.getAsBoolean()) {
                    return;
                }
                link.awaitUninterruptibly(signal, () -> heard.getAsBoolean() || link.isUp(), now + left);
            } else if (deadline - now > 0) {
                link.awaitUninterruptibly(signal, () -> heard.getAsBoolean() || !link.isUp(), deadline);
            } else {
                link.lose(link.wire(), link.silence());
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
