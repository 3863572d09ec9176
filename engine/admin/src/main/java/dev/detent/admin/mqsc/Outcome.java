package dev.detent.admin.mqsc;

/** How a command ended. */
public enum Outcome {
    DONE,
    /** Carried out, except for an attribute that Detent does not support. */
    PARTLY_DONE,
    FAILED,
    SYNTAX_ERROR
}
