package dev.detent.core.index;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A run of rows in key order. A removed row keeps its slot until the page is repacked. */
final class Page {
    private static final int OBJECT_BYTES = 200;

    private final int longColumns;
    private final int intColumns;
    private long[] keys;
    private long[] longs;
    private int[] ints;
    private BitSet live;
    private byte @Nullable [][] attachments;
    private int attachmentCount;
    private int size;
    private int liveCount;
    /** Whether a frozen copy reads the same arrays, so that a write must first take its own. */
    private boolean shared;

    Page(int longColumns, int intColumns, int capacity) {
        this.longColumns = longColumns;
        this.intColumns = intColumns;
        this.keys = new long[capacity];
        this.longs = new long[capacity * longColumns];
        this.ints = new int[capacity * intColumns];
        this.live = new BitSet(capacity);
    }

    /** Returns a copy, without attachments, that later writes do not reach. It costs nothing until one comes. */
    Page freeze() {
        Page frozen = new Page(longColumns, intColumns, 0);
        frozen.keys = keys;
        frozen.longs = longs;
        frozen.ints = ints;
        frozen.live = live;
        frozen.size = size;
        frozen.liveCount = liveCount;
        shared = true;
        return frozen;
    }

    /** Returns a page with the live rows alone. */
    Page repack(int capacity) {
        Page packed = new Page(longColumns, intColumns, capacity);
        for (int from = nextLive(0); from >= 0; from = nextLive(from + 1)) {
            int to = packed.append(keys[from]);
            System.arraycopy(longs, from * longColumns, packed.longs, to * longColumns, longColumns);
            System.arraycopy(ints, from * intColumns, packed.ints, to * intColumns, intColumns);
            packed.attach(to, attachment(from));
        }
        return packed;
    }

    int append(long key) {
        own();
        keys[size] = key;
        live.set(size);
        liveCount++;
        return size++;
    }

    void remove(int slot) {
        own();
        live.clear(slot);
        liveCount--;
        attach(slot, null);
    }

    /** Makes an empty page ready for new rows. */
    void rewind() {
        size = 0;
    }

    /** The first live slot whose key is at least this, or -1. */
    int ceiling(long key) {
        if (size == 0 || key <= keys[0]) {
            return nextLive(0);
        }
        long slotIfDense = key - keys[0];
        if (slotIfDense < size && keys[(int) slotIfDense] == key) {
            return nextLive((int) slotIfDense);
        }
        if (key > keys[size - 1]) {
            return -1;
        }
        int found = Arrays.binarySearch(keys, 0, size, key);
        return nextLive(found >= 0 ? found : -found - 1);
    }

    int nextLive(int slot) {
        return live.nextSetBit(slot);
    }

    long key(int slot) {
        return keys[slot];
    }

    long getLong(int slot, int column) {
        return longs[slot * longColumns + column];
    }

    void setLong(int slot, int column, long value) {
        own();
        longs[slot * longColumns + column] = value;
    }

    int getInt(int slot, int column) {
        return ints[slot * intColumns + column];
    }

    void setInt(int slot, int column, int value) {
        own();
        ints[slot * intColumns + column] = value;
    }

    byte @Nullable [] attachment(int slot) {
        return attachments == null ? null : attachments[slot];
    }

    @SuppressWarnings("NullAway") // An empty slot of the array is null.
    void attach(int slot, byte @Nullable [] attachment) {
        if (attachment == attachment(slot)) {
            return;
        }
        if (attachments == null) {
            attachments = new byte[keys.length][];
        }
        attachmentCount += (attachment == null ? 0 : 1) - (attachments[slot] == null ? 0 : 1);
        attachments[slot] = attachment;
        if (attachmentCount == 0 && liveCount > 0) {
            attachments = null; // Deep queues have few bodies in memory, and should not pay for the slots.
        }
    }

    boolean hasAttachments() {
        return attachmentCount > 0;
    }

    int size() {
        return size;
    }

    int liveCount() {
        return liveCount;
    }

    int capacity() {
        return keys.length;
    }

    long bytes() {
        return OBJECT_BYTES + (long) Long.BYTES * (keys.length + longs.length) + (long) Integer.BYTES * ints.length;
    }

    private void own() {
        if (shared) {
            keys = keys.clone();
            longs = longs.clone();
            ints = ints.clone();
            live = (BitSet) live.clone();
            shared = false;
        }
    }
}
