package dev.detent.core.index;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A run of rows in key order. A removed row keeps its slot until the page is repacked. A column takes no memory while
 * it holds only zeros, so messages do not pay for the groups, lifetimes or correlation IDs that they lack.
 */
final class Page {
    private static final int OBJECT_BYTES = 320;

    private final Footprint footprint;
    private final long[] @Nullable [] longs;
    private final int[] @Nullable [] ints;
    private long[] keys;
    private long bytes;
    private BitSet live;
    private byte @Nullable [][] attachments;
    private int attachmentCount;
    private int size;
    private int liveCount;

    /** Of a backlog's live rows, those that are not available, and those among them that wait out a delivery delay. */
    private int unavailable;

    private int scheduled;

    /** Whether a frozen copy reads the same arrays, so that a write must first take its own. */
    private boolean shared;

    /** It counts in the footprint until {@link #discard}. */
    Page(int longColumns, int intColumns, int capacity, Footprint footprint) {
        this(new long[capacity], new long[longColumns][], new int[intColumns][], new BitSet(capacity), footprint);
        count(OBJECT_BYTES + (long) Long.BYTES * capacity);
    }

    private Page(long[] keys, long[] @Nullable [] longs, int[] @Nullable [] ints, BitSet live, Footprint footprint) {
        this.keys = keys;
        this.longs = longs;
        this.ints = ints;
        this.live = live;
        this.footprint = footprint;
    }

    /** Returns a copy, without attachments, that later writes do not reach. It costs nothing until one comes. */
    Page freeze() {
        Page frozen = new Page(keys, longs.clone(), ints.clone(), live, footprint);
        frozen.size = size;
        frozen.liveCount = liveCount;
        shared = true;
        return frozen;
    }

    /** Returns a page with the live rows alone, to take this one's place. */
    Page repack(int capacity) {
        discard();
        Page packed = new Page(longs.length, ints.length, capacity, footprint);
        for (int from = nextLive(0); from >= 0; from = nextLive(from + 1)) {
            int to = packed.append(keys[from]);
            for (int column = 0; column < longs.length; column++) {
                packed.setLong(to, column, getLong(from, column));
            }
            for (int column = 0; column < ints.length; column++) {
                packed.setInt(to, column, getInt(from, column));
            }
            packed.attach(to, attachment(from));
        }
        packed.unavailable = unavailable;
        packed.scheduled = scheduled;
        return packed;
    }

    void discard() {
        if (shared) {
            footprint.supersede(bytes);
        }
        count(-bytes);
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
        if (key >= keys[size - 1]) {
            return key == keys[size - 1] ? nextLive(size - 1) : -1;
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
        long[] values = longs[column];
        return values == null ? 0 : values[slot];
    }

    void setLong(int slot, int column, long value) {
        own();
        long[] values = longs[column];
        if (values == null) {
            if (value == 0) {
                return;
            }
            values = new long[capacity()];
            longs[column] = values;
            count((long) Long.BYTES * capacity());
        }
        values[slot] = value;
    }

    int getInt(int slot, int column) {
        int[] values = ints[column];
        return values == null ? 0 : values[slot];
    }

    void setInt(int slot, int column, int value) {
        own();
        int[] values = ints[column];
        if (values == null) {
            if (value == 0) {
                return;
            }
            values = new int[capacity()];
            ints[column] = values;
            count((long) Integer.BYTES * capacity());
        }
        values[slot] = value;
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

    void countUnavailable(int change) {
        unavailable += change;
    }

    boolean isAllUnavailable() {
        return unavailable == liveCount;
    }

    void countScheduled(int change) {
        scheduled += change;
    }

    boolean isAllScheduled() {
        return scheduled == liveCount;
    }

    /** Of its last slot, which may be dead. */
    long lastKey() {
        return keys[size - 1];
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

    private void count(long change) {
        bytes += change;
        footprint.add(change);
    }

    private void own() {
        if (shared) {
            footprint.supersede(bytes);
            keys = keys.clone();
            Arrays.setAll(longs, column -> longs[column] == null ? null : longs[column].clone());
            Arrays.setAll(ints, column -> ints[column] == null ? null : ints[column].clone());
            live = (BitSet) live.clone();
            shared = false;
        }
    }
}
