package dev.detent.bridge.xa;

import org.jspecify.annotations.Nullable;

/** A transaction did not end cleanly. Its route must reconnect and recover before it takes another message. */
public final class TransactionFailure extends Exception {
    private static final long serialVersionUID = 1L;

    TransactionFailure(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
