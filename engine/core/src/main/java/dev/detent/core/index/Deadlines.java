package dev.detent.core.index;

import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import it.unimi.dsi.fastutil.objects.ObjectHeaps;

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

    /** A sweep of one heap takes out far more than so many deadlines, on average. */
    private static final int CALLS_PER_SWEEP = 32;

    private final Footprint footprint;
    /** In heap order. They take no more, and none is empty. */
    private final ObjectArrayList<DeadlineHeap> closed = ObjectArrayList.wrap(new DeadlineHeap[0]);

    private DeadlineHeap open;
    private int size;
    private int sweepAt;
    private int callsSinceSweep;

    public Deadlines(Footprint footprint) {
        this.footprint = footprint;
        open = new DeadlineHeap(footprint);
    }

    public void add(long time, long queue, long key) {
        if (open.isFull()) {
            closed.add(open);
            ObjectHeaps.upHeap(closed.elements(), closed.size(), closed.size() - 1, null);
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
        } else if (closed.get(0).size() == 1) {
            takeClosed(0).discard();
        } else {
            closed.get(0).removeFirst();
            ObjectHeaps.downHeap(closed.elements(), closed.size(), 0, null);
        }
    }

    /**
     * Call it whenever an entry comes or goes. Once the deadlines of entries that have gone must be the greater part, it sweeps them out, a
     * heap at a time, so that no call takes long.
     */
    public void sweepIfOver(long mostAlive, Presence presence) {
        if (size <= 2 * mostAlive + DeadlineHeap.MOST_CAPACITY || ++callsSinceSweep < CALLS_PER_SWEEP) {
            return;
        }
        callsSinceSweep = 0;
        sweepAt = (sweepAt + 1) % closed.size();
        DeadlineHeap heap = takeClosed(sweepAt);
        size -= heap.size();
        for (int at = 0; at < heap.size(); at++) {
            if (presence.test(heap.queueAt(at), heap.keyAt(at))) {
                add(heap.timeAt(at), heap.queueAt(at), heap.keyAt(at));
            }
        }
        heap.discard();
    }

    public void clear() {
        closed.forEach(DeadlineHeap::discard);
        closed.clear();
        open.discard();
        size = 0;
    }

    public int size() {
        return size;
    }

    private DeadlineHeap takeClosed(int at) {
        DeadlineHeap last = closed.pop();
        if (at == closed.size()) {
            return last;
        }
        DeadlineHeap taken = closed.set(at, last);
        ObjectHeaps.upHeap(closed.elements(), closed.size(), at, null);
        ObjectHeaps.downHeap(closed.elements(), closed.size(), at, null);
        return taken;
    }

    private DeadlineHeap first() {
        return isFirstOpen() ? open : closed.get(0);
    }

    private boolean isFirstOpen() {
        return closed.isEmpty() || (open.size() > 0 && open.compareTo(closed.get(0)) < 0);
    }
}
