package dev.detent.wire.admin;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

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
    VIEW,
    /** Is an administrator, as a stored user with the attribute of this name is. */
    ADMIN;

    /** Stands for an empty list. */
    public static final String NONE = "NONE";

    /** Those over objects, as opposed to their messages. */
    public static final Set<Right> ADMINISTRATIVE =
            Collections.unmodifiableSet(EnumSet.of(CHG, CLR, CRT, CTRL, CTRLX, DLT, DSP, MONITOR, ADMIN));

    /** As MQSC lists them. */
    public static String list(Collection<Right> rights) {
        return rights.isEmpty()
                ? NONE
                : rights.stream().map(Right::name).sorted().collect(joining(","));
    }
}
