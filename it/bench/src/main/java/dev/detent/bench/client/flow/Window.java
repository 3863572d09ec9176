package dev.detent.bench.client.flow;

import dev.detent.bench.client.round.Parameter;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Keeps producers within a fixed number of messages of the slowest audience. Threads meet here only once in a step of
 * many messages, and a full window stays shut until it is half empty, so that wake-ups are rare.
 */
final class Window {
    private static final int MAX_BYTES = 64 << 20;

    /** Longs between two consumers' counts, so that each has a cache line to itself. */
    private static final int SPACING = 16;

    private final int consumers;
    private final boolean broadcast;
    private final int size;
    private final int step;
    private final AtomicLongArray counts;
    private long granted;
    private boolean shut;

    Window(Route route) {
        consumers = route.consumers();
        broadcast = route.isBroadcast();
        // Messages that await their commit cannot be consumed, and must not keep the window shut.
        int least = 4 * route.batch() * route.producers();
        size = Math.max(least, Math.min(route.shape().get(Parameter.WINDOW), MAX_BYTES / route.size()));
        // Every thread's unfinished step together is a quarter of the window at most, so it always gets half empty.
        step = Integer.highestOneBit(Math.max(1, size / 4 / (route.producers() + route.consumers())));
        counts = new AtomicLongArray(slot(route.consumers() + 1));
    }

    /** Called by a producer before each send, with the number that it has sent so far. */
    void beforeSend(int sent) throws InterruptedException {
        if (isStep(sent)) {
            takeStep();
        }
    }

    /** Called by a consumer after each message, with the number that it has consumed so far. */
    void afterConsume(int consumer, long count) {
        counts.setRelease(slot(consumer), count);
        if (isStep(count)) {
            openIfHalfEmpty();
        }
    }

    /** How many messages every audience has consumed. */
    long consumed() {
        long sum = 0;
        long least = Long.MAX_VALUE;
        for (int consumer = 0; consumer < consumers; consumer++) {
            long count = counts.getAcquire(slot(consumer));
            sum += count;
            least = Math.min(least, count);
        }
        return broadcast ? least : sum;
    }

    private synchronized void takeStep() throws InterruptedException {
        while (shut || granted + step - consumed() > size) {
            shut = true;
            wait();
        }
        granted += step;
    }

    private synchronized void openIfHalfEmpty() {
        if (shut && granted - consumed() <= size / 2) {
            shut = false;
            notifyAll();
        }
    }

    private boolean isStep(long count) {
        return (count & (step - 1)) == 0;
    }

    private static int slot(int consumer) {
        return (consumer + 1) * SPACING;
    }
}
