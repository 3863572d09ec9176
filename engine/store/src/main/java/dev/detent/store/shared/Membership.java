package dev.detent.store.shared;

import java.util.List;

/** Who shares a store, and what an administrator can change about that. Any thread may call it. */
public interface Membership {
    /** The members as this one last saw them, itself included. It never waits. */
    List<Member> members();

    /** Whether this member does not yet count towards a majority. It never waits. */
    default boolean isJoining() {
        return false;
    }

    /** What the other members that are heard from have {@linkplain SharedStore#publishVoucher published}. It never waits. */
    default List<String> vouchers() {
        return List.of();
    }

    /**
     * Checks that the owner can hand over to a standby, and returns what starts that. The owner's log is then lost.
     *
     * @param id of the standby, or empty for any
     * @throws IllegalArgumentException if it cannot
     */
    default Runnable handOver(String id) {
        throw new IllegalArgumentException("Only a Raft group can hand over. Stop the active engine instead");
    }

    /**
     * Has the owner start to replace a member. {@link #members} shows how that goes.
     *
     * @param newcomer {@code ID@HOST:PORT}
     * @throws IllegalArgumentException if it cannot
     */
    default void replace(String id, String newcomer) {
        throw new IllegalArgumentException("Only a Raft group has members to replace");
    }
}
