package dev.detent.jms;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.XAJMSContext;
import javax.transaction.xa.XAResource;

/** A context whose session is a {@link DetentXaSession}. */
final class DetentXaContext extends DetentContext implements XAJMSContext {
    private final DetentXaConnection connection;

    DetentXaContext(DetentXaConnection connection) {
        super(connection, SESSION_TRANSACTED);
        this.connection = connection;
    }

    @Override
    public JMSContext getContext() {
        return this;
    }

    @Override
    public XAResource getXAResource() {
        return ((DetentXaSession) Unchecked.call(this::session)).getXAResource();
    }

    @Override
    DetentSession openSession() throws JMSException {
        return connection.createXASession();
    }
}
