package dev.detent.store.file;

import dev.detent.store.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Reads a file in large steps during recovery. What it returns is valid until the next read. */
final class FileWindow implements Closeable {
    private static final int FIRST_STEP_BYTES = 512;
    private static final int STEP_BYTES = 1 << 20;

    private final String path;
    private final Disk.Handle file;
    private final long size;
    private ByteBuffer window = ByteBuffer.allocate(0);
    private long start;

    FileWindow(Disk disk, String name) throws IOException {
        path = disk.pathOf(name);
        file = disk.open(name);
        size = file.size();
    }

    String path() {
        return path;
    }

    long size() {
        return size;
    }

    boolean holds(long offset, int length) {
        return offset >= 0 && length >= 0 && offset <= size - length;
    }

    ByteBuffer require(long offset, int length) throws IOException {
        int index = load(offset, length);
        return window.slice(index, length);
    }

    long longAt(long offset) throws IOException {
        int index = load(offset, Long.BYTES);
        return window.getLong(index);
    }

    private int load(long offset, int length) throws IOException {
        if (!holds(offset, length)) {
            throw damage(Math.min(offset, size), "the file is too short for what it should hold");
        }
        if (offset < start || offset + length > start + window.limit()) {
            // Most files are opened only for their header.
            int step = offset == 0 ? FIRST_STEP_BYTES : STEP_BYTES;
            int wanted = (int) Math.min(Math.max(length, step), size - offset);
            if (window.capacity() < wanted) {
                window = ByteBuffer.allocate(wanted);
            }
            start = offset;
            file.read(offset, window.clear().limit(wanted));
        }
        return (int) (offset - start);
    }

    /** Passes a range to the sink in pieces, each with its offset in this file. */
    void copy(long from, long to, Sink sink) throws IOException {
        for (long offset = from; offset < to; offset += STEP_BYTES) {
            sink.write(offset, require(offset, (int) Math.min(STEP_BYTES, to - offset)));
        }
    }

    /** Writes a range again and syncs it. After a failed sync, a cache can call bytes clean that the disk lacks. */
    void makeDurable(long from, long to) throws IOException {
        copy(from, to, file::write);
        file.sync();
    }

    DamageException damage(long offset, String problem) {
        return new DamageException(path, offset, problem);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    interface Sink {
        void write(long offset, ByteBuffer bytes) throws IOException;
    }
}
