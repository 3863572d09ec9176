package dev.detent.core.index;

import org.jspecify.annotations.Nullable;

/** A message's row in the {@link MessageIndex}, valid until a message is added or removed. */
public final class StoredMessage {
    static final RowTable.Layout<StoredMessage> LAYOUT = new RowTable.Layout<>(2, 4, StoredMessage::new);

    /** The position of a body that is in memory alone. */
    public static final long NOWHERE = 0;

    public static final long NO_GROUP = 0;

    /** The mark of a message whose sender asked to be told if it expires. */
    public static final int REPORTS_EXPIRY = 1;

    /** The mark of a publication that a topic object retains, so that it has a position. */
    public static final int RETAINED = 2;

    private static final int POSITION = 0;
    private static final int GROUP_KEY = 1;
    private static final int LENGTH = 0;
    private static final int REFERENCES = 1;
    private static final int ID_HASH = 2;
    private static final int CORRELATION_HASH = 3;
    private static final int DURABLE_BIT = 1 << 31;
    private static final int MARKS_SHIFT = 29;

    final Page page;
    final int slot;

    private StoredMessage(Page page, int slot) {
        this.page = page;
        this.slot = slot;
    }

    void initialise(long position, int length, int idHash, int correlationHash, long groupKey) {
        page.setLong(slot, POSITION, position);
        page.setLong(slot, GROUP_KEY, groupKey);
        page.setInt(slot, LENGTH, length);
        page.setInt(slot, REFERENCES, position == NOWHERE ? 0 : DURABLE_BIT);
        page.setInt(slot, ID_HASH, idHash);
        page.setInt(slot, CORRELATION_HASH, correlationHash);
    }

    public long number() {
        return page.key(slot);
    }

    /** Where the log holds the body, or {@link #NOWHERE}. */
    public long position() {
        return page.getLong(slot, POSITION);
    }

    void setPosition(long position) {
        page.setLong(slot, POSITION, position);
    }

    public int length() {
        return page.getInt(slot, LENGTH);
    }

    /** Whether a restart brings it back. A body can be in the log merely because memory was short. */
    public boolean isDurable() {
        return (page.getInt(slot, REFERENCES) & DURABLE_BIT) != 0;
    }

    /** How many queues hold it, or how many messages have it as a piece: none until its send commits. */
    public int references() {
        return page.getInt(slot, REFERENCES) & ((1 << MARKS_SHIFT) - 1);
    }

    public void addReferences(int change) {
        page.setInt(slot, REFERENCES, page.getInt(slot, REFERENCES) + change);
    }

    public int marks() {
        return (page.getInt(slot, REFERENCES) & ~DURABLE_BIT) >>> MARKS_SHIFT;
    }

    public boolean hasMark(int mark) {
        return (marks() & mark) != 0;
    }

    public void mark(int marks) {
        page.setInt(slot, REFERENCES, page.getInt(slot, REFERENCES) | marks << MARKS_SHIFT);
    }

    public int idHash() {
        return page.getInt(slot, ID_HASH);
    }

    public int correlationHash() {
        return page.getInt(slot, CORRELATION_HASH);
    }

    /** Packs the hash of a group's ID, and whether a message is its last, into a positive number. */
    public static long groupKey(long hash, boolean last) {
        return (hash >>> 2 | 1L << 61) << 1 | (last ? 1 : 0);
    }

    /** As made by {@link #groupKey(long, boolean)}, or {@link #NO_GROUP}. */
    public long groupKey() {
        return page.getLong(slot, GROUP_KEY);
    }

    public long group() {
        return groupKey() >>> 1;
    }

    public boolean endsGroup() {
        return (groupKey() & 1) != 0;
    }

    /** The encoded message, if it is in memory. */
    public byte @Nullable [] cachedBody() {
        return page.attachment(slot);
    }
}
