package dev.detent.core.state;

/** Hears of a queue's traffic as it happens, never in a recovery. From within a call it may add or remove no message. */
public interface QueueWatcher {
    /** A message has been committed, and is available unless it is delayed. */
    void arrived(long key, boolean available);

    /** {@code taken} is false for a message that expired. */
    default void left(boolean taken) {}

    /** A message that was held or delayed can be delivered. {@code firstTime} says that it never could before. */
    default void becameAvailable(long key, boolean firstTime) {}

    default void lastConsumerClosed() {}

    default void refusedAsFull() {}
}
