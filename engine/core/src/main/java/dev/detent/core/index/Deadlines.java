package dev.detent.core.index;

import it.unimi.dsi.fastutil.objects.ObjectHeapPriorityQueue;
import java.util.ArrayList;
import java.util.List;

/**
 * Entries by time. Ties go by key, because delays that end together may be ended over several turns, with deliveries
 * between. An entry that leaves its queue stays here until it is due, or is swept out.
 *
 * <p>It is a heap of small heaps: one large array would stall the engine whenever it was resized.
 */
public final class Deadlines {
    /** Tells whether a queue still has an entry. */
    public interface Presence {
        boolean test(long queue, long key);
    }

    private final Footprint footprint;
    /** They take no more, and none is empty. */
    private final ObjectHeapPriorityQueue<DeadlineHeap> closed = new ObjectHeapPriorityQueue<>();

    private DeadlineHeap open;
    private int size;

    public Deadlines(Footprint footprint) {
        this.footprint = footprint;
        open = new DeadlineHeap(footprint);
    }

    public void add(long time, long queue, long key) {
        if (open.isFull()) {
            closed.enqueue(open);
            open = new DeadlineHeap(footprint);
        }
        open.add(time, queue, key);
        size++;
    }

    /** The earliest time, or {@link Long#MAX_VALUE}. */
    public long firstTime() {
        return size == 0 ? Long.MAX_VALUE : first().timeAt(0);
    }

    public long firstQueue() {
        return first().queueAt(0);
    }

    public long firstKey() {
        return first().keyAt(0);
    }

    public void removeFirst() {
        size--;
        if (isFirstOpen()) {
            open.removeFirst();
        } else if (closed.first().size() == 1) {
            closed.dequeue().discard();
        } else {
            closed.first().removeFirst();
            closed.changed();
        }
    }

    /** Sweeps out the deadlines of entries that have gone, once they must be the greater part. */
    public void sweepIfOver(long mostAlive, Presence presence) {
        if (size > 2 * mostAlive + 1024) {
            retain(presence);
        }
    }

    public void retain(Presence presence) {
        List<DeadlineHeap> old = new ArrayList<>();
        while (!closed.isEmpty()) {
            old.add(closed.dequeue());
        }
        old.add(open);
        open = new DeadlineHeap(footprint);
        size = 0;
        for (DeadlineHeap heap : old) {
            for (int at = 0; at < heap.size(); at++) {
                if (presence.test(heap.queueAt(at), heap.keyAt(at))) {
                    add(heap.timeAt(at), heap.queueAt(at), heap.keyAt(at));
                }
            }
            heap.discard();
        }
    }

    public int size() {
        return size;
    }

    private DeadlineHeap first() {
        return isFirstOpen() ? open : closed.first();
    }

    private boolean isFirstOpen() {
        return closed.isEmpty() || (open.size() > 0 && open.compareTo(closed.first()) < 0);
    }
}
