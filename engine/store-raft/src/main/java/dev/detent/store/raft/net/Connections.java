package dev.detent.store.raft.net;

import dev.detent.store.raft.config.GroupSettings;
import dev.detent.store.raft.config.Peer;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A member's connections. One on which nothing moves is closed, which is the deadline of connects, reads and writes. */
public final class Connections implements AutoCloseable {
    private final Duration patience;
    private final Credentials credentials;
    private final Set<Connection> open = ConcurrentHashMap.newKeySet();
    private final ThreadScope watchdog = new ThreadScope();

    public Connections(Duration patience, Credentials credentials) {
        this.credentials = credentials;
        this.patience = patience;
        watchdog.start("deadlines", () -> {
            while (watchdog.pause(2 * GroupSettings.BEAT_MILLIS)) {
                open.removeIf(Connection::closeIfOverdue);
            }
        });
    }

    /** Returns once the two ends have proved themselves. */
    public Connection dial(Peer peer) throws IOException {
        Connection connection = watch(SocketChannel.open());
        try {
            connection.connect(peer.address());
            credentials.introduce(connection, peer);
            return connection;
        } catch (IOException e) {
            connection.close();
            throw connection.explain(e);
        }
    }

    /** Makes one call on a connection of its own. */
    public byte[] call(Peer peer, Call call, byte[] request) throws IOException {
        try (Connection connection = dial(peer)) {
            return connection.call(call, request);
        }
    }

    Connection watch(SocketChannel channel) throws IOException {
        Connection connection = new Connection(channel, patience);
        open.add(connection);
        if (watchdog.isStopped()) {
            connection.close();
            throw new ClosedChannelException();
        }
        return connection;
    }

    @Override
    public void close() {
        watchdog.stopAndJoin();
        open.forEach(Connection::close);
    }
}
