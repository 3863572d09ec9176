package dev.detent.store;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * A real file that survives interrupts. An interrupt closes a {@link FileChannel}, so a read or write that meets one is
 * repeated on a new channel. A sync cannot be repeated, because the interrupt could hide its failure. It goes through
 * an {@link AsynchronousFileChannel}, which syncs on the calling thread and ignores interrupts.
 */
final class ChannelHandle implements Disk.Handle {
    /** The JDK copies a heap buffer through a direct one of the same size, and keeps that for the thread's life. */
    private static final int HEAP_TRANSFER_BYTES = 1 << 20;

    private final Path path;
    private final AsynchronousFileChannel control;
    private FileChannel data;

    ChannelHandle(Path path) throws IOException {
        this.path = path;
        control = AsynchronousFileChannel.open(path, READ, WRITE);
        try {
            data = FileChannel.open(path, READ, WRITE);
        } catch (IOException e) {
            control.close();
            throw e;
        }
    }

    @Override
    public long size() throws IOException {
        return control.size();
    }

    @Override
    public void read(long offset, ByteBuffer into) throws IOException {
        transfer(offset, into, FileChannel::read);
    }

    @Override
    public void write(long offset, ByteBuffer from) throws IOException {
        transfer(offset, from, FileChannel::write);
    }

    private void transfer(long offset, ByteBuffer buffer, Transfer transfer) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            long at = offset;
            while (buffer.hasRemaining()) {
                int length = buffer.isDirect() ? buffer.remaining() : Math.min(buffer.remaining(), HEAP_TRANSFER_BYTES);
                try {
                    int moved = transfer.move(data, buffer.slice(buffer.position(), length), at);
                    if (moved < 0) {
                        throw new EOFException(path + " ends before offset " + at);
                    }
                    buffer.position(buffer.position() + moved);
                    at += moved;
                } catch (ClosedByInterruptException e) {
                    interrupted |= Thread.interrupted();
                    data = FileChannel.open(path, READ, WRITE);
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void truncate(long size) throws IOException {
        control.truncate(size);
    }

    @Override
    public void sync() throws IOException {
        control.force(false);
    }

    @Override
    public void close() throws IOException {
        try (control) {
            data.close();
        }
    }

    private interface Transfer {
        int move(FileChannel channel, ByteBuffer buffer, long offset) throws IOException;
    }
}
