package dev.detent.jms.link;

import dev.detent.wire.Refusal;
import java.io.IOException;

/** The engine's own reason for ending a connection, or for not letting it be restored. */
final class Dismissal extends IOException {
    private static final long serialVersionUID = 1L;

    private final Refusal.Code code;

    Dismissal(Refusal.Code code, String reason) {
        super(reason);
        this.code = code;
    }

    Refusal.Code code() {
        return code;
    }

    /** Whether another try would fare no better. */
    boolean isFinal() {
        return switch (code) {
            case NOT_AUTHORISED, INVALID_CLIENT_ID, PROTOCOL, DISMISSED -> true;
            default -> false;
        };
    }
}
