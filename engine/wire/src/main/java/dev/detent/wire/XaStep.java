package dev.detent.wire;

/** What a transaction manager asks of a branch. Constants travel by ordinal, so new ones go last. */
public enum XaStep {
    START,
    JOIN,
    RESUME,
    SUSPEND,
    END,
    /** Ends the session's work, and dooms the branch. */
    FAIL,
    PREPARE,
    COMMIT,
    COMMIT_ONE_PHASE,
    ROLLBACK,
    FORGET
}
