package dev.detent.jms.protocol;

import java.util.concurrent.TimeUnit;

/** Decides how many messages a consumer fetches ahead: about as many as its application gets through in a short time. */
final class PrefetchWindow {
    private static final long AHEAD_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final long BACKLOG_NANOS = 8 * AHEAD_NANOS;

    /** One long pause counts for no more than this, so that it is soon forgotten. */
    private static final long LONGEST_SAMPLE_NANOS = 4 * AHEAD_NANOS;

    private static final int SMOOTHING = 16;

    private int limit;
    private int size = 1;
    private long nanosPerMessage;

    PrefetchWindow(int limit) {
        this.limit = limit;
    }

    /** At 1, a message is fetched only when the application asks for it. */
    int size() {
        return size;
    }

    /** Notes how long the application was busy with one message. */
    void paced(long nanos) {
        long sample = Math.max(1, Math.min(nanos, LONGEST_SAMPLE_NANOS));
        nanosPerMessage += nanosPerMessage == 0 ? sample : (sample - nanosPerMessage) / SMOOTHING;
        size = (int) Math.max(1, Math.min(Math.min(2L * size, limit), AHEAD_NANOS / nanosPerMessage));
    }

    /** Whether this many messages are far more than the application will soon take, because it has slowed down. */
    boolean isBacklog(int messages) {
        return messages * nanosPerMessage > BACKLOG_NANOS;
    }

    void limitTo(int messages) {
        limit = Math.min(limit, messages);
    }

    void reset() {
        size = 1;
    }
}
