package dev.detent.store.raft.replica;

import dev.detent.store.Disk;
import dev.detent.store.file.FileSeries;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import org.jspecify.annotations.Nullable;

/** Writes to one file of a series after another, keeping the last one open. */
final class SeriesWriter implements Closeable {
    private final Disk disk;
    private Disk.@Nullable Handle file;
    private long open;

    SeriesWriter(Disk disk) {
        this.disk = disk;
    }

    /** A file that is there already has a part of the same bytes, from before a crash or from a transfer. */
    static Disk.Handle openOrCreate(Disk disk, String name) throws IOException {
        try {
            return disk.create(name);
        } catch (FileAlreadyExistsException e) {
            return disk.open(name);
        }
    }

    void write(FileSeries series, long number, long offset, ByteBuffer bytes) throws IOException {
        if (file == null || open != number) {
            close();
            file = openOrCreate(disk, series.file(number));
            open = number;
        }
        file.write(offset, bytes);
    }

    @Override
    public void close() throws IOException {
        Disk.Handle closing = file;
        file = null;
        if (closing != null) {
            closing.close();
        }
    }
}
