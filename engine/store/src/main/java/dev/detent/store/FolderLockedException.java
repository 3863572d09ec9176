package dev.detent.store;

import java.io.IOException;

/** Another engine has the data folder. */
public final class FolderLockedException extends IOException {
    private static final long serialVersionUID = 1;

    FolderLockedException(String folder, String holder) {
        super("The data folder " + folder + " is in use by another engine in " + holder
                + ". Stop that engine, connect to it instead, or choose another folder.");
    }
}
