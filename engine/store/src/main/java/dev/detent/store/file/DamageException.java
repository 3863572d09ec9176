package dev.detent.store.file;

import java.io.IOException;

/** Something that was stored durably is missing or has changed. */
final class DamageException extends IOException {
    private static final long serialVersionUID = 1;

    private final String finding;

    DamageException(String path, long offset, String problem) {
        this(path + " at offset " + offset + ": " + problem);
    }

    private DamageException(String finding) {
        super("The store is damaged: " + finding + ". Run `detent verify` to see what is affected and to salvage the"
                + " rest, or restore a backup.");
        this.finding = finding;
    }

    /** The place and the problem, without advice. */
    String finding() {
        return finding;
    }
}
