package dev.detent.runtime;

/** What an engine does with a client that connects. {@link Health} tells a supervisor more. */
public enum Condition {
    READY(Health.READY),
    HELD(Health.HELD),
    STANDBY(Health.STANDBY),
    STALLED(Health.STORE_STALLED),
    STOPPED(Health.STOPPED);

    private final Health health;

    Condition(Health health) {
        this.health = health;
    }

    /** The engine's health, if no more is known of it. */
    Health health() {
        return health;
    }
}
