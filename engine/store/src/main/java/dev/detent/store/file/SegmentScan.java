package dev.detent.store.file;

import dev.detent.store.Checksums;
import dev.detent.store.Disk;
import dev.detent.store.Log;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Walks over the batches of one segment during recovery. */
final class SegmentScan implements Closeable {
    private final FileWindow file;
    private final SegmentHeader segment;
    private final int epoch;
    private final long recordedSynced;
    private long offset;
    private long end;
    private long synced;

    /** Starts after the checkpoint, if that lies in this segment. */
    SegmentScan(Disk disk, Manifest manifest, SegmentHeader segment, long checkpoint) throws IOException {
        this.file = new FileWindow(disk, FileSeries.SEGMENT.file(segment.number()));
        this.segment = segment;
        epoch = (int) manifest.epoch();
        recordedSynced = manifest.synced();
        end = Math.max(checkpoint, segment.previousEnd());
        synced = Math.max(end, recordedSynced);
        offset = BatchHeader.after(segment.offsetOf(end));
    }

    /** The position at which the last good batch ends. */
    long end() {
        return end;
    }

    /** The offset of the first header that has not been replayed. */
    long offset() {
        return offset;
    }

    /** Feeds batches to the follower until the limit is reached or one is not whole. */
    void replay(long limit, Log.Follower follower) throws IOException {
        while (end < limit) {
            BatchHeader header = headerAt(offset);
            long start = offset + BatchHeader.BYTES;
            if (header == null || !file.holds(start, header.length())) {
                return;
            }
            ByteBuffer batch = file.require(start, header.length());
            if (Checksums.of(batch) != header.checksum()) {
                return;
            }
            follower.batch(segment.positionOf(start), batch);
            synced = Math.max(synced, header.synced());
            end = segment.positionOf(start + header.length());
            offset = BatchHeader.after(start + header.length());
        }
    }

    /** Fails unless the replay has reached a position that is known to have been synced. */
    void requireReached(long position) throws DamageException {
        if (end < position) {
            throw file.damage(offset, "a batch that was synced is missing or fails its checksum");
        }
    }

    /**
     * Searches the rest of the file for traces of batches, and returns the offset at which they end. Fails if one of
     * them proves that the replay stopped too early.
     */
    long findDebris() throws IOException {
        long debrisEnd = offset;
        for (long at = offset; file.holds(at, BatchHeader.BYTES); at += BatchHeader.ALIGNMENT) {
            BatchHeader header = headerAt(at);
            if (header != null) {
                requireReached(header.synced());
                debrisEnd = Math.min(file.size(), at + BatchHeader.BYTES + header.length());
            }
        }
        // A broken header does not say how long its batch is.
        return debrisEnd == offset && segment.isBrokenAt(file, offset) ? file.size() : debrisEnd;
    }

    void copyDebris(long debrisEnd, ScratchFile to) throws IOException {
        file.copy(offset, debrisEnd, (at, bytes) -> to.append(bytes));
    }

    /** Makes sure of the batches that were replayed but that nothing proves to be synced. */
    void makeDurable() throws IOException {
        file.makeDurable(segment.offsetOf(synced), segment.offsetOf(end));
    }

    private @Nullable BatchHeader headerAt(long at) throws IOException {
        BatchHeader header = segment.batchAt(file, at);
        boolean cutEarlier = header != null && header.epoch() != epoch && segment.positionOf(at) >= recordedSynced;
        return cutEarlier ? null : header;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
