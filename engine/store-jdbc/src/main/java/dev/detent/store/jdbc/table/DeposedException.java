package dev.detent.store.jdbc.table;

import java.io.IOException;

/** The database refused a write, because its epoch is over. */
public final class DeposedException extends IOException {
    private static final long serialVersionUID = 1;

    public DeposedException(long epoch) {
        super("Another engine has taken over the store, which ends epoch " + epoch);
    }
}
