package dev.detent.store;

import java.io.IOException;

/** Something that was stored durably is missing or has changed. */
final class DamageException extends IOException {
    private static final long serialVersionUID = 1;

    DamageException(String path, long offset, String problem) {
        super("The store is damaged: " + path + " at offset " + offset + ": " + problem
                + ". Restore the data folder from a backup.");
    }
}
