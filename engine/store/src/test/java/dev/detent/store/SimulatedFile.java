package dev.detent.store;

import java.io.EOFException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.random.RandomGenerator;

/** One file of a {@link SimulatedDisk}: what a reader sees, and what the medium holds. */
final class SimulatedFile {
    private static final int SECTOR = 512;

    private final BitSet dirty = new BitSet();

    /** The flipped bits at each offset. */
    private final NavigableMap<Integer, Integer> flips = new TreeMap<>();
    // Both arrays have the same length, in whole sectors, and hold zeros beyond their size.
    private byte[] cached = new byte[0];
    private byte[] stored = new byte[0];
    private int size;
    private int storedSize;

    int size() {
        return size;
    }

    void read(int offset, ByteBuffer into) throws EOFException {
        if (offset + into.remaining() > size) {
            throw new EOFException("The file ends at " + size);
        }
        int start = into.position();
        int length = into.remaining();
        into.put(cached, offset, length);
        flips.subMap(offset, offset + length)
                .forEach((at, bits) -> into.put(start + at - offset, (byte) (cached[at] ^ bits)));
    }

    void write(int offset, ByteBuffer from, int length) {
        if (length > 0) {
            int end = offset + length;
            if (end > cached.length) {
                int capacity = Math.max(sectorsIn(end) * SECTOR, 2 * cached.length);
                cached = Arrays.copyOf(cached, capacity);
                stored = Arrays.copyOf(stored, capacity);
            }
            from.get(cached, offset, length);
            flips.subMap(offset, end).clear();
            dirty.set(offset / SECTOR, sectorsIn(end));
            size = Math.max(size, end);
        }
    }

    void truncate(int newSize) {
        if (newSize < size) {
            Arrays.fill(cached, newSize, size, (byte) 0);
            dirty.set(newSize / SECTOR, sectorsIn(size));
            size = newSize;
            flips.tailMap(size).clear();
        }
    }

    void sync() {
        dirty.stream().forEach(sector -> store(sector * SECTOR, SECTOR));
        dirty.clear();
        storedSize = size;
    }

    /** As Linux does, keeps showing the unsynced bytes but never writes them. */
    void failSync() {
        dirty.clear();
    }

    void crash(RandomGenerator random) {
        // Independent chances alone would hardly ever keep a large write whole, or lose just one sector of it.
        double keep = new double[] {0, 0.5, 0.9, 1}[random.nextInt(4)];
        dirty.stream().forEach(sector -> {
            if (random.nextDouble() < keep) {
                store(sector * SECTOR, SECTOR);
            } else if (random.nextInt(4) == 0) {
                int from = random.nextInt(SECTOR);
                store(sector * SECTOR + from, random.nextInt(SECTOR - from + 1));
            }
        });
        dirty.clear();
        if (random.nextDouble() >= keep) {
            size = random.nextBoolean()
                    ? storedSize
                    : random.nextInt(Math.min(size, storedSize), Math.max(size, storedSize) + 1);
        }
        storedSize = size;
        Arrays.fill(stored, size, stored.length, (byte) 0);
        cached = stored.clone();
        flips.tailMap(size).clear();
    }

    void flipBit(int offset, int bit) {
        flips.merge(offset, 1 << bit, (before, more) -> before ^ more);
    }

    void mendBits() {
        flips.clear();
    }

    private void store(int offset, int length) {
        System.arraycopy(cached, offset, stored, offset, length);
    }

    private static int sectorsIn(int bytes) {
        return (bytes + SECTOR - 1) / SECTOR;
    }
}
