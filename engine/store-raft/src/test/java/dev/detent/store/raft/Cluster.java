package dev.detent.store.raft;

import dev.detent.it.fixtures.Ports;
import dev.detent.store.shared.SharedStore;
import dev.detent.wire.Daemons;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Folders and settings for members m0, m1 and so on, each of which reaches each other through a relay of its own. */
final class Cluster implements AutoCloseable {
    static final int SEGMENT_BYTES = 64 << 10;
    static final Settings SECRET =
            Settings.of(Map.of("store.raft.secret", UUID.randomUUID().toString()), "the test");

    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final Path root;
    private final Map<Integer, Integer> ports = new ConcurrentHashMap<>();
    private final Map<List<Integer>, Relay> relays = new HashMap<>();
    private final Set<Integer> cutOff = ConcurrentHashMap.newKeySet();

    private final Map<Integer, SharedStore> members = new ConcurrentHashMap<>();
    private final Timers timers = new Timers(this::connected);
    private String electionTimeout = "60s";
    private Settings protection = SECRET;

    Cluster(Path root) {
        this.root = root;
    }

    /** Leaves elections to the members' own timers, so that one may also come unasked. Call it before any joins. */
    void useRealTimers() {
        timers.close();
        electionTimeout = "1s";
    }

    /** For the members that join from now on. */
    void protectWith(Settings more) {
        protection = more.over(SECRET);
    }

    private Collection<SharedStore> connected() {
        return members.entrySet().stream()
                .filter(member -> !cutOff.contains(member.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    static String id(int member) {
        return "m" + member;
    }

    Path folder(int member) {
        return root.resolve(id(member));
    }

    SharedStore join(int member, String address, int... group) throws IOException {
        SharedStore store = new RaftStores().join(settings(member, group), folder(member), address);
        members.put(member, store);
        return store;
    }

    Settings settings(int member, int... group) throws IOException {
        String peers = IntStream.of(group).mapToObj(to -> peer(member, to)).collect(Collectors.joining(","));
        ports.put(member, Ports.reserve());
        return Settings.of(
                        Map.of(
                                "store",
                                "raft",
                                "store.segment-size",
                                "64KiB",
                                "store.raft.id",
                                id(member),
                                "store.raft.peers",
                                peers,
                                "store.raft.listen",
                                "127.0.0.1:" + ports.get(member),
                                "store.raft.election-timeout",
                                electionTimeout),
                        "the test")
                .over(protection);
    }

    int port(int member) {
        return ports.get(member);
    }

    /** Nothing is relayed to the port any more. */
    void stopped(int member) {
        ports.remove(member);
    }

    String peer(int from, int to) {
        Relay relay = relays.computeIfAbsent(List.of(from, to), unused -> new Relay(from, to));
        return id(to) + "@127.0.0.1:" + relay.listener.getLocalPort();
    }

    void cutOff(int member) {
        cutOff.add(member);
        relays.values().stream().filter(Relay::isCut).forEach(Relay::hangUp);
    }

    void reconnect(int member) {
        cutOff.remove(member);
    }

    @Override
    public void close() {
        timers.close();
        for (Relay relay : relays.values()) {
            quietly(relay.listener);
            relay.hangUp();
        }
    }

    private static void quietly(AutoCloseable socket) {
        try {
            socket.close();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private static void aside(Runnable job) {
        Daemons.named("relay").newThread(job).start();
    }

    private final class Relay {
        final ServerSocket listener;
        private final int from;
        private final int to;
        private final List<Socket> sockets = new ArrayList<>();

        Relay(int from, int to) {
            this.from = from;
            this.to = to;
            try {
                listener = new ServerSocket(0, 50, LOOPBACK);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            aside(this::accept);
        }

        boolean isCut() {
            return cutOff.contains(from) || cutOff.contains(to);
        }

        private void accept() {
            try {
                while (true) {
                    link(listener.accept());
                }
            } catch (IOException closed) {
                hangUp();
            }
        }

        private synchronized void link(Socket near) throws IOException {
            Integer port = ports.get(to);
            if (isCut() || port == null) {
                near.close();
                return;
            }
            try {
                Socket far = new Socket(LOOPBACK, port);
                sockets.addAll(List.of(near, far));
                aside(() -> pump(near, far));
                aside(() -> pump(far, near));
            } catch (IOException refused) {
                near.close();
            }
        }

        private static void pump(Socket source, Socket target) {
            try (source;
                    target) {
                target.setTcpNoDelay(true);
                source.getInputStream().transferTo(target.getOutputStream());
            } catch (IOException ended) {
                // Both ends are closed now.
            }
        }

        synchronized void hangUp() {
            sockets.forEach(Cluster::quietly);
            sockets.clear();
        }
    }
}
