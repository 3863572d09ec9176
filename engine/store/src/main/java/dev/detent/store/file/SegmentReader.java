package dev.detent.store.file;

import dev.detent.store.Disk;
import dev.detent.store.Log;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads extents, with one call for those that lie close together. */
public final class SegmentReader implements Closeable {
    static final int OPEN_FILES = 16;

    private static final int MAX_GAP_BYTES = 4 << 10;
    private static final int MAX_RUN_BYTES = 1 << 20;

    private final Disk disk;
    private final Map<Long, Disk.Handle> leastRecentFirst = new LinkedHashMap<>(OPEN_FILES, 0.75f, true);
    private ByteBuffer run = ByteBuffer.allocate(0);

    public SegmentReader(Disk disk) {
        this.disk = disk;
    }

    public synchronized List<byte[]> read(List<Log.Extent> extents) throws IOException {
        int[] order = IntStream.range(0, extents.size())
                .boxed()
                .sorted(Comparator.comparingLong(index -> extents.get(index).position()))
                .mapToInt(Integer::intValue)
                .toArray();
        byte[][] results = new byte[order.length][];
        for (int first = 0, next; first < order.length; first = next) {
            long start = extents.get(order[first]).position();
            long end = start + extents.get(order[first]).length();
            for (next = first + 1; next < order.length; next++) {
                Log.Extent extent = extents.get(order[next]);
                long joinedEnd = Math.max(end, extent.position() + extent.length());
                if (extent.position() - end > MAX_GAP_BYTES || joinedEnd - start > MAX_RUN_BYTES) {
                    break;
                }
                end = joinedEnd;
            }
            if (next == first + 1) {
                requireWithinFile(start, end);
                results[order[first]] = new byte[(int) (end - start)];
                read(start, ByteBuffer.wrap(results[order[first]]));
            } else {
                read(start, runOf((int) (end - start)));
                for (int i = first; i < next; i++) {
                    Log.Extent extent = extents.get(order[i]);
                    results[order[i]] = new byte[extent.length()];
                    run.get((int) (extent.position() - start), results[order[i]]);
                }
            }
        }
        return Arrays.asList(results);
    }

    /** Closes a segment's file, if it is open. */
    public synchronized void forget(long segment) throws IOException {
        Disk.Handle file = leastRecentFirst.remove(segment);
        if (file != null) {
            file.close();
        }
    }

    @Override
    public synchronized void close() throws IOException {
        for (long segment : List.copyOf(leastRecentFirst.keySet())) {
            forget(segment);
        }
    }

    private ByteBuffer runOf(int length) {
        if (run.capacity() < length) {
            run = ByteBuffer.allocateDirect(Math.min(MAX_RUN_BYTES, 4 * length));
        }
        return run.clear().limit(length);
    }

    /** A wrong length must not get its array. A short one does no harm, and is spared the call. */
    private void requireWithinFile(long start, long end) throws IOException {
        long segment = Log.segmentOf(start);
        if (end - start > MAX_RUN_BYTES
                && end - Log.startOf(segment) > fileOf(segment).size()) {
            throw new DamageException(
                    disk.pathOf(FileSeries.SEGMENT.file(segment)),
                    start - Log.startOf(segment),
                    "a message runs past the end of the file");
        }
    }

    private void read(long position, ByteBuffer into) throws IOException {
        long segment = Log.segmentOf(position);
        fileOf(segment).read(position - Log.startOf(segment), into);
    }

    private Disk.Handle fileOf(long segment) throws IOException {
        Disk.Handle file = leastRecentFirst.get(segment);
        if (file == null) {
            if (leastRecentFirst.size() == OPEN_FILES) {
                forget(leastRecentFirst.keySet().iterator().next());
            }
            file = disk.open(FileSeries.SEGMENT.file(segment));
            leastRecentFirst.put(segment, file);
        }
        return file;
    }
}
