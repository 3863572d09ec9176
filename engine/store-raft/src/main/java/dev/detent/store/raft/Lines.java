package dev.detent.store.raft;

import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A member's connections. One on which nothing moves is closed, which is the deadline of connects, reads and writes. */
final class Lines implements AutoCloseable {
    private final Duration patience;
    private final Credentials credentials;
    private final Set<Line> open = ConcurrentHashMap.newKeySet();
    private final Crew watchdog = new Crew();

    Lines(Duration patience, Credentials credentials) {
        this.credentials = credentials;
        this.patience = patience;
        watchdog.start("deadlines", () -> {
            while (watchdog.rest(2 * GroupSettings.BEAT_MILLIS)) {
                open.removeIf(Line::closeIfOverdue);
            }
        });
    }

    /** Returns once the two ends have proved themselves. */
    Line dial(Peer peer) throws IOException {
        Line line = watch(SocketChannel.open());
        try {
            line.connect(peer.address());
            credentials.introduce(line, peer);
            return line;
        } catch (IOException e) {
            line.close();
            throw line.explain(e);
        }
    }

    /** Makes one call on a connection of its own. */
    byte[] call(Peer peer, Call call, byte[] request) throws IOException {
        try (Line line = dial(peer)) {
            return line.call(call, request);
        }
    }

    Line watch(SocketChannel channel) throws IOException {
        Line line = new Line(channel, patience);
        open.add(line);
        if (watchdog.isStopped()) {
            line.close();
            throw new ClosedChannelException();
        }
        return line;
    }

    @Override
    public void close() {
        watchdog.stopAndJoin();
        open.forEach(Line::close);
    }
}
