package dev.detent.store.file;

import dev.detent.store.Disk;
import dev.detent.store.Log;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Writes and syncs what is staged, and starts new segments. One thread uses it at a time. */
final class SegmentWriter implements Closeable {
    private static final int SMALL_BYTES = 64 << 10;
    private static final long FAST_NANOS = 250_000;

    private final Disk disk;
    private final Manifest manifest;
    private final Spares spares;
    private final Staging staging;
    private final LongSupplier nanoTime;
    private final Runnable spareUsed;

    private Disk.@Nullable Handle file;
    private volatile long segment;
    private long allocated;

    /** How much of the staging's overhang has been written. */
    private volatile long overhang;
    /** A moving average over small writes, each with its sync. */
    private long smallWriteNanos = FAST_NANOS;

    SegmentWriter(
            Disk disk, Manifest manifest, Spares spares, Staging staging, LongSupplier nanoTime, Runnable spareUsed) {
        this.disk = disk;
        this.manifest = manifest;
        this.spares = spares;
        this.staging = staging;
        this.nanoTime = nanoTime;
        this.spareUsed = spareUsed;
    }

    void resume(long number) throws IOException {
        segment = number;
        file = disk.open(FileSeries.SEGMENT.file(number));
        allocated = file.size();
    }

    /** Whether a commit now would cost about as little as handing it to another thread. */
    boolean isQuick() {
        return smallWriteNanos < FAST_NANOS && staging.isOneWrite(SMALL_BYTES, allocatedEnd());
    }

    /** The space that staged batches still need; below zero, what they leave of the open file. For the owner. */
    long unallocatedBytes() {
        return staging.bytesBeyond(segment) - overhang;
    }

    /** Makes all that is staged durable, and returns its end. */
    long commit() throws IOException {
        Staging.Group group = staging.take();
        List<Staging.Chunk> chunks = group.chunks();
        if (chunks.isEmpty()) {
            return group.end();
        }
        boolean small =
                chunks.size() == 1 && chunks.get(0).bytes().position() <= SMALL_BYTES && group.end() <= allocatedEnd();
        long started = nanoTime.getAsLong();
        boolean unsynced = false;
        for (Staging.Chunk chunk : chunks) {
            if (chunk.segment().number() != segment) {
                start(chunk.segment(), unsynced);
            }
            stretchTo(chunk.endOffset());
            file().write(chunk.offset(), chunk.bytes().flip());
            staging.giveBack(chunk);
            unsynced = true;
        }
        overhang = group.overhang();
        file().sync();
        if (small) {
            smallWriteNanos += Math.floorDiv(nanoTime.getAsLong() - started - smallWriteNanos, 8);
        }
        return group.end();
    }

    /** A segment joins the manifest only when its header and all before it are durable, and has no batch till then. */
    private void start(SegmentHeader header, boolean unsynced) throws IOException {
        if (unsynced) {
            file().sync();
        }
        close();
        String spare = spares.insistOn(spares::take);
        spareUsed.run();
        disk.rename(spare, FileSeries.SEGMENT.file(header.number()));
        resume(header.number());
        file().write(0, header.encode(manifest.store()));
        file().sync();
        disk.sync();
        manifest.add(header.number(), header.previousEnd());
    }

    /** Space is claimed with zeros first, so that running out of it is never a failed write of batches. */
    private void stretchTo(long size) throws IOException {
        if (size > allocated) {
            allocated = spares.insistOn(() -> {
                spares.withRoom(() -> Spares.fillWithZeros(file(), allocated, size, () -> false));
                return size;
            });
            spareUsed.run();
        }
    }

    private long allocatedEnd() {
        return Log.startOf(segment) + allocated;
    }

    private Disk.Handle file() {
        return Objects.requireNonNull(file);
    }

    @Override
    public void close() throws IOException {
        Disk.Handle open = file;
        file = null;
        if (open != null) {
            open.close();
        }
    }
}
