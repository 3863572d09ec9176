package dev.detent.bridge.state;

/** What is counted for each route. They are stored by name. */
public enum Count {
    /** Removed from the source: the sum of the next three. */
    TAKEN,
    DELIVERED,
    /** Set aside on the source's side. */
    REFUSED,
    /** Publications that the bridge itself had made, and did not send back. */
    ECHOES,
    /** Delivered, although this host's clock said that they had expired. */
    LATE
}
