package dev.detent.core.index;

import dev.detent.wire.Parcel;
import dev.detent.wire.message.EncodedMessage;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every message in the engine, once, by number. It knows which bodies are in memory, and how much of each segment is live. */
public final class MessageIndex {
    /** What a body costs beyond its own bytes, in memory or in the log. */
    private static final int OVERHEAD = 32;

    /** From this size on, the G1 collector may give an array whole regions of its own, and waste up to half of them. */
    private static final int LARGE_ARRAY_BYTES = 512 * 1024;

    private final RowTable<StoredMessage> rows;
    private final Long2LongOpenHashMap liveBytes = new Long2LongOpenHashMap();
    /** The later parts of each large message, which are rows too. */
    private final Long2ObjectLinkedOpenHashMap<LongList> chains = new Long2ObjectLinkedOpenHashMap<>();

    private long cachedBytes;
    private long vacatedBytes;

    public MessageIndex(Footprint footprint) {
        rows = new RowTable<>(StoredMessage.LAYOUT, footprint);
    }

    public static long segmentOf(long position) {
        return position >>> 32;
    }

    /** The log space that a message's body takes. */
    static long weightOf(StoredMessage message) {
        return (long) message.length() + OVERHEAD;
    }

    /** The heap that a message's body may take. */
    public static long heapWeightOf(StoredMessage message) {
        long weight = weightOf(message);
        return weight < LARGE_ARRAY_BYTES ? weight : 2 * weight;
    }

    public void add(long number, long position, int length, int idHash, int correlationHash, long groupKey) {
        StoredMessage message = rows.append(number);
        message.initialise(position, length, idHash, correlationHash, groupKey);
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
            cachedBytes -= heapWeightOf(message);
        }
        LongList pieces = chains.isEmpty() ? null : chains.remove(message.number());
        rows.remove(message.page, message.slot);
        if (pieces != null) {
            pieces.forEach(this::dropReference);
        }
    }

    /** Removes a message with its last reference. */
    public void dropReference(long number) {
        StoredMessage message = get(number);
        message.addReferences(-1);
        if (message.references() == 0) {
            remove(message);
        }
    }

    public void chain(long number, LongList pieces) {
        // A salvage goes on after a record that does not fit, so that must change nothing.
        get(number);
        pieces.forEach(this::get);
        chains.put(number, pieces);
        pieces.forEach(piece -> get(piece).addReferences(1));
    }

    public LongList piecesOf(long number) {
        return chains.isEmpty() ? LongList.of() : chains.getOrDefault(number, LongList.of());
    }

    public LongSet largeMessages() {
        return chains.keySet();
    }

    public int bytesInPiecesOf(long number) {
        LongList pieces = piecesOf(number);
        int bytes = 0;
        for (int i = 0; i < pieces.size(); i++) {
            bytes += get(pieces.getLong(i)).length();
        }
        return bytes;
    }

    /** The length that {@code MAXMSGL} limits, of an entry's message or a changed copy of it. */
    public long contentLengthOf(Entry entry, EncodedMessage message) {
        return (long) message.contentLength() + bytesInPiecesOf(entry.message());
    }

    /** The entry's encoded message, if it is in memory. */
    public byte @Nullable [] cachedBodyOf(Entry entry) {
        return get(entry.message()).cachedBody();
    }

    public long wholeLengthOf(long number) {
        return (long) get(number).length() + bytesInPiecesOf(number);
    }

    /** Only a subscription's entry is sure to have the order of its publication, and so to show its position. */
    public Parcel parcel(Entry entry, int deliveryCount, byte[] body, boolean ofSubscription) {
        boolean retained = ofSubscription && get(entry.message()).hasMark(StoredMessage.RETAINED);
        return new Parcel(
                entry.key(),
                deliveryCount,
                bytesInPiecesOf(entry.message()),
                body,
                retained ? Backlog.orderOf(entry.key()) : 0);
    }

    public void cache(StoredMessage message, byte[] body) {
        if (message.cachedBody() == null) {
            message.page.attach(message.slot, body);
            cachedBytes += heapWeightOf(message);
        }
    }

    public void evict(StoredMessage message) {
        if (message.cachedBody() != null) {
            message.page.attach(message.slot, null);
            cachedBytes -= heapWeightOf(message);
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
