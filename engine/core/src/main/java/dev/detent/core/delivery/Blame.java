package dev.detent.core.delivery;

/** Why a delivery goes back to its queue, which decides how it is counted. */
public enum Blame {
    /** No application saw it, so the delivery does not count. */
    UNSEEN,
    /** An application may have seen it, and is gone for a reason that may lie elsewhere. */
    UNKNOWN,
    /** An application saw it and failed. Only this counts towards dead-lettering. */
    FAILED
}
