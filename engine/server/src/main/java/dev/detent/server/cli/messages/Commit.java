package dev.detent.server.cli.messages;

import dev.detent.jms.error.Failures;
import dev.detent.server.cli.Failure;
import jakarta.jms.JMSException;

/** A commit by a command that must tell its user how far it came. */
interface Commit {
    void run() throws JMSException;

    /** Memory may run out after the request has left, and so leaves the outcome unknown. */
    static void attempt(Commit commit) throws JMSException {
        try {
            commit.run();
        } catch (OutOfMemoryError e) {
            throw new JMSException(Failure.clause(e), Failures.OUTCOME_UNKNOWN);
        }
    }
}
