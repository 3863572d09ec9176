package dev.detent.store.raft.config;

import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Securing;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Tls;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A member's settings, checked. */
public record GroupSettings(
        String id,
        List<Peer> peers,
        InetSocketAddress listen,
        int segmentBytes,
        Duration electionTimeout,
        Optional<String> barToNewStore) {
    /** Between heartbeats, and between looks at the other members. */
    public static final long BEAT_MILLIS = 100;

    private static final Duration LEAST_TIMEOUT = Duration.ofMillis(3 * BEAT_MILLIS);
    private static final Duration MOST_TIMEOUT = Duration.ofMinutes(1);

    public static GroupSettings of(Settings settings) {
        String id = settings.get(Registry.RAFT_ID);
        String list = settings.get(Registry.RAFT_PEERS);
        if (id.isEmpty() || list.isBlank()) {
            throw new IllegalArgumentException(
                    "store=raft needs store.raft.id=ID and store.raft.peers=ID@HOST:PORT,ID@HOST:PORT,ID@HOST:PORT");
        }
        List<Peer> peers = peers(list);
        Peer self = find(peers, id)
                .orElseThrow(() -> new IllegalArgumentException(
                        "store.raft.id is '" + id + "', which is not an ID in store.raft.peers"));
        Duration timeout = settings.get(Registry.RAFT_ELECTION_TIMEOUT);
        if (timeout.compareTo(LEAST_TIMEOUT) < 0 || timeout.compareTo(MOST_TIMEOUT) > 0) {
            throw new IllegalArgumentException("store.raft.election-timeout must be from " + LEAST_TIMEOUT.toMillis()
                    + "ms to " + MOST_TIMEOUT.toSeconds() + "s");
        }
        return new GroupSettings(
                id,
                peers,
                listen(settings, self),
                settings.get(Registry.SEGMENT_SIZE),
                timeout,
                Securing.barToNewStore(settings));
    }

    public Optional<Peer> peer(String wanted) {
        return find(peers, wanted);
    }

    /** Leaves this member out. */
    public List<Peer> othersAmong(List<Peer> members) {
        return members.stream().filter(peer -> !peer.id().equals(id)).toList();
    }

    /** How long another member may be silent during a call. */
    public Duration patience() {
        return electionTimeout.plusSeconds(1);
    }

    private static Optional<Peer> find(List<Peer> peers, String id) {
        return peers.stream().filter(peer -> peer.id().equals(id)).findFirst();
    }

    private static List<Peer> peers(String list) {
        List<Peer> peers;
        try {
            peers = Peer.parseAll(list);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("store.raft.peers: " + e.getMessage(), e);
        }
        if (peers.size() != 3 && peers.size() != 5) {
            throw new IllegalArgumentException("store.raft.peers must name three or five members, not " + peers.size());
        }
        return peers;
    }

    private static InetSocketAddress listen(Settings settings, Peer self) {
        String given = settings.get(Registry.RAFT_LISTEN);
        String name = given.isEmpty() ? self.address() : given;
        InetSocketAddress address;
        try {
            address = Peer.resolve(name);
        } catch (UnknownHostException | IllegalArgumentException e) {
            throw new IllegalArgumentException("Cannot listen for other members on " + name + ": " + e.getMessage(), e);
        }
        if (Tls.isOn(settings) && settings.get(Registry.TLS_TRUST).isEmpty()) {
            throw new IllegalArgumentException(
                    "store=raft with TLS needs tls.trust, with the authority that issues the members' certificates");
        }
        List<String> missing = new ArrayList<>();
        if (!Tls.isOn(settings)) {
            missing.add("TLS (tls.certificate and tls.trust)");
        }
        if (!settings.isSet(Registry.RAFT_SECRET)) {
            missing.add("store.raft.secret");
        }
        if (!missing.isEmpty() && !address.getAddress().isLoopbackAddress() && !Securing.isWaived(settings)) {
            throw new IllegalArgumentException(
                    "Refusing to listen for other members on " + name + ": an address beyond loopback needs "
                            + String.join(" and ", missing)
                            + ". With --set security=off and no secret, anyone who reaches that port can read and change the whole store.");
        }
        return address;
    }
}
