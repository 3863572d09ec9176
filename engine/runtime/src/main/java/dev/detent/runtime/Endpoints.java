package dev.detent.runtime;

import dev.detent.core.Broker;
import dev.detent.store.Log;
import dev.detent.wire.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The open connections, and those among them that the next turn must attend to. */
final class Endpoints {
    private static final long LEAST_SLACK_BYTES = 4 << 20;

    private final Broker broker;
    private final Log log;
    private final long slackBytes;
    private final Set<Endpoint> open = new LinkedHashSet<>();
    private List<Endpoint> due = new ArrayList<>();
    private List<Endpoint> spare = new ArrayList<>();

    Endpoints(Broker broker, Log log) {
        this.broker = broker;
        this.log = log;
        this.slackBytes = Math.max(LEAST_SLACK_BYTES, broker.limits().cacheBytes() / 4);
    }

    void add(Endpoint endpoint) {
        open.add(endpoint);
    }

    void remove(Endpoint endpoint) {
        open.remove(endpoint);
    }

    int size() {
        return open.size();
    }

    void attendTo(Endpoint endpoint) {
        due.add(endpoint);
    }

    /** Returns whether a connection needs another turn. */
    boolean flush() {
        List<Endpoint> current = due;
        due = spare;
        spare = current;
        boolean more = false;
        for (Endpoint endpoint : current) {
            more |= endpoint.flush();
        }
        current.clear();
        return more;
    }

    /** Whether messages come faster than the log takes them, so that senders get no more credit. */
    boolean isCongested() {
        return isOverCacheBy(slackBytes);
    }

    /** Whether even the credit already given is too much, so that senders are not read from. */
    boolean isOverloaded() {
        return isOverCacheBy(2 * slackBytes);
    }

    /** Runs the action when every client has answered a ping, or is gone. */
    void pingAll(Runnable action) {
        List<Endpoint> admitted = open.stream().filter(Endpoint::isAdmitted).toList();
        int[] awaited = {admitted.size() + 1};
        Runnable answered = () -> {
            if (--awaited[0] == 0) {
                action.run();
            }
        };
        admitted.forEach(endpoint -> endpoint.ping(answered));
        answered.run();
    }

    void endAll(String reason) {
        List.copyOf(open).forEach(endpoint -> endpoint.hangUp(Refusal.Code.STOPPING, reason));
    }

    /** A full log refuses sends, which tells a sender more than a wait would. */
    private boolean isOverCacheBy(long bytes) {
        return broker.evictor().excessBytes() > bytes && !log.isFull();
    }
}
