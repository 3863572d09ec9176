package dev.detent.store.raft.replica;

import dev.detent.store.Checksums;
import dev.detent.store.Disk;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.Formats;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What a member's own files are made of: a length, its complement, a checksum, then that many bytes. A segment may end in
 * an unfinished frame, and the complement tells that from a length that has been damaged.
 */
public final class Frames {
    public static final int HEADER_BYTES = 3 * Integer.BYTES;

    private static final int VERSION = 1;
    private static final int STEP_BYTES = 1 << 20;
    private static final String SCRATCH = ".tmp";

    interface Sink {
        /** The body is valid only during the call. */
        void frame(long bodyOffset, ByteBuffer body);
    }

    /** A file's bytes are not what was written. */
    public static final class Damage extends IOException {
        private static final long serialVersionUID = 1;

        private Damage(String message) {
            super(message);
        }
    }

    private Frames() {}

    public static ByteBuffer headerOf(ByteBuffer body) {
        return ByteBuffer.allocate(HEADER_BYTES)
                .putInt(body.remaining())
                .putInt(~body.remaining())
                .putInt(Checksums.of(body))
                .flip();
    }

    /** Passes on the frames that lie whole in a range of a file, and returns where the last of them ends. */
    static long walk(Disk disk, String name, long from, long to, Sink sink) throws IOException {
        if (to - from < HEADER_BYTES) {
            return from;
        }
        try (Disk.Handle file = disk.open(name)) {
            ByteBuffer window = ByteBuffer.allocate(0);
            long at = from;
            while (to - at >= HEADER_BYTES) {
                window = holding(HEADER_BYTES, window, file, at, to);
                int length = window.getInt(window.position());
                if (length < 0 || window.getInt(window.position() + Integer.BYTES) != ~length) {
                    throw damage(disk, name, "has a wrong length at offset " + at);
                }
                if (length > to - at - HEADER_BYTES) {
                    break;
                }
                window = holding(HEADER_BYTES + length, window, file, at, to);
                ByteBuffer body = window.slice(window.position() + HEADER_BYTES, length);
                if (window.getInt(window.position() + 2 * Integer.BYTES) != Checksums.of(body)) {
                    throw damage(disk, name, "fails a checksum at offset " + at);
                }
                sink.frame(at + HEADER_BYTES, body);
                window.position(window.position() + HEADER_BYTES + length);
                at += HEADER_BYTES + length;
            }
            return at;
        }
    }

    private static ByteBuffer holding(int bytes, ByteBuffer window, Disk.Handle file, long at, long to)
            throws IOException {
        if (window.remaining() >= bytes) {
            return window;
        }
        int size = (int) Math.min(Math.max(bytes, STEP_BYTES), to - at);
        ByteBuffer refilled = window.capacity() < size ? ByteBuffer.allocate(size) : window;
        file.read(at, refilled.clear().limit(size));
        return refilled.flip();
    }

    /** Replaces a file of one frame, durably and in one step. */
    static void save(Disk disk, String name, Consumer<Encoder> content) throws IOException {
        Encoder body = new Encoder(256).number(VERSION);
        content.accept(body);
        disk.delete(name + SCRATCH);
        try (Disk.Handle file = disk.create(name + SCRATCH)) {
            file.write(0, headerOf(body.view()));
            file.write(HEADER_BYTES, body.view());
            file.sync();
        }
        disk.rename(name + SCRATCH, name);
        disk.sync();
    }

    static <T> T load(Disk disk, String name, Function<Decoder, T> reader) throws IOException {
        long size = sizeOf(disk, name);
        Encoder body = new Encoder(256);
        Sink copy = (offset, bytes) -> body.raw(bytes.array(), bytes.arrayOffset(), bytes.remaining());
        if (walk(disk, name, 0, size, copy) != size || body.size() == 0) {
            throw damage(disk, name, "has been cut short");
        }
        Decoder in = new Decoder(body.view());
        Formats.requireKnown(disk.pathOf(name), in.number(), VERSION);
        return reader.apply(in);
    }

    static long sizeOf(Disk disk, String name) throws IOException {
        try (Disk.Handle file = disk.open(name)) {
            return file.size();
        } catch (NoSuchFileException e) {
            throw damage(disk, name, "is missing");
        }
    }

    public static IOException damage(Disk disk, String name, String problem) {
        return new Damage("This member's copy of the store is damaged: " + disk.pathOf(name) + " " + problem
                + ". If a majority of the group is whole, empty this member's data folder and start it again.");
    }
}
