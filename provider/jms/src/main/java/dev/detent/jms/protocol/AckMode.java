package dev.detent.jms.protocol;

/** When a delivery that was dealt with is acknowledged, outside an XA branch. */
public enum AckMode {
    /** Before the next is handed over. */
    EACH,
    /** Soon, together with others. */
    GATHERED,
    /** By {@link ClientSession#commit}. */
    ON_COMMIT
}
