package dev.detent.server.cli.messages;

import dev.detent.jms.Forwarding;
import dev.detent.jms.error.Failures;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TransactionRolledBackException;
import java.util.ArrayList;
import java.util.List;

/** Lets many messages share a commit, and so a sync. It still sends all that come before one that is refused. */
final class BatchSender {
    private static final int MOST_MESSAGES = 256;
    private static final int MOST_BYTES = 256 << 10;

    static final String INTERRUPTED = "The command was interrupted";

    /** How far the sending has come. */
    static final class Tally {
        long confirmed;

        /** Those after the confirmed ones whose commit has no known outcome. */
        int inDoubt;

        private boolean closed;

        /** Waits for a commit that is under way, and lets no other begin. For any thread. */
        synchronized void close() {
            closed = true;
        }

        private synchronized void commit(Session session, int messages) throws JMSException {
            if (closed) {
                throw new JMSException(INTERRUPTED);
            }
            try {
                Commit.attempt(session::commit);
            } catch (JMSException e) {
                if (Failures.OUTCOME_UNKNOWN.equals(e.getErrorCode())) {
                    inDoubt = messages;
                }
                throw e;
            }
            confirmed += messages;
        }
    }

    private final Session session;
    private final MessageProducer producer;
    private final Tally tally;
    private List<Message> gathered = new ArrayList<>();
    private long gatheredBytes;
    private boolean batchRefused;

    BatchSender(Session transacted, MessageProducer producer, Tally tally) {
        this.session = transacted;
        this.producer = producer;
        this.tally = tally;
    }

    void add(Message message, int bodyBytes) throws JMSException {
        gathered.add(message);
        gatheredBytes += bodyBytes;
        boolean mayGather = !batchRefused && Forwarding.mayShareCommit(producer);
        if (!mayGather || gathered.size() == MOST_MESSAGES || gatheredBytes >= MOST_BYTES) {
            flush();
        }
    }

    void flush() throws JMSException {
        List<Message> batch = gathered;
        gathered = new ArrayList<>();
        gatheredBytes = 0;
        if (batch.size() > 1) {
            if (commitsTogether(batch)) {
                return;
            }
            batchRefused = true;
        }
        for (Message message : batch) {
            producer.send(message);
            tally.commit(session, 1);
        }
    }

    /** False only if none of them was sent. A commit whose outcome is unknown throws, since a retry could double them. */
    private boolean commitsTogether(List<Message> batch) throws JMSException {
        try {
            for (Message message : batch) {
                producer.send(message);
            }
        } catch (JMSException refused) {
            session.rollback();
            return false;
        }
        try {
            tally.commit(session, batch.size());
            return true;
        } catch (TransactionRolledBackException refused) {
            return false;
        }
    }
}
