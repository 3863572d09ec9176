package dev.detent.wire.frame;

import dev.detent.wire.settings.Registry;
import java.lang.System.Logger.Level;
import java.util.HashSet;
import java.util.Set;

/** Logs the heartbeats that connections agree on. Only an unusual agreement is news, and only once. */
public final class HeartbeatLog {
    private static final System.Logger LOG = System.getLogger(HeartbeatLog.class.getName());

    /** Peers choose the values, and so could fill both the log and this memory. */
    private static final int MOST_NEWS = 32;

    private final Set<Heartbeat.Terms> known = new HashSet<>(Set.of(new Heartbeat.Terms(
            Registry.HEARTBEAT_INTERVAL.defaultValue(), Registry.HEARTBEAT_TIMEOUT.defaultValue())));

    public void agreed(Heartbeat.Terms terms, String peer) {
        LOG.log(isNews(terms) ? Level.INFO : Level.DEBUG, () -> "Agreed with " + peer + " on " + terms);
    }

    private synchronized boolean isNews(Heartbeat.Terms terms) {
        return known.size() <= MOST_NEWS && known.add(terms);
    }
}
