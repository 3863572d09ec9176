package dev.detent.ra.outbound;

import dev.detent.jms.error.Failures;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.ResourceAllocationException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.CommException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Carries a failure from the client through the container to the application. */
final class Errors {
    interface Action {
        void run() throws JMSException;
    }

    private Errors() {}

    static void run(Action action) throws ResourceException {
        try {
            action.run();
        } catch (JMSException e) {
            throw forContainer(e);
        }
    }

    static ResourceException forContainer(JMSException cause) {
        ResourceException error;
        if (cause instanceof JMSSecurityException) {
            error = new jakarta.resource.spi.SecurityException(cause.getMessage(), cause);
        } else if (cause instanceof ResourceAllocationException) {
            error = new jakarta.resource.spi.ResourceAllocationException(cause.getMessage(), cause);
        } else {
            error = new CommException(cause.getMessage(), cause);
        }
        error.setErrorCode(cause.getErrorCode());
        return error;
    }

    /** Servers wrap the cause in several layers of their own, which say no more than that they failed. */
    static JMSException forApplication(ResourceException error) {
        Throwable telling = error;
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = error; cause != null && seen.add(cause); cause = cause.getCause()) {
            if (cause instanceof JMSException original) {
                return original;
            }
            if (cause instanceof ResourceException) {
                telling = cause;
            }
        }
        JMSException failure = telling instanceof jakarta.resource.spi.SecurityException
                ? new JMSSecurityException(telling.getMessage(), error.getErrorCode())
                : new JMSException(telling.getMessage(), error.getErrorCode());
        return Failures.caused(failure, error);
    }
}
