package dev.detent.store.file;

import dev.detent.store.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A new file that is written in order, at the cost of spares if need be, and gets its name only once it is durable. */
final class ScratchFile implements Closeable {
    /** There is one at a time. */
    static final String NAME = "scratch.tmp";

    private final Disk disk;
    private final Spares spares;
    private final ByteBuffer buffer = ByteBuffer.allocate(256 << 10);
    private Disk.@Nullable Handle file;
    private long size;

    ScratchFile(Disk disk, Spares spares) {
        this.disk = disk;
        this.spares = spares;
    }

    void append(ByteBuffer bytes) throws IOException {
        for (int done = 0; done < bytes.remaining(); ) {
            int length = Math.min(bytes.remaining() - done, buffer.remaining());
            buffer.put(bytes.slice(bytes.position() + done, length));
            done += length;
            if (!buffer.hasRemaining()) {
                drain();
            }
        }
    }

    /** Returns the size of the file. */
    long publish(String name) throws IOException {
        drain();
        try (Disk.Handle written = handle()) {
            file = null;
            written.sync();
        }
        disk.rename(NAME, name);
        disk.sync();
        return size;
    }

    private void drain() throws IOException {
        spares.withRoom(() -> handle().write(size, buffer.slice(0, buffer.position())));
        size += buffer.position();
        buffer.clear();
    }

    private Disk.Handle handle() throws IOException {
        if (file == null) {
            file = disk.create(NAME);
        }
        return file;
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
            disk.delete(NAME);
        }
    }
}
