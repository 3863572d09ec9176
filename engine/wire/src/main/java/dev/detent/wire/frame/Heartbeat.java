package dev.detent.wire.frame;

import dev.detent.wire.settings.Registry;
import java.time.Duration;

/** Watches one peer for silence. Client and engine each have one, on their own monotonic clock in milliseconds. */
public final class Heartbeat {
    /** What the watcher must do. */
    public enum Verdict {
        WAIT,
        PING,
        DEAD
    }

    /** What the two ends of a connection agreed on. An interval of 0 means no pings. */
    public record Terms(Duration interval, Duration timeout) {
        public static Terms of(Response.Welcome welcome) {
            return new Terms(
                    Duration.ofMillis(welcome.heartbeatInterval()), Duration.ofMillis(welcome.heartbeatTimeout()));
        }

        @Override
        public String toString() {
            return Registry.HEARTBEAT_INTERVAL.show(interval) + ", " + Registry.HEARTBEAT_TIMEOUT.show(timeout);
        }
    }

    private final long interval;
    private final long timeout;
    private long since;
    private boolean pinged;

    public Heartbeat(long interval, long timeout, long now) {
        this.interval = interval;
        this.timeout = timeout;
        this.since = now;
    }

    /** Any byte from the peer is a sign of life. */
    public void heard(long now) {
        since = now;
        pinged = false;
    }

    public boolean awaitsAnswer() {
        return pinged;
    }

    /** When {@link #check} next has something to say, unless the peer is heard first. */
    public long dueAt() {
        long due = since + (pinged ? timeout : interval);
        // A peer may propose a wait so long that the sum overflows.
        return (interval == 0 || due < since) ? Long.MAX_VALUE : due;
    }

    public Verdict check(long now) {
        if (now < dueAt()) {
            return Verdict.WAIT;
        }
        if (pinged) {
            return Verdict.DEAD;
        }
        // The timeout runs from the ping, so a pause of our own does not condemn the peer.
        since = now;
        pinged = true;
        return Verdict.PING;
    }
}
