package dev.detent.bench.client;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Session;
import java.util.function.LongConsumer;

/** One consumer of a flow: a listener on a connection of its own. */
final class Receiver implements MessageListener {
    private final Round round;
    private final Connection connection;
    private final Session session;
    private final boolean transacted;
    private final Tally tally;
    private final LongConsumer progress;
    private long count;

    Receiver(Round round, int sessionMode, Tally tally, LongConsumer progress) throws JMSException {
        this.round = round;
        this.tally = tally;
        this.progress = progress;
        connection = round.connectConsumer();
        session = connection.createSession(sessionMode);
        transacted = sessionMode == Session.SESSION_TRANSACTED;
    }

    void listen(Route route) throws JMSException {
        session.createConsumer(route.source(session)).setMessageListener(this);
        connection.start();
    }

    @Override
    public void onMessage(Message message) {
        try {
            tally.record(message);
            count++;
            if (transacted && count % Senders.MESSAGES_PER_TRANSACTION == 0) {
                session.commit();
            }
            progress.accept(count);
        } catch (JMSException | RuntimeException e) {
            round.fail(e);
        }
    }

    /** Commits the last, partial transaction. */
    void finish() throws JMSException {
        if (transacted) {
            // Only a stopped connection's session may be used outside its listener.
            connection.stop();
            session.commit();
        }
    }

    Tally tally() {
        return tally;
    }
}
