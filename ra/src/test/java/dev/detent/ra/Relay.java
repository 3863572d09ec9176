package dev.detent.ra;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Stands between clients and an engine on loopback. It counts what clients send, and can fall silent. */
public final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicInteger open = new AtomicInteger();
    final AtomicLong bytesFromClients = new AtomicLong();
    public volatile boolean silent;

    private interface Loop {
        void run() throws IOException;
    }

    public Relay(int enginePort) throws IOException {
        spawn(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket engine = new Socket(InetAddress.getLoopbackAddress(), enginePort);
                sockets.addAll(List.of(client, engine));
                open.incrementAndGet();
                spawn(() -> {
                    try {
                        copy(client, engine, bytesFromClients);
                    } finally {
                        open.decrementAndGet();
                    }
                });
                spawn(() -> copy(engine, client, new AtomicLong()));
            }
        });
    }

    public int openConnections() {
        return open.get();
    }

    public int connectionsMade() {
        return sockets.size() / 2;
    }

    public String url() {
        return "detent://127.0.0.1:" + listener.getLocalPort();
    }

    private void copy(Socket from, Socket to, AtomicLong count) throws IOException {
        try {
            to.setTcpNoDelay(true);
            byte[] bytes = new byte[8192];
            for (int length; (length = from.getInputStream().read(bytes)) > 0; ) {
                count.addAndGet(length);
                if (!silent) {
                    to.getOutputStream().write(bytes, 0, length);
                }
            }
        } finally {
            if (!silent) {
                to.close();
            }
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
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
