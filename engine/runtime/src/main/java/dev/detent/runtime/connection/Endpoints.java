package dev.detent.runtime.connection;

import dev.detent.core.Broker;
import dev.detent.core.index.Footprint;
import dev.detent.core.state.Memory;
import dev.detent.runtime.LogThrottle;
import dev.detent.runtime.Owner;
import dev.detent.runtime.login.PreLoginConnections;
import dev.detent.store.Log;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The open connections, and those among them that the next turn must attend to. */
public final class Endpoints {
    private static final long LEAST_SLACK_BYTES = 4 << 20;
    private static final int LOG_LINES_A_MINUTE = 60;

    private static final long REVIEW_MILLIS = 100;

    /** So many administrators are let in past a limit, to see to it. */
    private static final int ADMINISTRATORS = 16;

    /** So many may be logging in, however short memory or descriptors are. */
    private static final int LEAST_STRANGERS = 64;

    private final Owner owner;
    private final Broker broker;
    private final Buffers buffers;
    private final Memory.Share share;
    private final int maxSockets;
    private final Log log;
    private final long slackBytes;
    private final Set<Endpoint> open = new LinkedHashSet<>();
    private final PreLoginConnections<Endpoint> strangers;
    private final LogThrottle logThrottle = new LogThrottle(LOG_LINES_A_MINUTE);
    private List<Endpoint> due = new ArrayList<>();
    private List<Endpoint> spare = new ArrayList<>();

    private boolean reviewing;

    public Endpoints(Owner owner, Log log, Settings settings, int maxSockets) {
        this.owner = owner;
        this.maxSockets = maxSockets;
        this.strangers = new PreLoginConnections<>(settings, Endpoint::makeWay);
        this.broker = owner.broker();
        this.buffers = new Buffers(broker.limits().bufferBytes());
        this.share = broker.ledger().memory().newShare(Footprint.Part.CLIENTS);
        this.log = log;
        this.slackBytes = Math.max(LEAST_SLACK_BYTES, broker.limits().cacheBytes() / 4);
    }

    void add(Endpoint endpoint, String address) {
        open.add(endpoint);
        share.add(endpoint.weight());
        strangers.add(endpoint, address);
        if (open.size() > maxSockets) {
            strangers.evictOne("ulimit -n");
        } else if (strangers.size() > LEAST_STRANGERS
                && !broker.ledger().memory().admits(Memory.Need.SESSION, 0, 0)) {
            strangers.evictOne(Registry.HEAP_SHARE.name());
        }
    }

    Buffers buffers() {
        return buffers;
    }

    /** Those who have not logged in do not count, or they could keep out those who can. */
    void checkRoom(boolean forAdministrator) {
        long others = (long) open.size() - strangers.size() - (forAdministrator ? ADMINISTRATORS : 0);
        broker.limits().checkRoom(others, Registry.MAX_CONNECTIONS, "connections");
        if (others >= maxSockets - LEAST_STRANGERS) {
            throw new Refusal(
                    Refusal.Code.LIMIT,
                    "The limit of " + (maxSockets - LEAST_STRANGERS)
                            + " connections is reached, for lack of file descriptors (ulimit -n)");
        }
        broker.ledger()
                .memory()
                .check(
                        forAdministrator ? Memory.Need.ADMINISTRATOR : Memory.Need.CONNECTION,
                        0,
                        0,
                        "another connection");
    }

    void loggedIn(Endpoint endpoint) {
        strangers.remove(endpoint);
    }

    /** For lines in the log about connections that never logged in. */
    LogThrottle logThrottle() {
        return logThrottle;
    }

    void remove(Endpoint endpoint) {
        if (open.remove(endpoint)) {
            share.add(-endpoint.weight());
        }
        strangers.remove(endpoint);
    }

    void flushInNextTurn(Endpoint endpoint) {
        due.add(endpoint);
    }

    /** Returns whether a connection needs another turn. */
    public boolean flush() {
        List<Endpoint> current = due;
        due = spare;
        spare = current;
        boolean more = false;
        long taken = buffers.taken();
        for (Endpoint endpoint : current) {
            more |= endpoint.flush();
        }
        current.clear();
        if (!buffers.isAwaited()) {
            return more;
        }
        if (!reviewing) {
            reviewing = true;
            owner.handleAfter(REVIEW_MILLIS, this::reviewBuffers);
        }
        return more || buffers.taken() < taken;
    }

    /** A transport does not report each byte that leaves, and a client that is stuck reports nothing. */
    private void reviewBuffers() {
        reviewing = false;
        List.copyOf(open).forEach(Endpoint::reviewBuffers);
        buffers.forgetWaiters();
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
    public void pingAll(Runnable action) {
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

    public void endAll(String reason) {
        List.copyOf(open).forEach(endpoint -> endpoint.hangUp(Refusal.Code.STOPPING, reason));
    }

    /** A full log refuses sends, which tells a sender more than a wait would. */
    private boolean isOverCacheBy(long bytes) {
        return broker.evictor().excessBytes() > bytes && !log.isFull();
    }
}
