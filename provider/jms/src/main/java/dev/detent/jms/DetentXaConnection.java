package dev.detent.jms;

import dev.detent.jms.message.Messages;
import dev.detent.jms.protocol.Dialer;
import dev.detent.wire.Login;
import jakarta.jms.JMSException;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicSession;
import org.jspecify.annotations.Nullable;

/** A connection that also makes XA sessions. Its other sessions are ordinary ones. */
final class DetentXaConnection extends DetentConnection implements XAQueueConnection, XATopicConnection {
    DetentXaConnection(Dialer dialer, @Nullable Login login, Messages messages, Domain domain) throws JMSException {
        super(dialer, login, messages, domain);
    }

    @Override
    public DetentXaSession createXASession() throws JMSException {
        return openXaSession(Domain.BOTH);
    }

    @Override
    public XAQueueSession createXAQueueSession() throws JMSException {
        return openXaSession(Domain.QUEUES);
    }

    @Override
    public XATopicSession createXATopicSession() throws JMSException {
        return openXaSession(Domain.TOPICS);
    }

    private synchronized DetentXaSession openXaSession(Domain domain) throws JMSException {
        use();
        return keep(new DetentXaSession(this, clientConnection().sessions().openXa(), domain));
    }
}
