package dev.detent.jms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.jms.destination.DetentQueue;
import dev.detent.jms.message.Messages;
import dev.detent.jms.message.SendOptions;
import dev.detent.wire.Encoder;
import dev.detent.wire.Id;
import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.FrameBuffer;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.UserStamp;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.transaction.xa.XAResource;

/** Stands in for an engine, one connection at a time. It welcomes the client and grants each call, unless told not to. */
final class ScriptedPeer implements AutoCloseable {
    static final DetentQueue QUEUE = new DetentQueue("orders");
    static final String STORE = "store";
    static final long INCARNATION = 7;
    static final int MAX_MESSAGE_BYTES = 8 << 20;

    private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final Map<Class<?>, Consumer<Request>> script = new ConcurrentHashMap<>();
    private final BlockingQueue<Request> unread = new LinkedBlockingQueue<>();
    private final List<Request> all = new CopyOnWriteArrayList<>();
    private volatile Socket socket;
    private volatile long accountOpenedAt;
    private volatile long heartbeatInterval;
    private volatile long heartbeatTimeout;
    private volatile int sendWindow = 64 << 20;

    ScriptedPeer() throws IOException {
        on(Request.Hello.class, hello -> welcome(STORE, INCARNATION, null));
        on(Request.Ping.class, ping -> send(new Response.Pong()));
        Thread thread = new Thread(this::serve, "scripted-peer");
        thread.setDaemon(true);
        thread.start();
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    DetentConnectionFactory factory(String query) {
        return new DetentConnectionFactory("detent://" + address() + query);
    }

    void welcomeWith(long heartbeatInterval, long heartbeatTimeout, int sendWindow) {
        this.heartbeatInterval = heartbeatInterval;
        this.heartbeatTimeout = heartbeatTimeout;
        this.sendWindow = sendWindow;
    }

    /** Makes later welcomes those of an account that was opened after the client's had lapsed. */
    void openAnotherAccount() {
        accountOpenedAt = 900_000;
    }

    void welcome(String store, long incarnation, Response.Welcome.Past past) {
        send(new Response.Welcome(
                Frame.VERSION,
                "peer",
                store,
                incarnation,
                1,
                accountOpenedAt,
                heartbeatInterval,
                heartbeatTimeout,
                MAX_MESSAGE_BYTES,
                sendWindow,
                3,
                "",
                past));
    }

    /** Hangs up, and returns when the client is waiting for its next {@link #welcome}. What was seen is forgotten. */
    void cut() throws InterruptedException {
        ignore(Request.Hello.class);
        unread.clear();
        hangUp();
        next(Request.Hello.class);
        all.clear();
    }

    /** Goes back to the usual answer. */
    void answer(Class<? extends Request> type) {
        script.remove(type);
    }

    <T extends Request> void on(Class<T> type, Consumer<T> action) {
        script.put(type, request -> action.accept(type.cast(request)));
    }

    void ignore(Class<? extends Request> type) {
        on(type, request -> {});
    }

    /** Waits for the next request of a type, passing over the others. */
    <T extends Request> T next(Class<T> type) throws InterruptedException {
        while (true) {
            Request request = unread.poll(30, TimeUnit.SECONDS);
            assertThat(request).as("a %s after %s", type.getSimpleName(), all).isNotNull();
            if (type.isInstance(request)) {
                return type.cast(request);
            }
        }
    }

    <T extends Request> List<T> seen(Class<T> type) {
        return all.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** Sends the frames in one write. */
    void send(Response... frames) {
        Encoder out = new Encoder(256);
        for (Response frame : frames) {
            frame.write(out);
        }
        sendBytes(out.toBytes());
    }

    synchronized void sendBytes(byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A delivery to the connection's first consumer. */
    static Response.Deliver delivery(int round, long lifetime, String text) throws JMSException {
        return new Response.Deliver(1, round, 0, true, lifetime, new Parcel(1, 1, 0, encode(text)));
    }

    static byte[] encode(String text) throws JMSException {
        Messages messages = new Messages(Settings.of(Map.of(), "the test"));
        return messages.encode(
                messages.createText(text),
                QUEUE,
                QUEUE.address(),
                new Id(1, 1, 1),
                SendOptions.DEFAULTS,
                0,
                UserStamp.NONE);
    }

    void hangUp() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        if (socket != null) {
            hangUp();
        }
    }

    private void serve() {
        while (!listener.isClosed()) {
            serveOne();
        }
    }

    private void serveOne() {
        FrameBuffer<Request> frames = new FrameBuffer<>(Request::read, 2 * MAX_MESSAGE_BYTES);
        byte[] chunk = new byte[8192];
        try (Socket accepted = listener.accept()) {
            accepted.setTcpNoDelay(true);
            socket = accepted;
            for (int count; (count = accepted.getInputStream().read(chunk)) >= 0; ) {
                frames.add(ByteBuffer.wrap(chunk, 0, count));
                for (Request request; (request = frames.next()) != null; ) {
                    all.add(request);
                    unread.add(request);
                    script.getOrDefault(request.getClass(), this::grant).accept(request);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            // One side hung up, which ends this connection.
        }
    }

    private void grant(Request request) {
        if (request instanceof Request.Reclaim) {
            send(new Response.Reclaimed(request.call(), List.of()));
        } else if (request instanceof Request.Xa) {
            send(new Response.XaResult(request.call(), XAResource.XA_OK, ""));
        } else if (request.call() != Frame.NO_CALL) {
            send(new Response.Done(request.call()));
        }
    }
}
