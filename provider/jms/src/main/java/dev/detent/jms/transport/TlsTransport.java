package dev.detent.jms.transport;

import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_TASK;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NEED_WRAP;
import static javax.net.ssl.SSLEngineResult.HandshakeStatus.NOT_HANDSHAKING;

import dev.detent.wire.Transport;
import dev.detent.wire.tls.Keys;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;

/**
 * TLS on another transport, with no thread of its own: a reader decrypts what it reads, and a writer encrypts a whole
 * flush into as few records as hold it, and writes those at once. Neither waits for the other's socket.
 */
final class TlsTransport implements Transport {
    /** The least room that a reader must offer: one record's. */
    static final int READ_BYTES = 32 * 1024;

    // The buffers grow to these numbers of records, if the traffic is so heavy.
    private static final int RECORDS_PER_READ = 4;
    private static final int RECORDS_PER_WRITE = 16;

    private static final int MAX_OWED_BYTES = 1 << 20;

    /** A record's header ends with the length of its body. */
    private static final int HEADER_BYTES = 5;

    private final Transport socket;
    private final Keys keys;
    private final SSLEngine engine;
    private final int recordBytes;
    /** Records of TLS itself, which leave ahead of the next write. Its lock keeps all records in their order. */
    private final ByteArrayOutputStream owed = new ByteArrayOutputStream(0);

    /** The reader's. It is kept ready to be filled. */
    private ByteBuffer received;

    private boolean ended;
    /** The writer's. */
    private ByteBuffer sealed;

    TlsTransport(Transport socket, Keys keys, EngineUrl.Host host) {
        this.socket = socket;
        this.keys = keys;
        engine = keys.clientEngine(host.name(), host.port());
        recordBytes = engine.getSession().getPacketBufferSize();
        received = ByteBuffer.allocate(recordBytes);
        sealed = ByteBuffer.allocate(recordBytes);
    }

    /** An interrupt does not end it, and stays set. On failure the transport is closed. */
    void shakeHands(long deadline) throws IOException {
        ByteBuffer scratch = ByteBuffer.allocate(READ_BYTES);
        boolean interrupted = false;
        try {
            engine.beginHandshake();
            for (boolean done = false; !done; ) {
                advance();
                done = engine.getHandshakeStatus() == NOT_HANDSHAKING;
                if (done || received.position() == 0 || !openRecord(scratch)) {
                    writeOwed(deadline - System.nanoTime());
                    interrupted |= Thread.interrupted();
                    if (!done) {
                        awaitHandshakeBytes(deadline);
                    }
                }
            }
        } catch (SSLException e) {
            sayWhyAndClose();
            throw keys.explain(e);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public boolean awaitBytes(long timeoutNanos) throws IOException {
        return ended || holdsWholeRecord() || socket.awaitBytes(timeoutNanos);
    }

    /** It returns 0 when only a part of a record has come. */
    @Override
    public int read(ByteBuffer into) throws IOException {
        int start = into.position();
        try {
            openRecords(into);
            if (into.position() == start && !ended) {
                fill();
                openRecords(into);
            }
        } catch (SSLException e) {
            throw keys.explain(e);
        }
        return into.position() == start && ended ? -1 : into.position() - start;
    }

    @Override
    public void write(ByteBuffer from, long timeoutNanos) throws IOException {
        while (from.hasRemaining()) {
            if (seal(from)) {
                socket.write(sealed, timeoutNanos);
            } else {
                writeOwed(timeoutNanos);
            }
        }
    }

    @Override
    public void wakeReader() {
        socket.wakeReader();
    }

    /** It sends no close_notify, which might wait for room. Frames have lengths, so the engine can tell a cut. */
    @Override
    public void close() {
        socket.close();
    }

    private void awaitHandshakeBytes(long deadline) throws IOException {
        long left = deadline - System.nanoTime();
        if (ended) {
            throw new EOFException("the engine closed the connection during the TLS handshake");
        }
        if (left <= 0) {
            throw new SocketTimeoutException("the TLS handshake did not end within connect.timeout");
        }
        if (socket.awaitBytes(left)) {
            fill();
        }
    }

    private boolean holdsWholeRecord() {
        int body = received.position() - HEADER_BYTES;
        return body >= 0 && body >= received.getChar(HEADER_BYTES - Character.BYTES);
    }

    private void fill() throws IOException {
        ended = socket.read(received) < 0;
        if (!received.hasRemaining() && received.capacity() == recordBytes) {
            received = ByteBuffer.allocate(RECORDS_PER_READ * recordBytes).put(received.flip());
        }
    }

    private void openRecords(ByteBuffer into) throws SSLException {
        if (received.position() > 0) {
            received.flip();
            while (received.hasRemaining() && unwrap(into)) {
                advance();
            }
            received.compact();
        }
    }

    private boolean openRecord(ByteBuffer into) throws SSLException {
        received.flip();
        boolean opened = unwrap(into);
        received.compact();
        return opened;
    }

    private boolean unwrap(ByteBuffer into) throws SSLException {
        SSLEngineResult.Status status = engine.unwrap(received, into).getStatus();
        ended |= status == SSLEngineResult.Status.CLOSED;
        return status == SSLEngineResult.Status.OK;
    }

    /** Does what TLS needs before it can read on, such as answering a change of keys. */
    private void advance() throws SSLException {
        while (true) {
            SSLEngineResult.HandshakeStatus status = engine.getHandshakeStatus();
            if (status == NEED_TASK) {
                engine.getDelegatedTask().run();
            } else if (status != NEED_WRAP || !owe()) {
                return;
            }
        }
    }

    /** Returns whether there may be more. */
    private boolean owe() throws SSLException {
        ByteBuffer record = ByteBuffer.allocate(recordBytes);
        synchronized (owed) {
            if (owed.size() > MAX_OWED_BYTES) {
                throw new SSLException("the engine asks for new keys without end");
            }
            SSLEngineResult result = engine.wrap(ByteBuffer.allocate(0), record);
            owed.write(record.array(), 0, record.position());
            return result.getStatus() == SSLEngineResult.Status.OK;
        }
    }

    private void writeOwed(long timeoutNanos) throws IOException {
        byte[] records;
        synchronized (owed) {
            records = owed.toByteArray();
            owed.reset();
        }
        socket.write(ByteBuffer.wrap(records), timeoutNanos);
    }

    /** Encrypts as much as one write should hold, or returns false if other records must go first. */
    private boolean seal(ByteBuffer from) throws SSLException {
        if (from.remaining() > sealed.capacity() - recordBytes / 2
                && sealed.capacity() < RECORDS_PER_WRITE * recordBytes) {
            sealed = ByteBuffer.allocate(2 * sealed.capacity());
        }
        sealed.clear();
        synchronized (owed) {
            if (owed.size() > 0) {
                return false;
            }
            do {
                if (engine.wrap(from, sealed).bytesProduced() == 0) {
                    throw new SSLException("the engine has ended the TLS session");
                }
            } while (from.hasRemaining() && sealed.remaining() >= recordBytes);
        }
        sealed.flip();
        return true;
    }

    /** Sends the alert, for the engine's log. */
    private void sayWhyAndClose() {
        try (socket) {
            advance();
            writeOwed(0);
        } catch (IOException e) {
            System.getLogger(TlsTransport.class.getName()).log(System.Logger.Level.DEBUG, "Could not send an alert", e);
        }
    }
}
