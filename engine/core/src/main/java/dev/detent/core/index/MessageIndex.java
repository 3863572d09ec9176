package dev.detent.core.index;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every message in the engine, once, by number. It knows which bodies are in memory, and how much of each segment is live. */
public final class MessageIndex {
    /** What a body costs beyond its own bytes, in memory or in the log. */
    private static final int OVERHEAD = 32;

    private final RowTable<StoredMessage> rows;
    private final Long2LongOpenHashMap liveBytes = new Long2LongOpenHashMap();
    private long cachedBytes;
    private long vacatedBytes;

    public MessageIndex(Footprint footprint) {
        rows = new RowTable<>(StoredMessage.LAYOUT, footprint);
    }

    public static long segmentOf(long position) {
        return position >>> 32;
    }

    /** The memory or log space that a message's body takes. */
    public static long weightOf(StoredMessage message) {
        return (long) message.length() + OVERHEAD;
    }

    public void add(long number, long position, int length, int idHash, int correlationHash) {
        StoredMessage message = rows.append(number);
        message.initialise(position, length, idHash, correlationHash);
        occupy(message);
    }

    public void move(StoredMessage message, long position) {
        vacate(message);
        message.setPosition(position);
        occupy(message);
    }

    public void remove(StoredMessage message) {
        vacate(message);
        if (message.cachedBody() != null) {
            cachedBytes -= weightOf(message);
        }
        rows.remove(message.page, message.slot);
    }

    public void cache(StoredMessage message, byte[] body) {
        if (message.cachedBody() == null) {
            message.page.attach(message.slot, body);
            cachedBytes += weightOf(message);
        }
    }

    public void evict(StoredMessage message) {
        if (message.cachedBody() != null) {
            message.page.attach(message.slot, null);
            cachedBytes -= weightOf(message);
        }
    }

    public @Nullable StoredMessage find(long number) {
        return rows.find(number);
    }

    public StoredMessage get(long number) {
        StoredMessage message = rows.find(number);
        if (message == null) {
            throw new IllegalStateException("Message " + number + " is not in the index");
        }
        return message;
    }

    public @Nullable StoredMessage ceiling(long number) {
        return rows.ceiling(number);
    }

    public @Nullable StoredMessage cachedCeiling(long number) {
        return rows.attachedCeiling(number);
    }

    public Supplier<@Nullable StoredMessage> freeze() {
        return rows.freeze();
    }

    public int size() {
        return rows.size();
    }

    public long cachedBytes() {
        return cachedBytes;
    }

    public long liveBytes(long segment) {
        return liveBytes.get(segment);
    }

    /** The log space that has become dead so far. While it stands still there is nothing new to reclaim. */
    public long vacatedBytes() {
        return vacatedBytes;
    }

    private void occupy(StoredMessage message) {
        if (message.position() != StoredMessage.NOWHERE) {
            liveBytes.addTo(segmentOf(message.position()), weightOf(message));
        }
    }

    private void vacate(StoredMessage message) {
        if (message.position() != StoredMessage.NOWHERE) {
            long segment = segmentOf(message.position());
            long weight = weightOf(message);
            vacatedBytes += weight;
            if (liveBytes.addTo(segment, -weight) == weight) {
                liveBytes.remove(segment);
            }
        }
    }
}
