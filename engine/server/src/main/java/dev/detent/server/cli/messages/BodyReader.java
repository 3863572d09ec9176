package dev.detent.server.cli.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into message bodies of a bounded size. */
final class BodyReader {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final Buffer in;
    private final int maxBytes;

    BodyReader(InputStream in, int maxBytes) {
        this.in = new Buffer(in);
        this.maxBytes = maxBytes;
    }

    /** Passes over the mark with which Windows programs start UTF-8 text. */
    void skipByteOrderMark() throws IOException {
        in.mark(BYTE_ORDER_MARK.length);
        // One byte at a time, so that a short first line does not wait for a second.
        for (byte expected : BYTE_ORDER_MARK) {
            if (in.read() != Byte.toUnsignedInt(expected)) {
                in.reset();
                return;
            }
        }
    }

    byte[] whole() throws IOException {
        byte[] body = in.readNBytes(maxBytes + 1);
        checkLength(body.length);
        return body;
    }

    /** The next line without its LF or CRLF, or null at the end. */
    byte @Nullable [] line() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != -1; next = in.read()) {
            if (next == '\n') {
                byte[] bytes = line.toByteArray();
                boolean crlf = bytes.length > 0 && bytes[bytes.length - 1] == '\r';
                return crlf ? Arrays.copyOf(bytes, bytes.length - 1) : bytes;
            }
            line.write(next);
            line.writeBytes(in.readNBytes(in.heldOfLine()));
            checkLength(line.size());
        }
        return line.size() == 0 ? null : line.toByteArray();
    }

    /** Whether the next line can be read without waiting for the stream. */
    boolean hasLineAtHand() {
        return in.holdsLineEnd();
    }

    private void checkLength(int length) throws IOException {
        if (length > maxBytes) {
            throw new IOException(
                    "The input holds a message of over " + maxBytes + " bytes, the most that this command sends");
        }
    }

    private static final class Buffer extends BufferedInputStream {
        Buffer(InputStream in) {
            super(in, 256 << 10);
        }

        /** How many bytes it holds before the next line end, or in all if it holds none. */
        int heldOfLine() {
            int end = pos;
            while (end < count && buf[end] != '\n') {
                end++;
            }
            return end - pos;
        }

        boolean holdsLineEnd() {
            return pos + heldOfLine() < count;
        }
    }
}
