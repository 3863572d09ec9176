package dev.detent.jms;

import static dev.detent.jms.transport.ConnectionOptions.FOREVER;

import dev.detent.jms.error.Failures;
import dev.detent.jms.protocol.ClientConsumer;
import dev.detent.wire.Logbook;
import dev.detent.wire.Parcel;
import dev.detent.wire.Source;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import jakarta.jms.QueueReceiver;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The rules of a JMS consumer, above one {@link ClientConsumer}. Tracing agents make a span of each call of a receive
 * method, so each message passes through exactly one.
 */
final class DetentConsumer implements QueueReceiver, TopicSubscriber {
    /** Any negative timeout does not wait, such as the rest of one that has run out. */
    static final long NO_WAIT = -1;

    private static final Logbook LOG = Logbook.of(DetentConsumer.class);

    private final DetentSession session;
    private final Destination destination;
    private final Source source;
    private volatile ClientConsumer clientConsumer;
    private volatile @Nullable MessageListener listener;
    private volatile boolean closed;

    /** How long a receive waits, and what it makes of its delivery. */
    record Wish(long timeout, ClientConsumer.Reader<Message> reader) {}

    DetentConsumer(DetentSession session, Destination destination, Source source) throws JMSException {
        this.session = session;
        this.destination = destination;
        this.source = source;
        clientConsumer = session.openConsumer(source);
    }

    @Override
    public @Nullable Message receive() throws JMSException {
        return read(0, session::decodeConsumed);
    }

    @Override
    public @Nullable Message receive(long timeout) throws JMSException {
        return read(timeout, session::decodeConsumed);
    }

    @Override
    public @Nullable Message receiveNoWait() throws JMSException {
        return read(NO_WAIT, session::decodeConsumed);
    }

    /** Public, and so named, only for tracing agents. They know no {@code receiveBody}. */
    public @Nullable Message receive(Wish wish) throws JMSException {
        return read(wish.timeout, wish.reader);
    }

    Forwarding.@Nullable Taken takeToForward(long timeout) throws JMSException {
        return read(timeout, delivery -> {
            clientConsumer.onFailure(false, 0);
            return new Forwarding.Taken(session.decodeConsumed(delivery), clientConsumer.nanosLeft());
        });
    }

    /** A message whose body does not fit is left for the next call, unless a commit or acknowledgement is to decide. */
    <T> @Nullable T receiveBody(Class<T> type, long timeout) throws JMSException {
        AtomicReference<@Nullable JMSException> misfit = new AtomicReference<>();
        AtomicReference<@Nullable T> body = new AtomicReference<>();
        receive(new Wish(timeout, delivery -> {
            try {
                Message message = session.decodeConsumed(delivery);
                body.set(bodyOf(message, type));
                return message;
            } catch (JMSException e) {
                misfit.set(e);
                return null;
            }
        }));
        JMSException failure = misfit.get();
        if (failure != null) {
            throw failure;
        }
        return body.get();
    }

    private static <T> T bodyOf(Message message, Class<T> type) throws JMSException {
        T body = message.getBody(type);
        if (body == null) {
            throw new MessageFormatException("The message has no body");
        }
        return body;
    }

    private <T> @Nullable T read(long timeout, ClientConsumer.Reader<T> reader) throws JMSException {
        checkOpen();
        if (listener != null) {
            throw Failures.illegalState("A consumer with a message listener cannot also receive");
        }
        session.checkNoListener();
        session.beginWork();
        long nanos = timeout == 0 ? FOREVER : TimeUnit.MILLISECONDS.toNanos(Math.max(0, timeout));
        return clientConsumer.get(nanos, reader);
    }

    @Override
    public @Nullable MessageListener getMessageListener() throws JMSException {
        checkOpen();
        session.checkUnmanaged("getMessageListener");
        return listener;
    }

    @Override
    public void setMessageListener(@Nullable MessageListener listener) throws JMSException {
        checkOpen();
        session.checkUnmanaged("setMessageListener");
        if (listener != null) {
            session.checkNoListener();
        }
        this.listener = listener;
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        clientConsumer.setHandler(listener == null ? null : delivery -> tell(listener, loader, delivery));
    }

    private boolean tell(MessageListener listener, @Nullable ClassLoader loader, Parcel delivery) {
        try {
            Thread.currentThread().setContextClassLoader(loader);
            listener.onMessage(session.decodeConsumed(delivery));
            return true;
        } catch (Throwable e) { // Not even an Error may end delivery to the session's other listeners.
            LOG.write("DET1006W", "A message listener on " + destination + " threw", e);
            return false;
        }
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        checkOpen();
        return source.selector();
    }

    @Override
    public @Nullable Queue getQueue() throws JMSException {
        checkOpen();
        return destination instanceof Queue queue ? queue : null;
    }

    @Override
    public @Nullable Topic getTopic() throws JMSException {
        checkOpen();
        return destination instanceof Topic topic ? topic : null;
    }

    @Override
    public boolean getNoLocal() throws JMSException {
        checkOpen();
        return source.noLocal();
    }

    @Override
    public void close() {
        clientConsumer.close();
        closed = true;
        session.forget(this);
    }

    void closeClientConsumer() {
        clientConsumer.close();
    }

    /** Follows its session to another client session, after {@link #closeClientConsumer}. */
    void reopen() throws JMSException {
        ClientConsumer next = session.openConsumer(clientConsumer.source());
        next.succeed(clientConsumer);
        clientConsumer = next;
    }

    private void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) {
            throw Failures.closed("consumer");
        }
    }
}
