package dev.detent.core.client;

import dev.detent.core.Broker;
import dev.detent.core.index.Footprint;
import dev.detent.core.rights.ClientRights;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Weights;
import dev.detent.core.statistics.Usage;
import dev.detent.core.statistics.UsageTable;
import dev.detent.wire.Names;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What administrators can see of a client for as long as one of its connections lasts. */
public final class ConnectionStatus {
    /** What a container has said of a paused endpoint, and at which engine time. */
    public record Pause(String destination, String reason, long since) {}

    private static final int MAX_PAUSES = 256;
    private static final int PAUSE_BYTES = 6 * Names.MAX_LENGTH;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final Broker broker;
    private final Connection connection;
    private final ClientRights rights;
    private final long since;
    private final String applicationName;
    private final UsageTable.Line<String> application;
    private final Set<MessageQueue> sentTo = new LinkedHashSet<>();
    private final Map<String, Pause> pauses = new HashMap<>(0);
    private final Memory.Share share;
    private @Nullable MessageQueue lastSentTo;
    private boolean bringsToken;

    ConnectionStatus(Broker broker, Connection connection, ClientRights rights) {
        this.rights = rights;
        this.broker = broker;
        this.share = broker.ledger().memory().newShare(Footprint.Part.CLIENTS);
        this.connection = connection;
        this.since = broker.ledger().wallTime();
        String given = Names.cut(connection.application(), Names.MAX_APPLICATION_LENGTH);
        this.applicationName =
                given.isBlank() ? "(unnamed)" : CONTROL.matcher(given).replaceAll("?");
        this.application = broker.statistics().applications().acquire(applicationName);
        if (connection.isCounted()) {
            count(Usage.Event.CONNECT);
        }
    }

    public Connection connection() {
        return connection;
    }

    ClientRights rights() {
        return rights;
    }

    /** Says that a request has brought the admin token. Such a connection outlasts its own login, with no other rights. */
    public void noteToken() {
        bringsToken = true;
    }

    boolean bringsToken() {
        return bringsToken;
    }

    /** In wall time. */
    public long since() {
        return since;
    }

    public String applicationName() {
        return applicationName;
    }

    /** The reason is null for an endpoint that has resumed. Being only for information, any past the limit are dropped. */
    public void setPaused(String endpoint, String destination, @Nullable String reason) {
        String key = Names.cut(endpoint, Names.MAX_LENGTH);
        pauses.remove(key);
        if (reason != null && pauses.size() < MAX_PAUSES && hasRoom()) {
            pauses.put(
                    key,
                    new Pause(
                            Names.cut(destination, Names.MAX_LENGTH),
                            Names.cut(reason, Names.MAX_LENGTH),
                            broker.ledger().now()));
        }
        weigh();
    }

    /** By endpoint. Not to be changed. */
    public Map<String, Pause> pauses() {
        return pauses;
    }

    UsageTable.Line<String> application() {
        return application;
    }

    void count(Usage.Event event) {
        application.usage().add(event, 1, broker.ledger().now());
    }

    /** A responder meets any number of temporary queues, so those are not counted. */
    public void sendsTo(MessageQueue queue) {
        if (queue != lastSentTo && queue.isDurable() && hasRoom() && sentTo.add(queue)) {
            weigh();
            queue.addProducers(1);
        }
        lastSentTo = queue;
    }

    void forgetDeletedQueues() {
        sentTo.removeIf(MessageQueue::isDeleted);
        weigh();
    }

    void end() {
        share.set(0);
        rights.forgetTargets();
        sentTo.forEach(queue -> queue.addProducers(-1));
        broker.statistics().applications().release(application);
    }

    /** What is only for information gives way early. */
    private boolean hasRoom() {
        return broker.ledger().memory().admits(Memory.Need.DEFINITION, share.bytes(), 0);
    }

    private void weigh() {
        share.set((long) sentTo.size() * Weights.SET_MEMBER + (long) pauses.size() * PAUSE_BYTES);
    }
}
