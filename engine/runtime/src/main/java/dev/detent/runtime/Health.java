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
    HELD("Held: the engine was restored or salvaged, and admits only administrators until `detent release`"),
    RECOVERING("The engine is recovering its store"),
    STANDBY("The engine is a standby"),
    JOINING("The engine is catching up with its group, and has no vote yet"),
    NO_ACTIVE_MEMBER(
            "The engine is a standby, and sees no active member: there is no quorum, the store is out of reach,"
                    + " or a takeover is under way"),
    STORE_STALLED("The engine is waiting for its store, which does not answer"),
    BUSY("The engine's thread has not answered for " + HealthCheck.PATIENCE.toSeconds() + " s"),
    HUNG("The engine's thread has not answered for " + HealthCheck.HANG.toSeconds() + " s"),
    STOPPED("The engine has stopped");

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
