package dev.detent.store.raft;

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
final class Port implements Closeable {
    private static final Logbook LOG = Logbook.of(Port.class);
    private static final int MAX_CONNECTIONS = 32;
    static final int MAX_UNPROVEN = 32;
    private static final int MAX_COMPLAINTS = 100;

    interface Service {
        byte[] answer(Call call, byte[] request, Line line) throws IOException;
    }

    private final ServerSocketChannel listener;
    private final Semaphore places = new Semaphore(MAX_CONNECTIONS);

    /** The oldest first. It makes room for a new one, so that idle strangers cannot shut the members out. */
    private final BlockingQueue<Line> unproven = new ArrayBlockingQueue<>(MAX_UNPROVEN);

    private final Set<String> complaints = ConcurrentHashMap.newKeySet();
    private final String ownId;
    private final Credentials credentials;

    Port(InetSocketAddress address, String ownId, Credentials credentials) throws IOException {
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

    void serve(Service service, Lines lines, Crew crew) {
        crew.start("port", () -> {
            while (listener.isOpen()) {
                try {
                    take(listener.accept(), service, lines, crew);
                } catch (IOException e) {
                    LOG.log(Level.DEBUG, "Cannot accept a member's connection", e);
                    crew.rest(GroupSettings.BEAT_MILLIS);
                }
            }
        });
    }

    private void take(SocketChannel channel, Service service, Lines lines, Crew crew) throws IOException {
        Line line = lines.watch(channel);
        while (!unproven.offer(line)) {
            Line oldest = unproven.poll();
            if (oldest != null) {
                oldest.close();
            }
        }
        crew.start("answers", () -> {
            try (line) {
                admit(line);
                if (places.tryAcquire()) {
                    answerAll(service, line);
                }
            } catch (IOException e) {
                LOG.log(Level.TRACE, "A member's connection has ended", e);
            }
        });
    }

    private void admit(Line line) throws IOException {
        String caller = String.valueOf(line.socket().getInetAddress());
        try {
            line.tune();
            credentials.admit(line, ownId);
        } catch (Credentials.Mismatch e) {
            String complaint = "Refused a connection to the members' port from " + caller + ": " + e.getMessage();
            if (complaints.size() < MAX_COMPLAINTS && complaints.add(complaint)) {
                LOG.write("DET4007W", complaint);
            }
            throw e;
        } finally {
            unproven.remove(line);
        }
    }

    private void answerAll(Service service, Line line) throws IOException {
        try {
            while (true) {
                answer(line.awaitRequest(), service, line);
            }
        } finally {
            places.release();
        }
    }

    private static void answer(Line.Request request, Service service, Line line) throws IOException {
        byte[] answer;
        try {
            answer = service.answer(request.call, request.bytes, line);
        } catch (IOException | RuntimeException e) {
            LOG.log(Level.DEBUG, "Refused " + request.call, e);
            line.refuse(String.valueOf(e.getMessage()));
            return;
        }
        line.answer(answer);
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
