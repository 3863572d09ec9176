package dev.detent.core.index;

import java.util.Arrays;

/** A heap of entries by expiry time. An entry that leaves its queue stays here until it is due, or is swept out. */
public final class Deadlines {
    private static final int WIDTH = 3;
    private static final int LEAST_CAPACITY = 64;

    /** Tells whether a queue still has an entry. */
    public interface Presence {
        boolean test(long queue, long key);
    }

    private final Footprint footprint;
    /** Time, queue and key, for each. */
    private long[] heap = new long[0];

    private int size;

    public Deadlines(Footprint footprint) {
        this.footprint = footprint;
    }

    public void add(long time, long queue, long key) {
        if (size * WIDTH == heap.length) {
            resize();
        }
        int at = size++;
        heap[at * WIDTH] = time;
        heap[at * WIDTH + 1] = queue;
        heap[at * WIDTH + 2] = key;
        for (; at > 0 && precedes(at, (at - 1) / 2); at = (at - 1) / 2) {
            swap(at, (at - 1) / 2);
        }
    }

    /** The earliest time, or {@link Long#MAX_VALUE}. */
    public long firstTime() {
        return size == 0 ? Long.MAX_VALUE : heap[0];
    }

    public long firstQueue() {
        return heap[1];
    }

    public long firstKey() {
        return heap[2];
    }

    public void removeFirst() {
        swap(0, --size);
        sink(0);
        if (size * WIDTH < heap.length / 4 && heap.length > LEAST_CAPACITY * WIDTH) {
            resize();
        }
    }

    /** Sweeps out the deadlines of entries that have gone, once they must be the greater part. */
    public void sweepIfOver(long mostAlive, Presence presence) {
        if (size > 2 * mostAlive + 1024) {
            retain(presence);
        }
    }

    public void retain(Presence presence) {
        int kept = 0;
        for (int at = 0; at < size; at++) {
            if (presence.test(heap[at * WIDTH + 1], heap[at * WIDTH + 2])) {
                swap(kept++, at);
            }
        }
        size = kept;
        for (int at = size / 2 - 1; at >= 0; at--) {
            sink(at);
        }
        resize();
    }

    public int size() {
        return size;
    }

    private void sink(int from) {
        int at = from;
        while (at * 2 + 1 < size) {
            int child = at * 2 + 1;
            if (child + 1 < size && precedes(child + 1, child)) {
                child++;
            }
            if (!precedes(child, at)) {
                return;
            }
            swap(at, child);
            at = child;
        }
    }

    /** Ties go by key, because delays that end together may be ended over several turns, with deliveries between. */
    private boolean precedes(int first, int second) {
        int byTime = Long.compare(heap[first * WIDTH], heap[second * WIDTH]);
        return byTime < 0 || (byTime == 0 && heap[first * WIDTH + 2] < heap[second * WIDTH + 2]);
    }

    private void swap(int first, int second) {
        for (int column = 0; column < WIDTH; column++) {
            long value = heap[first * WIDTH + column];
            heap[first * WIDTH + column] = heap[second * WIDTH + column];
            heap[second * WIDTH + column] = value;
        }
    }

    private void resize() {
        int length = Math.max(LEAST_CAPACITY, size + size / 2) * WIDTH;
        footprint.add((long) Long.BYTES * (length - heap.length));
        heap = Arrays.copyOf(heap, length);
    }
}
