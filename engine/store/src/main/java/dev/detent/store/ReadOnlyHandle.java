package dev.detent.store;

import dev.detent.wire.Logbook;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A real file that is being examined. What the device cannot read comes back as zeros, which fail their checksum. */
final class ReadOnlyHandle implements Disk.Handle {
    private static final Logbook LOG = Logbook.of(ReadOnlyHandle.class);
    private static final int PAGE_BYTES = 4096;

    private final Path path;
    private final FileChannel file;
    private boolean warned;

    ReadOnlyHandle(Path path) throws IOException {
        this.path = path;
        this.file = FileChannel.open(path);
    }

    @Override
    public long size() throws IOException {
        return file.size();
    }

    @Override
    public void read(long offset, ByteBuffer into) throws IOException {
        long base = offset - into.position();
        while (into.hasRemaining()) {
            long at = base + into.position();
            int count;
            try {
                count = file.read(into, at);
            } catch (ClosedChannelException e) {
                throw e;
            } catch (IOException e) {
                // A read that meets a bad page returns what lies before it, so this one starts at such a page.
                warnOnce(at, e);
                count = (int) Math.min(into.remaining(), PAGE_BYTES - at % PAGE_BYTES);
                into.put(new byte[count]);
            }
            if (count < 0) {
                throw new EOFException(path + " ends before offset " + at);
            }
        }
    }

    private void warnOnce(long offset, IOException cause) {
        if (!warned) {
            warned = true;
            LOG.write("DET3005W", "Cannot read " + path + " at offset " + offset + ": " + cause.getMessage());
        }
    }

    @Override
    public void write(long offset, ByteBuffer from) throws IOException {
        throw refusal();
    }

    @Override
    public void truncate(long size) throws IOException {
        throw refusal();
    }

    @Override
    public void sync() throws IOException {
        throw refusal();
    }

    private IOException refusal() {
        return new IOException(path + " is open for reading alone");
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
