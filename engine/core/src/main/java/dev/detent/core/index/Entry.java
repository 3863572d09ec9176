package dev.detent.core.index;

/** A message's place in one {@link Backlog}, valid until that backlog gains or loses an entry. */
public final class Entry {
    static final RowTable.Layout<Entry> LAYOUT = new RowTable.Layout<>(4, 2, Entry::new);

    /** The expiry time of a message without a lifetime. */
    public static final long NEVER = 0;

    private static final int MESSAGE = 0;
    private static final int EXPIRES_AT = 1;
    private static final int DUE_AT = 2;
    private static final int DELAY_END = 3;
    private static final int STATE = 0;
    private static final int FAILURES = 1;
    private static final int DURABLE_BIT = 1 << 31;
    private static final int HELD_BIT = 1 << 30;
    private static final int DELAYED_BIT = 1 << 29;
    private static final int GROUPED_BIT = 1 << 28;
    private static final int SET_ASIDE_BIT = 1 << 27;
    private static final int DELIVERIES_MASK = SET_ASIDE_BIT - 1;

    final Page page;
    final int slot;

    private Entry(Page page, int slot) {
        this.page = page;
        this.slot = slot;
    }

    void initialise(long message, long expiresAt, boolean durable, boolean grouped) {
        page.setLong(slot, MESSAGE, message);
        page.setLong(slot, EXPIRES_AT, expiresAt);
        page.setLong(slot, DUE_AT, 0);
        page.setInt(slot, STATE, (durable ? DURABLE_BIT : 0) | (grouped ? GROUPED_BIT : 0));
        page.setInt(slot, FAILURES, 0);
    }

    /** Keys rise in the order of delivery. */
    public long key() {
        return page.key(slot);
    }

    /** The message's number in the {@link MessageIndex}. */
    public long message() {
        return page.getLong(slot, MESSAGE);
    }

    /** When its lifetime has certainly ended: in engine time, or {@link #NEVER}. */
    public long expiresAt() {
        return page.getLong(slot, EXPIRES_AT);
    }

    public void setExpiresAt(long time) {
        page.setLong(slot, EXPIRES_AT, time);
    }

    public boolean hasExpired(long now) {
        return expiresAt() != NEVER && expiresAt() <= now;
    }

    public boolean isDurable() {
        return (state() & DURABLE_BIT) != 0;
    }

    /** Whether a consumer has it. No restart keeps this. */
    public boolean isHeld() {
        return (state() & HELD_BIT) != 0;
    }

    void setHeld(boolean held) {
        set(HELD_BIT, held);
    }

    /** Whether it is waiting out a delivery delay or a back-off. */
    public boolean isDelayed() {
        return (state() & DELAYED_BIT) != 0;
    }

    /** When its delay or back-off ends, or 0 if it is not delayed. */
    public long delayEnd() {
        return isDelayed() ? page.getLong(slot, DELAY_END) : 0;
    }

    /** The engine time from which its age counts: its commit, or the end of its delivery delay, which may lie ahead. */
    public long waitingSince() {
        return Math.max(Backlog.timeOf(key()), page.getLong(slot, DUE_AT));
    }

    void delayUntil(long time) {
        set(DELAYED_BIT, true);
        page.setLong(slot, DELAY_END, time);
        if (deliveries() == 0) {
            page.setLong(slot, DUE_AT, time);
        }
        page.countScheduled(isScheduled() ? 1 : 0);
    }

    void endDelay() {
        page.countScheduled(isScheduled() ? -1 : 0);
        set(DELAYED_BIT, false);
    }

    /** Whether its delay is a delivery delay, and not a back-off. */
    private boolean isScheduled() {
        return page.getLong(slot, DELAY_END) == page.getLong(slot, DUE_AT);
    }

    /** Whether it would have expired, were some doubted downtime certain. */
    public boolean isSetAside() {
        return (state() & SET_ASIDE_BIT) != 0;
    }

    void setAside(boolean aside) {
        set(SET_ASIDE_BIT, aside);
    }

    /** Whether it is neither held, delayed nor set aside. */
    public boolean isAvailable() {
        return (state() & (HELD_BIT | DELAYED_BIT | SET_ASIDE_BIT)) == 0;
    }

    public boolean isGrouped() {
        return (state() & GROUPED_BIT) != 0;
    }

    /** How often an application may have seen it. */
    public int deliveries() {
        return state() & DELIVERIES_MASK;
    }

    /** How many of those deliveries count towards dead-lettering. */
    public int failures() {
        return page.getInt(slot, FAILURES);
    }

    public void setCounts(int deliveries, int failures) {
        page.setInt(slot, FAILURES, Math.min(failures, DELIVERIES_MASK));
        page.setInt(slot, STATE, (state() & ~DELIVERIES_MASK) | Math.min(deliveries, DELIVERIES_MASK));
    }

    private int state() {
        return page.getInt(slot, STATE);
    }

    private void set(int bit, boolean on) {
        page.setInt(slot, STATE, (state() & ~bit) | (on ? bit : 0));
    }
}
