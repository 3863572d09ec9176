package dev.detent.ra.inbound;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands between the adapter and its engine, and can fall silent as a broken network does. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Socket> accepted = new CopyOnWriteArrayList<>();
    private final List<Socket> onward = new CopyOnWriteArrayList<>();
    volatile boolean silent;

    private interface Step {
        void run() throws IOException;
    }

    Relay(int enginePort) throws IOException {
        run(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                accepted.add(client);
                Socket engine = new Socket(listener.getInetAddress(), enginePort);
                onward.add(engine);
                run(() -> pump(client, engine));
                run(() -> pump(engine, client));
            }
        });
    }

    String url() {
        return "detent://127.0.0.1:" + listener.getLocalPort();
    }

    long openConnections() {
        return accepted.stream().filter(socket -> !socket.isClosed()).count();
    }

    int connectionsMade() {
        return accepted.size();
    }

    private void pump(Socket from, Socket to) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            byte[] buffer = new byte[8192];
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                if (!silent) {
                    to.getOutputStream().write(buffer, 0, length);
                }
            }
        }
    }

    private static void run(Step step) {
        Thread thread = new Thread(() -> {
            try {
                step.run();
            } catch (IOException closed) {
                // That is how each step ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : onward) {
            socket.close();
        }
    }
}
