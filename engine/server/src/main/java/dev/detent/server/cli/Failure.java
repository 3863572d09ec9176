package dev.detent.server.cli;

import dev.detent.wire.Printable;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Ends a command with one line for the user and an exit code. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public final Exit exit;

    public Failure(Exit exit, String message) {
        super(message);
        this.exit = exit;
    }

    public static Failure of(Throwable cause) {
        if (cause instanceof Failure failure) {
            return failure;
        }
        boolean misused = cause instanceof IllegalArgumentException || cause instanceof InvalidSelectorException;
        return new Failure(misused ? Exit.USAGE : Exit.FAILED, reason(cause));
    }

    /** What went wrong, without a closing full stop. */
    public static String clause(Throwable cause) {
        return reason(cause).replaceFirst("\\.$", "");
    }

    private static String reason(Throwable cause) {
        if (cause instanceof OutOfMemoryError) {
            return "Java ran out of memory (" + cause.getMessage() + "). Give it more, as with JAVA_OPTS=-Xmx2g.";
        }
        // The message of each of these three is only the file's name.
        if (cause instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        }
        if (cause instanceof AccessDeniedException denied) {
            return "Permission is denied for " + denied.getFile();
        }
        if (cause instanceof FileAlreadyExistsException present) {
            return "A file is in the way at " + present.getFile();
        }
        if (cause instanceof UncheckedIOException && cause.getCause() instanceof IOException checked) {
            return reason(checked);
        }
        boolean forUsers = cause instanceof IOException
                || cause instanceof JMSException
                || cause instanceof JMSRuntimeException
                || cause instanceof IllegalArgumentException;
        String message = cause.getMessage();
        return forUsers && message != null ? message : Printable.causes(cause);
    }
}
