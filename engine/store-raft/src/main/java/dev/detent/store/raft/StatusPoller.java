package dev.detent.store.raft;

import dev.detent.store.raft.config.GroupSettings;
import dev.detent.store.raft.config.Peer;
import dev.detent.store.raft.net.Call;
import dev.detent.store.raft.net.Connection;
import dev.detent.store.raft.net.Connections;
import dev.detent.store.raft.net.ThreadScope;
import dev.detent.wire.Logbook;
import dev.detent.wire.MalformedException;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the latest status of each other member that answers. */
final class StatusPoller {
    private static final Logbook LOG = Logbook.of(StatusPoller.class);
    private static final int BEATS_BEFORE_COMPLAINT = 10;

    private final Connections connections;
    private final ThreadScope threads;

    private final Consumer<MemberStatus> heard;
    private final Map<Peer, Caller> callers = new ConcurrentHashMap<>();

    StatusPoller(Connections connections, ThreadScope threads, Consumer<MemberStatus> heard) {
        this.connections = connections;
        this.threads = threads;

        this.heard = heard;
    }

    /** From now on, calls just these. */
    void call(Collection<Peer> peers) {
        callers.keySet().retainAll(peers);
        for (Peer peer : peers) {
            if (!callers.containsKey(peer)) {
                Caller caller = new Caller(peer);
                callers.put(peer, caller);
                threads.start("status-" + peer.id(), caller);
            }
        }
    }

    Optional<MemberStatus> statusOf(Peer peer) {
        return Optional.ofNullable(callers.get(peer)).map(caller -> caller.status);
    }

    /** The address for clients that a member last gave, or none. */
    String lastAddressOf(Peer peer) {
        Caller caller = callers.get(peer);
        return caller == null ? "" : caller.address;
    }

    /** Whether each member has answered, or failed to, at least once. */
    boolean hasTriedAll() {
        return callers.values().stream().allMatch(caller -> caller.status != null || caller.hasFailed);
    }

    List<MemberStatus> statuses() {
        return callers.values().stream()
                .map(caller -> caller.status)
                .filter(Objects::nonNull)
                .toList();
    }

    private final class Caller implements Runnable {
        private final Peer peer;
        private volatile @Nullable MemberStatus status;
        private volatile String address = "";
        private volatile boolean hasFailed;
        private int failures;

        Caller(Peer peer) {
            this.peer = peer;
        }

        @Override
        public void run() {
            do {
                try (Connection connection = connections.dial(peer)) {
                    do {
                        take(MemberStatus.decode(connection.call(Call.GREET, new byte[0])));
                    } while (goOn(2));
                } catch (IOException | MalformedException e) {
                    status = null;
                    hasFailed = true;
                    if (++failures == BEATS_BEFORE_COMPLAINT) {

                        LOG.write("DET3202W", "Cannot reach the member " + peer + ": " + e.getMessage());
                    }
                }
            } while (goOn(1));
        }

        private void take(MemberStatus answer) {
            heard.accept(answer);
            if (failures >= BEATS_BEFORE_COMPLAINT) {
                LOG.write("DET3203I", "Reached the member " + peer);
            }
            failures = 0;
            address = answer.address();
            status = answer;
        }

        private boolean goOn(int beats) {
            return threads.pause(beats * GroupSettings.BEAT_MILLIS) && callers.get(peer) == this;
        }
    }
}
