package dev.detent.core.delivery;

/** The far end of a consumer. */
public interface Recipient {
    /** Whether it can take a message now. After saying no, it calls {@link Consumer#wake} when it can. */
    boolean hasRoom();

    /**
     * Takes the next delivery.
     *
     * @param lifetime the milliseconds left, or 0 for no limit
     * @param visibleAfter the log position that must be durable before the message is passed on
     */
    void deliver(int round, int deliveryCount, long lifetime, byte[] message, long visibleAfter);
}
