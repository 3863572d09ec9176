package dev.detent.jms.message;

import dev.detent.jms.error.Failures;
import dev.detent.wire.MalformedException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;

/** The exceptions that more than one kind of body throws. */
final class BodyErrors {
    private BodyErrors() {}

    static MessageNotReadableException writeOnly() {
        return new MessageNotReadableException("The body is write-only until reset() is called");
    }

    static MessageFormatException damaged(MalformedException cause) {
        return format("The body is damaged: " + cause.getMessage(), cause);
    }

    static MessageFormatException format(String reason, Throwable cause) {
        return Failures.caused(new MessageFormatException(reason), cause);
    }
}
