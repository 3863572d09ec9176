package dev.detent.core.delivery;

import dev.detent.wire.Parcel;

/** The far end of a consumer. */
public interface Recipient {
    /** Whether it can take a message now. After saying no, it calls {@link Consumer#wake} when it can. */
    boolean hasRoom();

    /** The same, for a message of this length. After a no, {@link #hasRoom} says no too. */
    boolean hasRoomFor(int bytes);

    /** Says that the consumer gets no more until it has settled some of what it holds. */
    void withheld();

    /**
     * Takes the next delivery.
     *
     * @param settled the last delivery that the consumer has settled
     * @param lifetime the milliseconds left, or 0 for no limit
     * @param visibleAfter the log position that must be durable before any of this is passed on
     */
    void deliver(int round, long settled, boolean durable, long lifetime, Parcel parcel, long visibleAfter);
}
