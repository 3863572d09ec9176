package dev.detent.wire.admin;

/** What the statistics count. A row has each twice: since the last reset, and under {@link #recent}. */
public enum Figure {
    GETS,
    VALIDGETS,
    EMPTYGETS,
    DESTRUCTIVE,
    BROWSING,
    NEXT,
    SPECIFIC,
    INDEXED,
    SCANNED,
    EXAMINED,
    SKIPPED,
    WOKEN,
    GIVENBACK,
    WAITED,
    PUTS,
    OPENS,
    CONNECTS;

    /** The key of the count over the last one to two minutes. */
    public String recent() {
        return "RECENT" + name();
    }
}
