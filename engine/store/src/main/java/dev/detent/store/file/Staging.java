package dev.detent.store.file;

import dev.detent.store.Checksums;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.random.RandomGenerator;

/** Gives batches their positions, and holds them, laid out as on disk, until they are taken to be written. */
final class Staging {
    private static final int CHUNK_BYTES = 2 << 20;
    /** A backlog beyond these goes to the heap, which gives memory back sooner. */
    private static final int DIRECT_CHUNKS = 8;

    private final int segmentBytes;
    private final int chunkBytes;
    private final int lastHeaderOffset;
    private final RandomGenerator random;
    private final ByteBuffer header = ByteBuffer.allocate(BatchHeader.BYTES);
    private final ByteBuffer padding = ByteBuffer.allocate(BatchHeader.ALIGNMENT);
    private final Deque<ByteBuffer> idle = new ArrayDeque<>();
    private int directChunks;

    // Only the owner changes these.
    private SegmentHeader segment = new SegmentHeader(0, 0, 0, 0);
    private long offset;
    private int epoch;

    private List<Chunk> chunks = new ArrayList<>();
    private long end;

    /** By how much all batches so far have run past the ends of their segments. */
    private long overhang;

    /** Bytes for one write, from the buffer's start to its position. */
    record Chunk(SegmentHeader segment, long offset, ByteBuffer bytes) {
        long endOffset() {
            return offset + bytes.position();
        }
    }

    /** Whole batches, of which the last ends at the given position. */
    record Group(List<Chunk> chunks, long end, long overhang) {}

    Staging(int segmentBytes, RandomGenerator random) {
        this.segmentBytes = segmentBytes;
        this.random = random;
        chunkBytes = Math.min(CHUNK_BYTES, segmentBytes);
        // A position is fixed before its batch's size is known. The margin keeps most last batches within the file.
        lastHeaderOffset = segmentBytes - Math.max(segmentBytes / 32, 512);
    }

    synchronized void resume(Recovery.Tail tail, long epoch) {
        this.epoch = (int) epoch;
        end = tail.end();
        SegmentHeader last = tail.segment();
        if (last == null) {
            startSegment();
        } else {
            segment = last;
            moveTo(Math.max(BatchHeader.after(end - last.positionOf(0)), SegmentHeader.BYTES));
        }
    }

    long nextPosition() {
        return segment.positionOf(offset + BatchHeader.BYTES);
    }

    /** How far the next batch lies beyond the end of a segment, with all overhang so far added. */
    long bytesBeyond(long number) {
        return (segment.number() - number - 1) * segmentBytes + offset + overhang;
    }

    void append(ByteBuffer batch, long synced) {
        int length = batch.remaining();
        new BatchHeader(segment.tagAt(offset), synced, epoch, length, Checksums.of(batch)).encode(header);
        long start = offset + BatchHeader.BYTES;
        long next = BatchHeader.after(start + length);
        synchronized (this) {
            put(offset, header);
            put(start, batch);
            put(start + length, padding.limit((int) (next - start - length)));
            end = segment.positionOf(start + length);
            overhang += Math.max(0, next - segmentBytes);
        }
        moveTo(next);
    }

    /** Whether what is staged makes one write of at most the given size, ending at or before the given position. */
    synchronized boolean isOneWrite(int maxBytes, long maxEnd) {
        return chunks.size() == 1 && chunks.get(0).bytes.position() <= maxBytes && BatchHeader.after(end) <= maxEnd;
    }

    synchronized Group take() {
        var group = new Group(chunks, end, overhang);
        chunks = new ArrayList<>();
        return group;
    }

    synchronized void giveBack(Chunk chunk) {
        if (chunk.bytes.isDirect()) {
            idle.push(chunk.bytes.clear());
        }
    }

    private void moveTo(long next) {
        offset = next;
        if (offset > lastHeaderOffset) {
            startSegment();
        }
    }

    private void startSegment() {
        segment = new SegmentHeader(segment.number() + 1, random.nextLong(), end, segmentBytes);
        offset = SegmentHeader.BYTES;
    }

    private void put(long at, ByteBuffer source) {
        for (int done = 0; done < source.remaining(); ) {
            ByteBuffer target = roomAt(at + done);
            int length = Math.min(source.remaining() - done, target.remaining());
            target.put(target.position(), source, source.position() + done, length);
            target.position(target.position() + length);
            done += length;
        }
    }

    private ByteBuffer roomAt(long at) {
        if (!chunks.isEmpty()) {
            Chunk last = chunks.get(chunks.size() - 1);
            if (last.segment.number() == segment.number() && last.bytes.hasRemaining()) {
                return last.bytes;
            }
        }
        ByteBuffer bytes = idle.isEmpty() ? allocate() : idle.pop();
        chunks.add(new Chunk(segment, at, bytes));
        return bytes;
    }

    private ByteBuffer allocate() {
        if (directChunks == DIRECT_CHUNKS) {
            return ByteBuffer.allocate(chunkBytes);
        }
        directChunks++;
        return ByteBuffer.allocateDirect(chunkBytes);
    }
}
