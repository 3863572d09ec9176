package dev.detent.server.json;

import java.io.IOException;

/** A file that could be read, but does not hold what it should. The message has the place and the cause. */
public final class BadFileException extends IOException {
    private static final long serialVersionUID = 1L;

    public BadFileException(String message) {
        super(message);
    }
}
