package dev.detent.store.raft.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.store.raft.config.Peer;
import dev.detent.wire.tls.Keys;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * A connection between two members, which carries one call at a time. A frame is a version, a kind, a length and that
 * many bytes. Its I/O ends at an interrupt, which is how Ratis stops its threads.
 */
public final class Connection implements AutoCloseable {
    public static final int MAX_BYTES = 8 << 20;

    /** Version 1, marked. Members keep to it until their store's format level is raised. */
    private static final byte VERSION = (byte) 0xD1;

    private static final int HEADER_BYTES = 2 + Integer.BYTES;
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int STEP_BYTES = 256 << 10;
    /** Until the other end has proved itself. */
    private static final int MAX_GREETING_BYTES = 256;

    private static final int TLS_ALERT = 21;
    private static final byte[] NOTHING = {};
    private static final List<Call> CALLS = List.of(Call.values());

    // The kinds of answer. After WORKING the caller waits on.
    private static final int DONE = 0;
    private static final int REFUSED = 1;
    private static final int WORKING = 2;

    /** What the other side has asked for. */
    static final class Request {
        final Call call;
        final byte[] bytes;

        private Request(Call call, byte[] bytes) {
            this.call = call;
            this.bytes = bytes;
        }
    }

    private final SocketChannel channel;
    private final long patienceNanos;
    private DataInputStream in;
    private @Nullable OutputStream encrypted;
    private volatile long lastProgress = System.nanoTime();
    private volatile boolean overdue;

    Connection(SocketChannel channel, Duration patience) {
        this.channel = channel;
        this.patienceNanos = patience.toNanos();
        in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel), BUFFER_BYTES));
    }

    Socket socket() {
        return channel.socket();
    }

    /** Shakes hands, and sends all that follows through TLS. */
    void encrypt(SSLSocket tls) throws IOException {
        tls.startHandshake();
        in = new DataInputStream(new BufferedInputStream(tls.getInputStream(), BUFFER_BYTES));
        encrypted = new BufferedOutputStream(tls.getOutputStream(), BUFFER_BYTES);
    }

    /** Reads one of the small frames with which two ends meet. */
    byte[] hear() throws IOException {
        int kind = readKind();
        byte[] bytes = readBytes(MAX_GREETING_BYTES);
        if (kind == REFUSED) {
            throw new Credentials.Mismatch(new String(bytes, UTF_8));
        }
        return bytes;
    }

    void connect(String address) throws IOException {
        channel.connect(Peer.resolve(address));
        tune();
    }

    void tune() throws IOException {
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    }

    public byte[] call(Call call, byte[] request) throws IOException {
        return call(call, request, () -> {});
    }

    /** Runs {@code working} whenever the other side says that it is still at work. */
    public byte[] call(Call call, byte[] request, Runnable working) throws IOException {
        try {
            send(CALLS.indexOf(call), request);
            while (true) {
                int kind = readKind();
                byte[] bytes = readBytes(MAX_BYTES);
                if (kind == DONE) {
                    return bytes;
                } else if (kind == REFUSED) {
                    throw new IOException(new String(bytes, UTF_8));
                }
                working.run();
            }
        } catch (IOException e) {
            throw explain(e);
        }
    }

    /** Says so, if it is this end that gave up. */
    IOException explain(IOException failure) {
        return overdue ? new SocketTimeoutException("no answer in " + patienceNanos / 1_000_000 + " ms") : failure;
    }

    Request awaitRequest() throws IOException {
        int kind = readKind();
        if (kind >= CALLS.size()) {
            throw new IOException("No call has the number " + kind);
        }
        return new Request(CALLS.get(kind), readBytes(MAX_BYTES));
    }

    void answer(byte[] bytes) throws IOException {
        send(DONE, bytes);
    }

    void refuse(String reason) throws IOException {
        send(REFUSED, reason.getBytes(UTF_8));
    }

    public void sayWorking() throws IOException {
        send(WORKING, NOTHING);
    }

    private void send(int kind, byte[] bytes) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES)
                .put(VERSION)
                .put((byte) kind)
                .putInt(bytes.length)
                .flip();
        for (int sent = 0; header.hasRemaining() || sent < bytes.length; ) {
            lastProgress = System.nanoTime();
            // In steps, so that a slow link is not taken for a dead one.
            ByteBuffer part = ByteBuffer.wrap(bytes, sent, Math.min(bytes.length - sent, STEP_BYTES));
            write(header, part);
            sent = part.position();
        }
    }

    private void write(ByteBuffer... parts) throws IOException {
        if (encrypted == null) {
            channel.write(parts);
            return;
        }
        for (ByteBuffer part : parts) {
            encrypted.write(part.array(), part.arrayOffset() + part.position(), part.remaining());
            part.position(part.limit());
        }
        encrypted.flush();
    }

    private int readKind() throws IOException {
        int version = in.read();
        if (version < 0) {
            throw new EOFException("the connection was closed");
        }
        if (version == Keys.HANDSHAKE_RECORD || version == TLS_ALERT) {
            throw new Credentials.Mismatch("only one of the two ends has tls.certificate");
        }
        if ((byte) version != VERSION) {
            throw new IOException("it does not speak this version of the protocol between members");
        }
        return in.readUnsignedByte();
    }

    private byte[] readBytes(int most) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > most) {
            throw new IOException("A frame has at most " + most + " bytes, not " + length);
        }
        byte[] bytes = new byte[length];
        int read = 0;
        do {
            int step = Math.min(length - read, STEP_BYTES);
            in.readFully(bytes, read, step);
            read += step;
            lastProgress = System.nanoTime();
        } while (read < length);
        return bytes;
    }

    /** Returns whether it is closed. */
    boolean closeIfOverdue() {
        if (System.nanoTime() - lastProgress > patienceNanos) {
            overdue = true;
            close();
        }
        return !channel.isOpen();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            System.getLogger(Connection.class.getName()).log(System.Logger.Level.DEBUG, "Cannot close a socket", e);
        }
    }
}
