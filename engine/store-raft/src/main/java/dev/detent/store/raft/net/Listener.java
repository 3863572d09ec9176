package dev.detent.store.raft.net;

import dev.detent.store.raft.config.GroupSettings;
import dev.detent.wire.Logbook;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** Answers the other members, with a thread for each connection. */
public final class Listener implements Closeable {
    private static final Logbook LOG = Logbook.of(Listener.class);
    private static final int MAX_CONNECTIONS = 32;
    public static final int MAX_UNPROVEN = 32;
    private static final int MAX_COMPLAINTS = 100;

    public interface Service {
        byte[] answer(Call call, byte[] request, Connection connection) throws IOException;
    }

    private final ServerSocketChannel listener;
    private final Semaphore places = new Semaphore(MAX_CONNECTIONS);

    /** The oldest first. It makes room for a new one, so that idle strangers cannot shut the members out. */
    private final BlockingQueue<Connection> unproven = new ArrayBlockingQueue<>(MAX_UNPROVEN);

    private final Set<String> complaints = ConcurrentHashMap.newKeySet();
    private final String ownId;
    private final Credentials credentials;

    public Listener(InetSocketAddress address, String ownId, Credentials credentials) throws IOException {
        this.ownId = ownId;
        this.credentials = credentials;
        listener = ServerSocketChannel.open();
        try {
            listener.bind(address);
        } catch (IOException e) {
            listener.close();
            throw new BindException("Cannot listen for other members on " + address.getHostString() + ":"
                    + address.getPort() + " (" + e.getMessage() + "). See store.raft.peers and store.raft.listen");
        }
    }

    public void serve(Service service, Connections connections, ThreadScope threads) {
        threads.start("port", () -> {
            while (listener.isOpen()) {
                try {
                    take(listener.accept(), service, connections, threads);
                } catch (IOException e) {
                    LOG.log(Level.DEBUG, "Cannot accept a member's connection", e);
                    threads.pause(GroupSettings.BEAT_MILLIS);
                }
            }
        });
    }

    private void take(SocketChannel channel, Service service, Connections connections, ThreadScope threads)
            throws IOException {
        Connection connection = connections.watch(channel);
        while (!unproven.offer(connection)) {
            Connection oldest = unproven.poll();
            if (oldest != null) {
                oldest.close();
            }
        }
        threads.start("answers", () -> {
            try (connection) {
                admit(connection);
                if (places.tryAcquire()) {
                    answerAll(service, connection);
                }
            } catch (IOException e) {
                LOG.log(Level.TRACE, "A member's connection has ended", e);
            }
        });
    }

    private void admit(Connection connection) throws IOException {
        String caller = String.valueOf(connection.socket().getInetAddress());
        try {
            connection.tune();
            credentials.admit(connection, ownId);
        } catch (Credentials.Mismatch e) {
            String complaint = "Refused a connection to the members' port from " + caller + ": " + e.getMessage();
            if (complaints.size() < MAX_COMPLAINTS && complaints.add(complaint)) {
                LOG.write("DET4007W", complaint);
            }
            throw e;
        } finally {
            unproven.remove(connection);
        }
    }

    private void answerAll(Service service, Connection connection) throws IOException {
        try {
            while (true) {
                answer(connection.awaitRequest(), service, connection);
            }
        } finally {
            places.release();
        }
    }

    private static void answer(Connection.Request request, Service service, Connection connection) throws IOException {
        byte[] answer;
        try {
            answer = service.answer(request.call, request.bytes, connection);
        } catch (IOException | RuntimeException e) {
            LOG.log(Level.DEBUG, "Refused " + request.call, e);
            connection.refuse(String.valueOf(e.getMessage()));
            return;
        }
        connection.answer(answer);
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
