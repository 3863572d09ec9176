package dev.detent.runtime;

import dev.detent.core.Broker;
import dev.detent.runtime.login.Strangers;
import dev.detent.store.Log;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The open connections, and those among them that the next turn must attend to. */
final class Endpoints {
    private static final long LEAST_SLACK_BYTES = 4 << 20;
    private static final int COMPLAINTS_A_MINUTE = 60;

    private final Broker broker;
    private final Log log;
    private final long slackBytes;
    private final Set<Endpoint> open = new LinkedHashSet<>();
    private final Strangers<Endpoint> strangers;
    private final Ration complaints = new Ration(COMPLAINTS_A_MINUTE);
    private List<Endpoint> due = new ArrayList<>();
    private List<Endpoint> spare = new ArrayList<>();

    Endpoints(Broker broker, Log log, Settings settings) {
        this.strangers = new Strangers<>(settings, Endpoint::makeWay);
        this.broker = broker;
        this.log = log;
        this.slackBytes = Math.max(LEAST_SLACK_BYTES, broker.limits().cacheBytes() / 4);
    }

    void add(Endpoint endpoint, String address) {
        open.add(endpoint);
        strangers.add(endpoint, address);
    }

    /** Those who have not logged in do not count, or they could keep out those who can. */
    void checkRoom() {
        broker.limits().checkRoom((long) open.size() - strangers.size(), Registry.MAX_CONNECTIONS, "connections");
    }

    void loggedIn(Endpoint endpoint) {
        strangers.remove(endpoint);
    }

    /** For lines in the log about connections that never logged in. */
    Ration complaints() {
        return complaints;
    }

    void remove(Endpoint endpoint) {
        open.remove(endpoint);
        strangers.remove(endpoint);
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
