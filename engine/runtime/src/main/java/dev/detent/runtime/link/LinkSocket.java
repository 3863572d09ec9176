package dev.detent.runtime.link;

import dev.detent.runtime.ByteSink;
import dev.detent.wire.Daemons;
import dev.detent.wire.Refusal;
import dev.detent.wire.link.ChannelTls;
import dev.detent.wire.link.ConnectionName;
import dev.detent.wire.settings.Securing;
import dev.detent.wire.settings.Settings;
import dev.detent.wire.tls.Encryption;
import dev.detent.wire.tls.Tls;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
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
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * A sender's TCP connection, on a thread for each direction. It needs only the JDK, so an embedded engine has it too. Its
 * waits have no deadlines of their own: the engine closes it when one of its own has passed.
 */
public final class LinkSocket implements ByteSink {
    private static final int READ_BYTES = 64 * 1024;

    private final Socket socket = new Socket(Proxy.NO_PROXY);
    private final ConnectionName address;
    private final @Nullable ChannelTls demands;
    private final Tls tls;
    private final boolean waivesTls;
    private final Executor loop;
    private final LinkDialer.Listener listener;
    private final Thread reader = Daemons.named("detent-link-reader").newThread(this::read);
    private final Thread writer = Daemons.named("detent-link-writer").newThread(this::write);
    private final BlockingQueue<byte[]> unsent = new LinkedBlockingQueue<>();
    private final AtomicLong unsentBytes = new AtomicLong();
    private final AtomicBoolean owesDrained = new AtomicBoolean();

    /** The socket, or TLS on it. It is set before the writer starts. */
    private Socket stream = socket;

    private LinkSocket(
            ConnectionName address,
            @Nullable ChannelTls demands,
            Tls tls,
            boolean waivesTls,
            Executor loop,
            LinkDialer.Listener listener) {
        this.demands = demands;
        this.tls = tls;
        this.waivesTls = waivesTls;
        this.address = address;
        this.loop = loop;
        this.listener = listener;
    }

    public static LinkDialer dialer(Executor loop, Tls tls, Settings settings) {
        boolean waivesTls = Securing.isWaived(settings);
        return (address, demands, listener) -> {
            LinkSocket socket = new LinkSocket(address, demands, tls, waivesTls, loop, listener);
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
            socket.connect(new InetSocketAddress(permitted(InetAddress.getByName(address.host())), address.port()));
            if (demands != null) {
                stream = encrypt(demands);
            }
            writer.start();
            InputStream in = stream.getInputStream();
            byte[] buffer = new byte[READ_BYTES];
            Semaphore taken = new Semaphore(0);
            for (int length; (length = in.read(buffer)) >= 0; taken.acquire()) {
                ByteBuffer bytes = ByteBuffer.wrap(buffer, 0, length);
                loop.execute(() -> {
                    listener.received(bytes);
                    taken.release();
                });
            }
        } catch (SSLException e) {
            cause = String.valueOf(tls.loaded().orElseThrow().explain(e).getMessage());
        } catch (IOException | IllegalArgumentException | Refusal e) {
            cause = e instanceof UnknownHostException ? "The host is unknown" : String.valueOf(e.getMessage());
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
        writer.interrupt();
        String reason = cause;
        loop.execute(() -> listener.closed(reason));
    }

    /** A sender greets with its password before it can learn that the receiver speaks only TLS. */
    private InetAddress permitted(InetAddress host) {
        if (demands == null && !waivesTls && !host.isLoopbackAddress()) {
            throw new Refusal(
                    Refusal.Code.NOT_AUTHORISED,
                    "A link beyond loopback needs TLS: give the sender SSLCIPH, or start its engine with security=off");
        }
        return host;
    }

    private SSLSocket encrypt(ChannelTls terms) throws IOException {
        SSLSocket encrypted = tls.refresh().clientSocket(socket, address.host(), address.port());
        terms.cipher().restrict(encrypted);
        encrypted.startHandshake();
        terms.check(Encryption.of(encrypted.getSession()));
        return encrypted;
    }

    private void write() {
        try {
            OutputStream out = stream.getOutputStream();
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
