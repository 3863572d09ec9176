package dev.detent.store.jdbc;

import java.io.IOException;

/** The database refused a write, because its epoch is over. */
final class DeposedException extends IOException {
    private static final long serialVersionUID = 1;

    DeposedException(long epoch) {
        super("Another engine has taken over the store, which ends epoch " + epoch);
    }
}
