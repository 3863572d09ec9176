package dev.detent.jms.error;

import dev.detent.wire.Refusal;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.TransactionRolledBackException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the exceptions that applications see. Each has an error code. */
public final class Failures {
    public static final String CONNECT_FAILED = "CONNECT_FAILED";
    public static final String CONNECTION_LOST = "CONNECTION_LOST";
    public static final String OUTCOME_UNKNOWN = "OUTCOME_UNKNOWN";

    private Failures() {}

    public static JMSException refused(Refusal.Code code, String reason) {
        return switch (code) {
            case INVALID_DESTINATION -> new InvalidDestinationException(reason, code.name());
            case INVALID_SELECTOR -> new InvalidSelectorException(reason, code.name());
            case INVALID_CLIENT_ID -> new InvalidClientIDException(reason, code.name());
            case ILLEGAL_STATE, EXISTS, IN_USE, NOT_EMPTY, INHIBITED -> new IllegalStateException(reason, code.name());
            case LIMIT -> new ResourceAllocationException(reason, code.name());
            case ROLLED_BACK -> new TransactionRolledBackException(reason, code.name());
            case NOT_AUTHORISED -> new JMSSecurityException(reason, code.name());
            case INVALID_REQUEST, PROTOCOL, STOPPING, DISMISSED -> new JMSException(reason, code.name());
        };
    }

    public static JMSException illegalState(String reason) {
        return refused(Refusal.Code.ILLEGAL_STATE, reason);
    }

    public static JMSException closed(String what) {
        return illegalState("The " + what + " is closed");
    }

    public static JMSException of(String errorCode, String reason, @Nullable Throwable cause) {
        return caused(new JMSException(reason, errorCode), cause);
    }

    /** Sets the cause and the linked exception. JMS 2.0, which the client is built for too, has no such constructor. */
    public static <E extends JMSException> E caused(E failure, @Nullable Throwable cause) {
        failure.initCause(cause);
        if (cause instanceof Exception linked) {
            failure.setLinkedException(linked);
        }
        return failure;
    }

    public static JMSException lost(Throwable cause) {
        return of(CONNECTION_LOST, "The connection to the engine was lost: " + describe(cause), cause);
    }

    public static JMSException notDone(Throwable cause) {
        return of(CONNECTION_LOST, "The call was not made, because the connection was lost: " + describe(cause), cause);
    }

    public static JMSException unknown(Throwable cause) {
        return of(
                OUTCOME_UNKNOWN,
                "The outcome is unknown, because the connection was lost before the answer came: " + describe(cause),
                cause);
    }

    /** Whether the engine ended the connection, and does not want it back. */
    public static boolean isFinal(Throwable failure) {
        Throwable cause = failure.getCause();
        return failure instanceof ClosedByEngine closedByEngine
                ? closedByEngine.isFinal()
                : cause != null && isFinal(cause);
    }

    /** Sets the thread's interrupt flag again. */
    public static JMSException interrupted(String waitingFor, InterruptedException cause) {
        Thread.currentThread().interrupt();
        return of("INTERRUPTED", "Interrupted while waiting for " + waitingFor, cause);
    }

    public static String describe(Throwable cause) {
        return Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    }
}
