package dev.detent.store.raft;

import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Semaphore;

/** Answers the other members, with a thread for each connection. */
final class Port implements Closeable {
    private static final System.Logger LOG = System.getLogger(Port.class.getName());
    private static final int MAX_CONNECTIONS = 32;

    interface Service {
        byte[] answer(Call call, byte[] request, Line line) throws IOException;
    }

    private final ServerSocketChannel listener;
    private final Semaphore places = new Semaphore(MAX_CONNECTIONS);

    Port(InetSocketAddress address) throws IOException {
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
        if (!places.tryAcquire()) {
            line.close();
            return;
        }
        crew.start("answers", () -> {
            try (line) {
                line.tune();
                while (true) {
                    answer(line.awaitRequest(), service, line);
                }
            } catch (IOException e) {
                LOG.log(Level.TRACE, "A member's connection has ended", e);
            } finally {
                places.release();
            }
        });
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
