package dev.detent.wire.frame;

import dev.detent.wire.Logbook;
import dev.detent.wire.settings.Registry;
import java.lang.System.Logger.Level;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** Logs the heartbeats that connections agree on. Only an unusual agreement is news, and only once. */
public final class HeartbeatLog {
    private static final Logbook LOG = Logbook.of(HeartbeatLog.class);

    /** Peers choose the values, and so could fill both the log and this memory. */
    private static final int MOST_NEWS = 32;

    private final Set<Heartbeat.Terms> known = new HashSet<>(Set.of(new Heartbeat.Terms(
            Registry.HEARTBEAT_INTERVAL.defaultValue(), Registry.HEARTBEAT_TIMEOUT.defaultValue())));

    public void agreed(Heartbeat.Terms terms, String peer) {
        Supplier<String> agreement = () -> "Agreed with " + peer + " on " + terms;
        if (isNews(terms)) {
            LOG.write("DET1102I", agreement.get());
        } else {
            LOG.log(Level.DEBUG, agreement);
        }
    }

    private synchronized boolean isNews(Heartbeat.Terms terms) {
        return known.size() <= MOST_NEWS && known.add(terms);
    }
}
