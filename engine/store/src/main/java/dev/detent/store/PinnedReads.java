package dev.detent.store;

import dev.detent.store.Log.Extent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Runs a log's reads off its owner's thread, and holds released segments back until no read needs them. */
public final class PinnedReads {
    /** Fetches bytes from storage, and may block. */
    public interface Source {
        List<byte[]> read(List<Extent> extents) throws IOException;
    }

    private final LogState logState;
    private final OwnerNotifier owner;
    private final Lane lane;
    private final Runnable onFree;
    private final Map<Long, Integer> pins = new HashMap<>();
    private final Set<Long> released = new HashSet<>();

    /** {@code onFree} runs on the owner's thread when {@link #takeFree} may have something. */
    public PinnedReads(LogState logState, OwnerNotifier owner, Lane lane, Runnable onFree) {
        this.logState = logState;
        this.owner = owner;
        this.lane = lane;
        this.onFree = onFree;
    }

    /** Does {@link Log#read}. */
    public void read(List<Extent> extents, Source source, Consumer<List<byte[]>> result) {
        List<Extent> wanted = List.copyOf(extents);
        logState.checkReadable(wanted);
        long[] segments = wanted.stream()
                .mapToLong(extent -> Log.segmentOf(extent.position()))
                .distinct()
                .toArray();
        pin(segments);
        lane.submit(() -> {
            List<byte[]> bytes = source.read(wanted);
            owner.tell(() -> {
                if (unpin(segments)) {
                    onFree.run();
                }
                result.accept(bytes);
            });
        });
    }

    /** Does {@link Log#release}. */
    public void release(long segment) {
        if (logState.release(segment)) {
            synchronized (this) {
                released.add(segment);
            }
            onFree.run();
        }
    }

    /** Hands over, to any thread, the released segments that no read needs. */
    public synchronized List<Long> takeFree() {
        List<Long> free = new ArrayList<>(released);
        free.removeIf(pins::containsKey);
        free.forEach(released::remove);
        return free;
    }

    /** For a closing log, whose reads will not run. */
    public synchronized void unpinAll() {
        pins.clear();
    }

    private synchronized void pin(long[] segments) {
        for (long segment : segments) {
            pins.merge(segment, 1, Integer::sum);
        }
    }

    /** Returns whether any release is waiting. */
    private synchronized boolean unpin(long[] segments) {
        for (long segment : segments) {
            pins.computeIfPresent(segment, (unused, count) -> count == 1 ? null : count - 1);
        }
        return !released.isEmpty();
    }
}
