package dev.detent.jms.error;

import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The engine's own reason for ending a connection, or for not letting it be restored. */
public final class ClosedByEngine extends IOException {
    private static final long serialVersionUID = 1L;

    private final Refusal.Code code;

    private final transient Response.@Nullable Members referral;

    public ClosedByEngine(Refusal.Code code, String reason) {
        this(code, reason, null);
    }

    public ClosedByEngine(Refusal.Code code, String reason, Response.@Nullable Members referral) {
        super(reason);
        this.code = code;
        this.referral = referral;
    }

    /** Where a standby said to go instead. */
    public Response.@Nullable Members referral() {
        return referral;
    }

    public Refusal.Code code() {
        return code;
    }

    /** Whether another try would fare no better. */
    public boolean isFinal() {
        return switch (code) {
            case NOT_AUTHORISED, INVALID_CLIENT_ID, PROTOCOL, DISMISSED -> true;
            default -> false;
        };
    }
}
