package dev.detent.runtime;

/**
 * How an engine is, for those who supervise it. It counts as alive unless a restart would help: one that waits for its
 * store or its group would only wait again.
 */
public enum Health {
    READY("The engine is ready"),
    /** Still ready, since only its consumers can cure it. */
    DISK_FULL("The store is full, so persistent sends are refused while consumers drain it"),
    QUIESCING("The engine is quiescing, and takes no new work until `detent quiesce --undo`"),
    HELD(Engine.Condition.HELD.meaning()),
    RECOVERING("The engine is recovering its store"),
    STANDBY(Engine.Condition.STANDBY.meaning()),
    JOINING("The engine is catching up with its group, and has no vote yet"),
    NO_ACTIVE_MEMBER(
            "The engine is a standby, and sees no active member: there is no quorum, the store is out of reach,"
                    + " or a takeover is under way"),
    STORE_STALLED(Engine.Condition.STALLED.meaning()),
    BUSY("The engine's thread has not answered for " + Examiner.PATIENCE.toSeconds() + " s"),
    HUNG("The engine's thread has not answered for " + Examiner.HANG.toSeconds() + " s"),
    STOPPED(Engine.Condition.STOPPED.meaning());

    private final String meaning;

    Health(String meaning) {
        this.meaning = meaning;
    }

    public String meaning() {
        return meaning;
    }

    public boolean isAlive() {
        return this != HUNG && this != STOPPED;
    }

    /** Whether new clients should come here. */
    public boolean isReady() {
        return this == READY || this == DISK_FULL;
    }

    /** Whether it has its place in a working group, so that the next member may be restarted. */
    public boolean isSettled() {
        return answersCommands() || this == STANDBY;
    }

    public boolean answersCommands() {
        return isReady() || this == QUIESCING || this == HELD;
    }
}
