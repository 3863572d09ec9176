package dev.detent.ra;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Stands between clients and a server on loopback. It counts what clients send, and can break their links. */
public final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicInteger made = new AtomicInteger();
    private final AtomicInteger open = new AtomicInteger();
    final AtomicLong bytesFromClients = new AtomicLong();

    /** Drops all that it is given. */
    public volatile boolean silent;

    private volatile boolean cut;
    private volatile CompletableFuture<Boolean> flowing = CompletableFuture.completedFuture(true);

    private interface Loop {
        void run() throws IOException;
    }

    public Relay(int serverPort) throws IOException {
        spawn(() -> {
            while (true) {
                Socket client = listener.accept();
                made.incrementAndGet();
                open.incrementAndGet();
                spawn(() -> serve(client, serverPort));
            }
        });
    }

    public int openConnections() {
        return open.get();
    }

    public int connectionsMade() {
        return made.get();
    }

    public int port() {
        return listener.getLocalPort();
    }

    public String address() {
        return "127.0.0.1:" + port();
    }

    public String url() {
        return "detent://" + address();
    }

    /** Resets every link, and each new one. */
    public void cut() {
        cut = true;
        sockets.forEach(this::reset);
    }

    /** Carries nothing, not even the end of a link. As with TCP, what was under way arrives once it is healed. */
    public void stall() {
        flowing = new CompletableFuture<>();
    }

    public void heal() {
        cut = false;
        flowing.complete(true);
    }

    private void serve(Socket client, int serverPort) throws IOException {
        Socket server = new Socket();
        try {
            sockets.addAll(Set.of(client, server));
            flowing.join();
            if (cut || !connect(server, serverPort)) {
                reset(client);
                reset(server);
                return;
            }
            spawn(() -> copy(server, client, new AtomicLong()));
            copy(client, server, bytesFromClients);
        } finally {
            open.decrementAndGet();
        }
    }

    private static boolean connect(Socket server, int port) {
        try {
            server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (IOException away) {
            return false;
        }
    }

    private void copy(Socket from, Socket to, AtomicLong count) throws IOException {
        try {
            to.setTcpNoDelay(true);
            byte[] bytes = new byte[8192];
            for (int length; (length = from.getInputStream().read(bytes)) > 0; ) {
                count.addAndGet(length);
                flowing.join();
                if (!silent) {
                    to.getOutputStream().write(bytes, 0, length);
                }
            }
        } finally {
            flowing.join();
            if (!silent) {
                sockets.remove(to);
                to.close();
            }
        }
    }

    private void reset(Socket socket) {
        sockets.remove(socket);
        try (socket) {
            socket.setSoLinger(true, 0);
        } catch (IOException closed) {
            // Its other end came first.
        }
    }

    private static void spawn(Loop loop) {
        Thread thread = new Thread(() -> {
            try {
                loop.run();
            } catch (IOException closed) {
                // Either side may end it.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
        flowing.complete(true);
    }
}
