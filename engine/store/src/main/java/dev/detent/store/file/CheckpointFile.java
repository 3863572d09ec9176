package dev.detent.store.file;

import dev.detent.store.Checksums;
import dev.detent.store.Disk;
import dev.detent.store.IoTask;
import dev.detent.store.Log;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The checkpoint: a header, blocks and an end mark. Each checksum also covers the position and the block's offset. */
final class CheckpointFile {
    static final String NAME = "checkpoint";

    private static final Logbook LOG = Logbook.of(CheckpointFile.class);
    static final int FRAME_BYTES = 2 * Integer.BYTES;
    static final int END_MARK = -1;

    private final Disk disk;
    private final Spares spares;
    private final int segmentBytes;

    /** Its bytes are valid until the file is next read. */
    record Block(int length, ByteBuffer bytes) {
        boolean isEndMark() {
            return length == END_MARK;
        }
    }

    CheckpointFile(Disk disk, Spares spares, int segmentBytes) {
        this.disk = disk;
        this.spares = spares;
        this.segmentBytes = segmentBytes;
    }

    /** Feeds the blocks to the follower, and returns the checkpoint's position, or 0 if there is none. */
    long replay(UUID store, Log.Follower follower) throws IOException {
        if (!disk.list().contains(NAME)) {
            return 0;
        }
        try (var file = new FileWindow(disk, NAME)) {
            Envelope header = Envelope.read(file, Envelope.Kind.CHECKPOINT, store);
            long position = header.payload().getLong(0);
            for (long offset = header.bytes(); ; ) {
                Block block = blockAt(file, position, offset);
                if (block == null) {
                    throw file.damage(offset, "a block is cut short or fails its checksum");
                }
                if (block.isEndMark()) {
                    return position;
                }
                follower.checkpointBlock(block.bytes);
                offset += FRAME_BYTES + block.length;
            }
        }
    }

    /** Null unless a whole block, or the end mark, starts at the offset. */
    static @Nullable Block blockAt(FileWindow file, long position, long offset) throws IOException {
        if (!file.holds(offset, FRAME_BYTES)) {
            return null;
        }
        ByteBuffer frame = file.require(offset, FRAME_BYTES);
        int length = frame.getInt();
        int checksum = frame.getInt();
        int size = length == END_MARK ? 0 : length;
        if (!file.holds(offset + FRAME_BYTES, size)) {
            return null;
        }
        ByteBuffer bytes = file.require(offset + FRAME_BYTES, size);
        return checksum == checksum(position, offset, length, bytes) ? new Block(length, bytes) : null;
    }

    /** 0 if there is none. */
    long size() throws IOException {
        if (!disk.list().contains(NAME)) {
            return 0;
        }
        try (Disk.Handle file = disk.open(NAME)) {
            return file.size();
        }
    }

    /**
     * Returns false, leaving the previous checkpoint, if there is no room or the work is cancelled.
     *
     * @param interlude runs each time another segment's worth has been written
     */
    boolean replace(UUID store, long position, Iterator<ByteBuffer> blocks, BooleanSupplier cancelled, IoTask interlude)
            throws IOException {
        var header = new Envelope(store, ByteBuffer.allocate(Long.BYTES).putLong(0, position));
        try (var file = new ScratchFile(disk, spares)) {
            file.append(header.encode(Envelope.Kind.CHECKPOINT));
            long offset = header.bytes();
            long interludeAt = segmentBytes;
            while (blocks.hasNext()) {
                if (cancelled.getAsBoolean()) {
                    return false;
                }
                ByteBuffer block = blocks.next();
                append(file, position, offset, block.remaining(), block);
                offset += FRAME_BYTES + block.remaining();
                if (offset >= interludeAt) {
                    interludeAt = offset + segmentBytes;
                    interlude.run();
                }
            }
            append(file, position, offset, END_MARK, ByteBuffer.allocate(0));
            spares.reserveForCheckpoint(file.publish(NAME));
            return true;
        } catch (NoRoomException e) {
            LOG.write("DET3003W", "A checkpoint was not stored. " + e.getMessage());
            return false;
        }
    }

    private static void append(ScratchFile file, long position, long offset, int length, ByteBuffer block)
            throws IOException {
        file.append(ByteBuffer.allocate(FRAME_BYTES)
                .putInt(length)
                .putInt(checksum(position, offset, length, block))
                .flip());
        file.append(block);
    }

    static int checksum(long position, long offset, int length, ByteBuffer block) {
        ByteBuffer place = ByteBuffer.allocate(2 * Long.BYTES + Integer.BYTES);
        return Checksums.of(
                place.putLong(position).putLong(offset).putInt(length).flip(), block);
    }
}
