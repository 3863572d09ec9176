package dev.detent.it.recovery;

import dev.detent.wire.Decoder;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Stands between clients and an engine on loopback, and breaks their links at a chosen frame. A frame goes by its
 * type, and an answer also by what it answers: {@code Commit}, {@code Done for Commit}, {@code Xa PREPARE}.
 */
final class FrameProxy implements AutoCloseable {
    enum Fault {
        CUT_BEFORE,
        CUT_INSIDE,
        /** Cuts before the frame, and lets no client back until {@link #up}. */
        OUTAGE,
        /** Cuts the client off but not the engine, which gets the request on {@link #releaseHeld}. */
        HOLD
    }

    /** The {@code nth} frame of a kind, counted from 1. */
    record Point(String kind, int nth) {}

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Link> links = new ArrayList<>();
    private final List<String> kinds = new ArrayList<>();
    private int enginePort;
    private boolean down;
    private Point trap;
    private Fault fault;
    private boolean sprung;

    FrameProxy(int enginePort) throws IOException {
        this.enginePort = enginePort;
        threads.execute(this::acceptAll);
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    /** Counts frames afresh, and breaks the link once, at the point if there is one. */
    synchronized void arm(Point point, Fault fault) {
        kinds.clear();
        sprung = false;
        this.trap = point;
        this.fault = fault;
    }

    void arm(String kind, Fault fault) {
        arm(new Point(kind, 1), fault);
    }

    /** Counts frames afresh, and breaks nothing. */
    void disarm() {
        arm((Point) null, null);
    }

    synchronized boolean hasSprung() {
        return sprung;
    }

    /** The frames since {@link #arm}, in both directions. */
    synchronized List<Point> trace() {
        List<Point> trace = new ArrayList<>();
        for (int i = 0; i < kinds.size(); i++) {
            trace.add(new Point(kinds.get(i), Collections.frequency(kinds.subList(0, i + 1), kinds.get(i))));
        }
        return trace;
    }

    synchronized boolean hasSeen(String kind) {
        return kinds.contains(kind);
    }

    /** Cuts all links, and hangs up on each new one. */
    synchronized void down() {
        down = true;
        links.forEach(Link::cut);
    }

    synchronized void up() {
        down = false;
    }

    synchronized void pointAt(int port) {
        enginePort = port;
    }

    /** The present links stay open at both ends, and carry nothing more. */
    synchronized void blackHole() {
        links.forEach(link -> link.silent = true);
    }

    /** Hands the engine the held request, and waits until the engine has ended that connection. */
    void releaseHeld() {
        Link link;
        synchronized (this) {
            link = links.stream().filter(each -> each.held != null).findFirst().orElseThrow();
        }
        link.release();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        down();
        threads.shutdownNow();
    }

    private void acceptAll() {
        while (!listener.isClosed()) {
            try {
                admit(listener.accept());
            } catch (IOException e) {
                // The proxy has closed, or the engine is away and the client was hung up on.
            }
        }
    }

    private synchronized void admit(Socket client) throws IOException {
        if (down) {
            client.close();
            return;
        }
        Link link = new Link(client);
        links.add(link);
        link.open(enginePort);
    }

    private synchronized Fault faultAt(String kind) {
        kinds.add(kind);
        if (sprung || !new Point(kind, Collections.frequency(kinds, kind)).equals(trap)) {
            return null;
        }
        sprung = true;
        down |= fault == Fault.OUTAGE;
        return fault;
    }

    private final class Link {
        private final Socket client;
        private final Socket engine = new Socket();
        private final Map<Long, String> calls = new ConcurrentHashMap<>();
        private final CompletableFuture<Void> engineEnded = new CompletableFuture<>();
        private volatile boolean silent;
        private volatile byte[] held;

        Link(Socket client) {
            this.client = client;
        }

        void open(int port) throws IOException {
            try {
                engine.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
                engine.setTcpNoDelay(true);
                client.setTcpNoDelay(true);
            } catch (IOException e) {
                cut();
                throw e;
            }
            threads.execute(() -> pump(client, engine));
            threads.execute(() -> {
                pump(engine, client);
                engineEnded.complete(null);
            });
        }

        void cut() {
            try (client;
                    engine) {
                silent = true;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        void release() {
            try {
                engine.getOutputStream().write(held);
                engine.shutdownOutput();
            } catch (IOException e) {
                // The engine has already fenced this connection.
            }
            engineEnded.join();
        }

        private void pump(Socket from, Socket to) {
            try {
                DataInputStream in = new DataInputStream(new BufferedInputStream(from.getInputStream()));
                while (true) {
                    int length = in.readInt();
                    byte[] frame = ByteBuffer.allocate(Integer.BYTES + length)
                            .putInt(length)
                            .array();
                    in.readFully(frame, Integer.BYTES, length);
                    if (!silent) {
                        Decoder fields = new Decoder(frame, Integer.BYTES, length);
                        String kind = from == client ? kindOf(Request.read(fields)) : kindOf(Response.read(fields));
                        forward(frame, faultAt(kind), to.getOutputStream());
                    }
                }
            } catch (IOException e) {
                if (!silent) {
                    cut();
                }
            }
        }

        private void forward(byte[] frame, Fault fault, OutputStream out) throws IOException {
            if (fault == null) {
                out.write(frame);
            } else if (fault == Fault.HOLD) {
                silent = true;
                held = frame;
                client.close();
            } else {
                out.write(frame, 0, fault == Fault.CUT_INSIDE ? frame.length / 2 : 0);
                cut();
            }
        }

        private String kindOf(Request request) {
            String kind = request instanceof Request.Xa xa
                    ? "Xa " + xa.step()
                    : request.getClass().getSimpleName();
            if (request.call() != Frame.NO_CALL) {
                calls.put(request.call(), kind);
            }
            return kind;
        }

        private String kindOf(Response response) {
            String call = calls.get(response.call());
            return response.getClass().getSimpleName() + (call == null ? "" : " for " + call);
        }
    }
}
