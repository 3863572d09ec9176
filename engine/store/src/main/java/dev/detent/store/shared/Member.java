package dev.detent.store.shared;

/**
 * An engine that shares a store.
 *
 * @param id tells it from the other members
 * @param address {@code HOST:PORT} for clients; empty if it has no port, or has not told it yet
 * @param lagBytes how much of the log it has still to take in; -1 if that is not known here
 * @param highestFormat the highest format level that its release can read; 0 if that is not known here
 */
public record Member(String id, String address, Role role, long lagBytes, int highestFormat) {
    public enum Role {
        ACTIVE,
        STANDBY,
        /** Not heard from lately. */
        ABSENT,
        /** Is catching up, and has no vote yet. */
        JOINING,
        /** Votes, but will not be active, since its copy of the log is damaged. */
        DAMAGED
    }
}
