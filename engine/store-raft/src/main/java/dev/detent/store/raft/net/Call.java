package dev.detent.store.raft.net;

/** What one member asks of another. Constants travel by ordinal, so new ones go last. */
public enum Call {
    /** Asks for its status. */
    GREET,
    APPEND_ENTRIES,
    REQUEST_VOTE,
    INSTALL_SNAPSHOT,
    START_ELECTION,
    /** Asks for the state of its replica. */
    DESCRIBE,
    /** Asks for a part of one of its files. */
    READ,
    /** Asks it to check one of its files, so that no damage is copied. */
    CHECK
}
