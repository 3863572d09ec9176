package dev.detent.jms.protocol;

import dev.detent.jms.transport.Background;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Rings when a message has expired in a buffer that its application is not emptying, so that the engine can end it. Only
 * a consumer with a subscription to itself needs one: the others soon give back all that they sit on.
 */
final class ExpiryAlarm {
    /** It may ring this late, so that a stream of messages seldom moves it. */
    private static final long SLACK_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final ClientConnection connection;
    private final Prefetch prefetch;
    private final Runnable giveBack;
    private @Nullable Runnable stopTimer;
    private long ringsAt;

    ExpiryAlarm(ClientConnection connection, Prefetch prefetch, Runnable giveBack) {
        this.connection = connection;
        this.prefetch = prefetch;
        this.giveBack = giveBack;
    }

    void ringWithin(long nanos, long now) {
        if (stopTimer == null || ringsAt - now > nanos + 2 * SLACK_NANOS) {
            cancel();
            ringsAt = now + nanos + SLACK_NANOS;
            stopTimer = Background.after(nanos + SLACK_NANOS, this::ring);
        }
    }

    void cancel() {
        if (stopTimer != null) {
            stopTimer.run();
            stopTimer = null;
        }
    }

    private void ring() {
        connection.lock();
        try {
            cancel();
            long now = System.nanoTime();
            long left = prefetch.nanosToExpiry(now);
            if (left <= 0) {
                giveBack.run();
                connection.outbox().flushDueSoon();
            } else if (left != Long.MAX_VALUE) {
                ringWithin(left, now);
            }
        } finally {
            connection.unlock();
        }
    }
}
