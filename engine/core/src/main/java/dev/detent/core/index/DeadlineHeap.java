package dev.detent.core.index;

import java.util.Arrays;

/** A binary heap of deadlines, small enough to stay in the processor's cache. Heaps compare by their first. */
final class DeadlineHeap implements Comparable<DeadlineHeap> {
    static final int MOST_CAPACITY = 1024;

    private static final int WIDTH = 3;
    private static final int LEAST_CAPACITY = 16;

    private final Footprint footprint;
    /** Time, queue and key, for each. */
    private long[] heap = new long[0];

    private int size;

    DeadlineHeap(Footprint footprint) {
        this.footprint = footprint;
    }

    /** There must be room. */
    void add(long time, long queue, long key) {
        if (size * WIDTH == heap.length) {
            resize(Math.min(MOST_CAPACITY, Math.max(LEAST_CAPACITY, 4 * size)));
        }
        rise(size++, time, queue, key);
    }

    long timeAt(int at) {
        return heap[at * WIDTH];
    }

    long queueAt(int at) {
        return heap[at * WIDTH + 1];
    }

    long keyAt(int at) {
        return heap[at * WIDTH + 2];
    }

    /** The last deadline mostly belongs near the bottom, so the hole goes all the way down before that is placed. */
    void removeFirst() {
        int last = --size;
        int hole = 0;
        for (int child = 1; child < last; child = 2 * hole + 1) {
            int least = child + 1 < last && precedes(timeAt(child + 1), keyAt(child + 1), child) ? child + 1 : child;
            set(hole, timeAt(least), queueAt(least), keyAt(least));
            hole = least;
        }
        rise(hole, timeAt(last), queueAt(last), keyAt(last));
        if (size * WIDTH <= heap.length / 4 && heap.length > LEAST_CAPACITY * WIDTH) {
            resize(size);
        }
    }

    int size() {
        return size;
    }

    boolean isFull() {
        return size == MOST_CAPACITY;
    }

    /** Gives back its memory. */
    void discard() {
        size = 0;
        resize(0);
    }

    @Override
    public int compareTo(DeadlineHeap other) {
        int byTime = Long.compare(timeAt(0), other.timeAt(0));
        return byTime != 0 ? byTime : Long.compare(keyAt(0), other.keyAt(0));
    }

    private void rise(int from, long time, long queue, long key) {
        int hole = from;
        while (hole > 0 && precedes(time, key, (hole - 1) / 2)) {
            int parent = (hole - 1) / 2;
            set(hole, timeAt(parent), queueAt(parent), keyAt(parent));
            hole = parent;
        }
        set(hole, time, queue, key);
    }

    private boolean precedes(long time, long key, int at) {
        return time < timeAt(at) || (time == timeAt(at) && key < keyAt(at));
    }

    private void set(int at, long time, long queue, long key) {
        heap[at * WIDTH] = time;
        heap[at * WIDTH + 1] = queue;
        heap[at * WIDTH + 2] = key;
    }

    private void resize(int capacity) {
        footprint.add((long) Long.BYTES * (capacity * WIDTH - heap.length));
        heap = Arrays.copyOf(heap, capacity * WIDTH);
    }
}
