package dev.detent.runtime;

import dev.detent.wire.Daemons;
import dev.detent.wire.link.ConnectionName;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A sender's TCP connection, on a thread for each direction. It needs only the JDK, so an embedded engine has it too. Its
 * waits have no deadlines of their own: the engine closes it when one of its own has passed.
 */
final class LinkSocket implements ByteSink {
    private static final int READ_BYTES = 64 * 1024;

    private final Socket socket = new Socket(Proxy.NO_PROXY);
    private final ConnectionName address;
    private final Executor loop;
    private final LinkDialer.Listener listener;
    private final Thread reader = Daemons.named("detent-link-reader").newThread(this::read);
    private final Thread writer = Daemons.named("detent-link-writer").newThread(this::write);
    private final BlockingQueue<byte[]> unsent = new LinkedBlockingQueue<>();
    private final AtomicLong unsentBytes = new AtomicLong();
    private final AtomicBoolean owesDrained = new AtomicBoolean();

    private LinkSocket(ConnectionName address, Executor loop, LinkDialer.Listener listener) {
        this.address = address;
        this.loop = loop;
        this.listener = listener;
    }

    static LinkDialer dialer(Executor loop) {
        return (address, listener) -> {
            LinkSocket socket = new LinkSocket(address, loop, listener);
            socket.reader.start();
            return socket;
        };
    }

    @Override
    public void send(ByteBuffer bytes) {
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(copy);
        if (unsentBytes.addAndGet(copy.length) > HIGH_WATER_BYTES) {
            owesDrained.set(true);
        }
        unsent.add(copy);
    }

    @Override
    public long unsentBytes() {
        return unsentBytes.get();
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            // Nothing more is wanted of it.
        }
        reader.interrupt();
    }

    /** It reads no more until the loop has taken what it read. */
    private void read() {
        String cause = "It closed the connection";
        try (socket) {
            socket.setTcpNoDelay(true);
            socket.connect(new InetSocketAddress(address.host(), address.port()));
            writer.start();
            InputStream in = socket.getInputStream();
            byte[] buffer = new byte[READ_BYTES];
            Semaphore taken = new Semaphore(0);
            for (int length; (length = in.read(buffer)) >= 0; taken.acquire()) {
                ByteBuffer bytes = ByteBuffer.wrap(buffer, 0, length);
                loop.execute(() -> {
                    listener.received(bytes);
                    taken.release();
                });
            }
        } catch (IOException e) {
            cause = e instanceof UnknownHostException ? "The host is unknown" : String.valueOf(e.getMessage());
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
        writer.interrupt();
        String reason = cause;
        loop.execute(() -> listener.closed(reason));
    }

    private void write() {
        try {
            OutputStream out = socket.getOutputStream();
            while (true) {
                byte[] bytes = unsent.take();
                out.write(bytes);
                if (unsentBytes.addAndGet(-bytes.length) <= HIGH_WATER_BYTES && owesDrained.getAndSet(false)) {
                    loop.execute(listener::drained);
                }
            }
        } catch (IOException broken) {
            // The reader finds that too, after any last words of the other end.
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }
}
