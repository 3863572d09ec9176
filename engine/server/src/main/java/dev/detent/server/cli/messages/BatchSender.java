package dev.detent.server.cli.messages;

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

    private final Session session;
    private final MessageProducer producer;
    private final Runnable onConfirmed;
    private List<Message> gathered = new ArrayList<>();
    private long gatheredBytes;

    /** @param onConfirmed is run once for each message */
    BatchSender(Session transacted, MessageProducer producer, Runnable onConfirmed) {
        this.session = transacted;
        this.producer = producer;
        this.onConfirmed = onConfirmed;
    }

    void add(Message message, int bodyBytes) throws JMSException {
        gathered.add(message);
        gatheredBytes += bodyBytes;
        if (gathered.size() == MOST_MESSAGES || gatheredBytes >= MOST_BYTES) {
            flush();
        }
    }

    void flush() throws JMSException {
        List<Message> batch = gathered;
        gathered = new ArrayList<>();
        gatheredBytes = 0;
        if (batch.size() > 1 && commitsTogether(batch)) {
            batch.forEach(message -> onConfirmed.run());
            return;
        }
        for (Message message : batch) {
            producer.send(message);
            session.commit();
            onConfirmed.run();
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
            session.commit();
            return true;
        } catch (TransactionRolledBackException refused) {
            return false;
        }
    }
}
