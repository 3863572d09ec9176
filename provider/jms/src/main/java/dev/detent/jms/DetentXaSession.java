package dev.detent.jms;

import dev.detent.jms.protocol.ClientSession;
import jakarta.jms.JMSException;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TopicSession;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XATopicSession;
import javax.transaction.xa.XAResource;

/** A session whose transactions a transaction manager ends. Outside a branch, it acknowledges automatically. */
final class DetentXaSession extends DetentSession implements XAQueueSession, XATopicSession {
    private final ClientSession clientSession;

    DetentXaSession(DetentConnection connection, ClientSession clientSession, Domain domain) {
        super(connection, clientSession, AUTO_ACKNOWLEDGE, domain);
        this.clientSession = clientSession;
    }

    @Override
    public XAResource getXAResource() {
        return clientSession.xaResource();
    }

    @Override
    public Session getSession() throws JMSException {
        checkOpen();
        return this;
    }

    @Override
    public QueueSession getQueueSession() throws JMSException {
        checkOpen();
        return this;
    }

    @Override
    public TopicSession getTopicSession() throws JMSException {
        checkOpen();
        return this;
    }

    @Override
    public int getAcknowledgeMode() throws JMSException {
        checkOpen();
        return SESSION_TRANSACTED;
    }

    @Override
    public void commit() throws JMSException {
        throw refusal("commit");
    }

    @Override
    public void rollback() throws JMSException {
        throw refusal("roll back");
    }

    private JMSException refusal(String verb) throws JMSException {
        checkOpen();
        return new TransactionInProgressException(
                "Only the transaction manager may " + verb + " an XA session's work", "TRANSACTION_IN_PROGRESS");
    }
}
