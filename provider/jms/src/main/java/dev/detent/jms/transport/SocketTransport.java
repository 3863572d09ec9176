package dev.detent.jms.transport;

import dev.detent.jms.error.Failures;
import dev.detent.wire.Daemons;
import dev.detent.wire.Transport;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A TCP connection. The channel never blocks, because an interrupt would close one that does. */
final class SocketTransport implements Transport {
    /** The JDK copies all it is offered into the thread's direct buffer, however little the socket then takes. */
    private static final int WRITE_BYTES = 256 * 1024;

    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1?\\d?\\d)";
    private static final Pattern IP_ADDRESS = Pattern.compile("(" + OCTET + "\\.){3}" + OCTET + "|.*:.*");

    private final CompletableFuture<InetSocketAddress> lookedUp = new CompletableFuture<>();
    private final SocketChannel channel;
    private final Selector readable;
    private @Nullable Selector writable;
    private boolean moreToRead;

    SocketTransport() throws IOException {
        channel = SocketChannel.open();
        try {
            readable = Selector.open();
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** On failure it is closed. Closing it from another thread ends the wait. */
    void connect(EngineUrl.Host host, long timeoutNanos) throws IOException {
        connect(host.name(), name -> new InetSocketAddress(name, host.port()), timeoutNanos);
    }

    void connect(String host, Function<String, InetSocketAddress> resolver, long timeoutNanos) throws IOException {
        long deadline = System.nanoTime() + timeoutNanos;
        try {
            if (IP_ADDRESS.matcher(host).matches()) {
                lookedUp.complete(resolver.apply(host));
            } else {
                lookedUp.completeAsync(() -> resolver.apply(host), SocketTransport::startLookUp);
            }
            connect(awaitAddress(deadline), deadline - System.nanoTime());
        } catch (IOException | RuntimeException e) {
            close();
            throw e instanceof IOException known ? known : new IOException(Failures.describe(e), e);
        }
    }

    /** Not by orTimeout, whose everlasting thread would keep the class loaders of its first caller. */
    private InetSocketAddress awaitAddress(long deadline) throws IOException {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return lookedUp.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } catch (CancellationException e) {
            throw new IOException("the socket is closed", e);
        } catch (TimeoutException e) {
            throw new SocketTimeoutException("the host's name was not resolved within connect.timeout");
        } catch (ExecutionException e) {
            throw new IOException(Failures.describe(e), e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The JDK's look-up can be neither bounded nor interrupted, so it gets a thread that can be left behind. */
    private static void startLookUp(Runnable lookUp) {
        Daemons.named("detent-look-up").newThread(lookUp).start();
    }

    private void connect(InetSocketAddress address, long timeoutNanos) throws IOException {
        if (address.isUnresolved()) {
            throw new UnknownHostException("the host is unknown");
        }
        channel.configureBlocking(false);
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        SelectionKey key = channel.register(readable, SelectionKey.OP_CONNECT);
        channel.connect(address);
        while (!channel.finishConnect()) {
            awaitReady(readable, timeoutNanos, "no answer within connect.timeout");
        }
        key.interestOps(SelectionKey.OP_READ);
    }

    @Override
    public boolean awaitBytes(long timeoutNanos) throws IOException {
        // Unless the last read was cut short, trying the socket first would nearly always waste a system call.
        return moreToRead || select(readable, timeoutNanos);
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        int count = channel.read(into);
        moreToRead = !into.hasRemaining();
        return count;
    }

    @Override
    public void write(ByteBuffer from, long timeoutNanos) throws IOException {
        int end = from.limit();
        while (from.position() < end) {
            from.limit(from.position() + Math.min(end - from.position(), WRITE_BYTES));
            channel.write(from);
            if (from.hasRemaining()) {
                awaitReady(writable(), timeoutNanos, "the engine took no bytes within call.timeout");
            }
        }
    }

    @Override
    public void wakeReader() {
        readable.wakeup();
    }

    @Override
    public synchronized void close() {
        lookedUp.cancel(false);
        // Selectors go first: a channel that is still registered keeps its socket open.
        close(readable);
        if (writable != null) {
            close(writable);
        }
        close(channel);
    }

    private synchronized Selector writable() throws IOException {
        if (!channel.isOpen()) {
            throw new ClosedChannelException();
        }
        if (writable == null) {
            writable = Selector.open();
            channel.register(writable, SelectionKey.OP_WRITE);
        }
        return writable;
    }

    private static void awaitReady(Selector selector, long timeoutNanos, String complaint) throws IOException {
        long deadline = System.nanoTime() + timeoutNanos;
        boolean interrupted = false;
        try {
            for (long left = timeoutNanos; left > 0; left = deadline - System.nanoTime()) {
                interrupted |= Thread.interrupted();
                if (select(selector, left)) {
                    return;
                }
            }
            throw new SocketTimeoutException(complaint);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static boolean select(Selector selector, long timeoutNanos) throws IOException {
        try {
            return selector.select(key -> {}, TimeUnit.NANOSECONDS.toMillis(Math.max(0, timeoutNanos - 1)) + 1) > 0;
        } catch (ClosedSelectorException | CancelledKeyException e) {
            throw new IOException("the socket is closed", e);
        }
    }

    private static void close(Closeable resource) {
        try {
            resource.close();
        } catch (IOException e) {
            System.getLogger(SocketTransport.class.getName()).log(Level.DEBUG, "Could not close a socket", e);
        }
    }
}
