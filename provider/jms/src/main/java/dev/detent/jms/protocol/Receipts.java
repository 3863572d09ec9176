package dev.detent.jms.protocol;

import dev.detent.wire.Mark;
import dev.detent.wire.Receipt;
import java.util.ArrayList;
import java.util.List;

/**
 * The receipts of one consumer's deliveries, from the first that is not known to be durably settled. The client numbers
 * deliveries once and for all, while each wire starts from 1; this converts between the two.
 */
final class Receipts {
    private static final int LEAST_CAPACITY = 4;
    private static final int KEPT_CAPACITY = 8192;

    /** Keeps its delivery's place, and is always stale: no delivery has this count. */
    private static final int CANCELLED = 0;

    private final int consumer;

    // Two rings, indexed by the low bits of a delivery's number. The count of an entry that is not durable is negated.
    private long[] keys = new long[LEAST_CAPACITY];
    private int[] counts = new int[LEAST_CAPACITY];

    private long dropped;
    private long last;
    private long offset;

    Receipts(int consumer) {
        this.consumer = consumer;
    }

    void add(long key, int deliveryCount, boolean durable) {
        long size = last - dropped;
        if (size == keys.length) {
            resize(2 * keys.length);
        } else if (keys.length > KEPT_CAPACITY && size < keys.length / 4) {
            resize(keys.length / 2);
        }
        int slot = slot(++last);
        keys[slot] = key;
        counts[slot] = durable ? deliveryCount : -deliveryCount;
    }

    private void resize(int capacity) {
        long[] newKeys = new long[capacity];
        int[] newCounts = new int[capacity];
        for (long delivery = dropped + 1; delivery <= last; delivery++) {
            int slot = (int) delivery & (capacity - 1);
            newKeys[slot] = keys[slot(delivery)];
            newCounts[slot] = counts[slot(delivery)];
        }
        keys = newKeys;
        counts = newCounts;
    }

    private int slot(long delivery) {
        return (int) delivery & (keys.length - 1);
    }

    /** Forgets deliveries that are durably settled. */
    void dropThrough(long delivery) {
        dropped = Math.max(dropped, delivery);
    }

    /** Forgets deliveries that were given back. Their numbers are used again. */
    void dropAfter(long delivery) {
        last = delivery;
    }

    /** Makes sure that a delivery is never reclaimed, and returns whether it would have been. */
    boolean cancel(long delivery) {
        boolean wasLive = isLive(delivery);
        if (wasLive) {
            counts[slot(delivery)] = CANCELLED;
        }
        return wasLive;
    }

    boolean isDurable(long delivery) {
        return counts[slot(delivery)] > 0;
    }

    boolean hasLiveThrough(long upTo) {
        for (long delivery = upTo; delivery > dropped; delivery--) {
            if (isLive(delivery)) {
                return true;
            }
        }
        return false;
    }

    private boolean isLive(long delivery) {
        return delivery > dropped && delivery <= last && counts[slot(delivery)] != CANCELLED;
    }

    long first() {
        return dropped + 1;
    }

    long last() {
        return last;
    }

    /** Numbers the deliveries as a new wire does once it is offered the returned receipts. */
    List<Receipt> renumber() {
        offset = dropped;
        List<Receipt> all = new ArrayList<>();
        for (long delivery = first(); delivery <= last; delivery++) {
            all.add(new Receipt(keys[slot(delivery)], Math.abs(counts[slot(delivery)])));
        }
        return all;
    }

    Mark mark(long delivery) {
        return new Mark(consumer, Math.max(0, delivery - offset));
    }

    /** The client's number for one of the present wire's. */
    long fromEngine(long delivery) {
        return delivery + offset;
    }
}
