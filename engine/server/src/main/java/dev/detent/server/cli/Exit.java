package dev.detent.server.cli;

/** The exit codes. Scripts rely on the numbers. */
public enum Exit {
    DONE(0, "Done."),
    FAILED(1, "Failed: the engine refused or was lost, or its store, a file or the output failed."),
    USAGE(2, "A bad option or setting."),
    UNREACHABLE(3, "The engine cannot be reached."),
    IN_USE(4, "The port or the data folder is in use."),
    INCOMPLETE(5, "Not all of the messages were received, exported, sent back or found."),
    DAMAGED(6, "A store or backup is damaged, but nothing in it is lost."),
    LOST(7, "A store or backup is damaged, and messages or records are lost."),
    FINDINGS(8, "The diagnosis has findings."),
    UNFINISHED(9, "A quiesce ran out of time.");

    public final int code;
    final String meaning;

    Exit(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }
}
