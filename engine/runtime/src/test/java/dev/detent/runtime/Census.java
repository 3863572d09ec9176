package dev.detent.runtime;

import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.store.Log;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts what happened in a run, so that a test can tell that its seeds reach what they are meant to. */
public final class Census {
    /** What shows in the machine itself. */
    public enum Event {
        INLINE_SYNC,
        HANDED_OVER_SYNC,
        CHECKPOINT,
        COLD_READ,
        SPILL,
        COMPACTION,
        SEGMENT_RELEASE,
        EXPIRY,
        TAKEOVER
    }

    private final Map<Enum<?>, Integer> counts = new LinkedHashMap<>();
    private long trace;

    public void count(Enum<?> event) {
        counts.merge(event, 1, Integer::sum);
        trace(event.name().hashCode());
    }

    public int countOf(Enum<?> event) {
        return counts.getOrDefault(event, 0);
    }

    public Map<Enum<?>, Integer> counts() {
        return counts;
    }

    public void trace(long fact) {
        trace = trace * 1_000_003 + fact;
    }

    /** A digest of all events, batches and deliveries, in their order. */
    public long trace() {
        return trace;
    }

    /** Spilling writes no record, so it shows only in the index. */
    public void lookForSpill(MessageIndex messages) {
        for (StoredMessage at = messages.ceiling(0); at != null; at = messages.ceiling(at.number() + 1)) {
            if (!at.isDurable() && at.cachedBody() == null) {
                count(Event.SPILL);
                return;
            }
        }
    }

    /** Returns a log that passes each call on, and counts it. */
    Log watch(Log log) {
        return (Log) Proxy.newProxyInstance(
                Log.class.getClassLoader(), new Class<?>[] {Log.class}, (proxy, method, arguments) -> {
                    long durable = log.durablePosition();
                    Object result;
                    try {
                        result = method.invoke(log, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                    switch (method.getName()) {
                        case "append" -> countRecords(((ByteBuffer) arguments[0]).duplicate());
                        case "flush" ->
                            count(log.durablePosition() > durable ? Event.INLINE_SYNC : Event.HANDED_OVER_SYNC);
                        case "checkpoint" -> count(Event.CHECKPOINT);
                        case "read" -> count(Event.COLD_READ);
                        case "release" -> count(Event.SEGMENT_RELEASE);
                        default -> {}
                    }
                    return result;
                });
    }

    private void countRecords(ByteBuffer batch) {
        trace(batch.hashCode());
        try {
            Journal.replay(batch, change -> {
                if (change instanceof Change.Moved) {
                    count(Event.COMPACTION);
                } else if (change instanceof Change.Expired) {
                    count(Event.EXPIRY);
                }
            });
        } catch (UncheckedIOException newerFormat) {
            // A test is playing a later release, whose records this one cannot count.
        }
    }
}
