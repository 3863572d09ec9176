package dev.detent.core.link;

/** Gets a sender its connections. */
public interface Connector {
    /** Ends any connection and wait, and starts afresh if the sender {@link Sender#isWanted is wanted}. */
    void restart();
}
