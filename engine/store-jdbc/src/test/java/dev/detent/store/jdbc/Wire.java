package dev.detent.store.jdbc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.detent.wire.Daemons;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** A relay to PostgreSQL on loopback, which counts bytes and can freeze in the midst of a statement. */
final class Wire implements AutoCloseable {
    /** The message that ends a statement, and commits it. */
    private static final int SYNC_BYTES = 5;

    final AtomicLong bytesToClients = new AtomicLong();

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private volatile CompletableFuture<Void> flowing = CompletableFuture.completedFuture(null);
    private volatile String marker;

    private interface Job {
        void run() throws IOException;
    }

    Wire(int serverPort) throws IOException {
        start(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(listener.getInetAddress(), serverPort);
                start(() -> pump(client, server, new AtomicLong()));
                start(() -> pump(server, client, bytesToClients));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** All traffic stops just before the last message of the statement that has these bytes. */
    void freezeBeforeSyncOf(byte[] bytes) {
        marker = new String(bytes, ISO_8859_1);
    }

    void thaw() {
        flowing.complete(null);
    }

    private void pump(Socket from, Socket to, AtomicLong count) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 16];
            for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
                count.addAndGet(length);
                int early = 0;
                String wanted = marker;
                if (wanted != null && new String(buffer, 0, length, ISO_8859_1).contains(wanted)) {
                    marker = null;
                    flowing = new CompletableFuture<>();
                    early = length - SYNC_BYTES;
                    to.getOutputStream().write(buffer, 0, early);
                }
                flowing.join();
                to.getOutputStream().write(buffer, early, length - early);
            }
        }
    }

    private static void start(Job job) {
        Daemons.named("wire")
                .newThread(() -> {
                    try {
                        job.run();
                    } catch (IOException closed) {
                        // Either end may close at any time.
                    }
                })
                .start();
    }

    @Override
    public void close() throws IOException {
        thaw();
        listener.close();
    }
}
