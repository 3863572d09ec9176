package dev.detent.bench.server;

import jakarta.annotation.Resource;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDrivenContext;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The message-driven bean. In each delivery's transaction it sends the body on to another queue. */
@SuppressWarnings("NullAway.Init") // The container injects the resources.
public class Relay implements MessageListener {
    public static final String IN = "bench-in";
    public static final String OUT = "bench-out";

    static final String FACTORY = "java:/jms/bench";

    private static final AtomicBoolean ROLLED_BACK_ONCE = new AtomicBoolean();

    @Resource(lookup = FACTORY)
    private ConnectionFactory factory;

    @Resource
    private MessageDrivenContext context;

    private @Nullable Queue out;

    @Override
    public void onMessage(Message message) {
        try (Connection connection = factory.createConnection()) {
            Session session = connection.createSession(true, Session.SESSION_TRANSACTED);
            if (out == null) {
                out = session.createQueue(OUT);
            }
            session.createProducer(out).send(copy((BytesMessage) message, session));
        } catch (JMSException e) {
            throw new EJBException(e);
        }
        // Unless the transaction covers both the delivery and the send, this loses or doubles a message.
        if (!ROLLED_BACK_ONCE.getAndSet(true)) {
            context.setRollbackOnly();
        }
    }

    private static BytesMessage copy(BytesMessage message, Session session) throws JMSException {
        byte[] body = new byte[(int) message.getBodyLength()];
        message.readBytes(body);
        BytesMessage copy = session.createBytesMessage();
        copy.writeBytes(body);
        return copy;
    }
}
