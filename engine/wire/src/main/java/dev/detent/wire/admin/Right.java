package dev.detent.wire.admin;

/** What an authority record can grant, under IBM MQ's names. Constants are stored by ordinal, so new ones go last. */
public enum Right {
    ALTUSR,
    BROWSE,
    CHG,
    CLR,
    CONNECT,
    CRT,
    CTRL,
    CTRLX,
    DLT,
    DSP,
    GET,
    INQ,
    PASSALL,
    PASSID,
    PUB,
    PUT,
    RESUME,
    SET,
    SETALL,
    SETID,
    SUB,
    SYSTEM,
    /** Displays every object, and reads the metrics. */
    MONITOR,
    /** Lists and completes the XA branches of other users. */
    RECOVER,
    /** Sees the body of any message, by browsing or in a backup. */
    VIEW
}
