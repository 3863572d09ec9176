package dev.detent.jms;

import static dev.detent.jms.Unchecked.call;

import dev.detent.jms.message.DetentMessage;
import jakarta.jms.BytesMessage;
import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@link DetentProducer} as the simplified API shows it, with headers and properties to set on each message. */
final class ContextProducer implements JMSProducer {
    private final DetentSession session;
    private final MessageProducer producer;
    private final DetentMessage envelope;
    private @Nullable CompletionListener listener;

    ContextProducer(DetentSession session) throws JMSException {
        this.session = session;
        producer = session.createProducer(null);
        envelope = session.createMessage();
    }

    @Override
    public JMSProducer send(Destination to, Message message) {
        return after(() -> {
            envelope.overlay(message);
            if (listener == null) {
                producer.send(to, message);
            } else {
                producer.send(to, message, listener);
            }
        });
    }

    @Override
    public JMSProducer send(Destination to, @Nullable String body) {
        return after(() -> send(to, session.createTextMessage(body)));
    }

    @Override
    public JMSProducer send(Destination to, @Nullable Serializable body) {
        return after(() -> send(to, session.createObjectMessage(body)));
    }

    @Override
    public JMSProducer send(Destination to, byte @Nullable [] body) {
        return after(() -> {
            BytesMessage message = session.createBytesMessage();
            if (body != null) {
                message.writeBytes(body);
            }
            send(to, message);
        });
    }

    @Override
    public JMSProducer send(Destination to, @Nullable Map<String, Object> body) {
        return after(() -> {
            MapMessage message = session.createMapMessage();
            if (body != null) {
                for (Map.Entry<String, Object> entry : body.entrySet()) {
                    message.setObject(entry.getKey(), entry.getValue());
                }
            }
            send(to, message);
        });
    }

    @Override
    public JMSProducer setDisableMessageID(boolean disable) {
        return after(() -> producer.setDisableMessageID(disable));
    }

    @Override
    public boolean getDisableMessageID() {
        return call(producer::getDisableMessageID);
    }

    @Override
    public JMSProducer setDisableMessageTimestamp(boolean disable) {
        return after(() -> producer.setDisableMessageTimestamp(disable));
    }

    @Override
    public boolean getDisableMessageTimestamp() {
        return call(producer::getDisableMessageTimestamp);
    }

    @Override
    public JMSProducer setDeliveryMode(int deliveryMode) {
        return after(() -> producer.setDeliveryMode(deliveryMode));
    }

    @Override
    public int getDeliveryMode() {
        return call(producer::getDeliveryMode);
    }

    @Override
    public JMSProducer setPriority(int priority) {
        return after(() -> producer.setPriority(priority));
    }

    @Override
    public int getPriority() {
        return call(producer::getPriority);
    }

    @Override
    public JMSProducer setTimeToLive(long timeToLive) {
        return after(() -> producer.setTimeToLive(timeToLive));
    }

    @Override
    public long getTimeToLive() {
        return call(producer::getTimeToLive);
    }

    @Override
    public JMSProducer setDeliveryDelay(long delay) {
        return after(() -> producer.setDeliveryDelay(delay));
    }

    @Override
    public long getDeliveryDelay() {
        return call(producer::getDeliveryDelay);
    }

    @Override
    public JMSProducer setAsync(@Nullable CompletionListener listener) {
        if (listener != null) {
            Unchecked.run(() -> session.checkUnmanaged("An asynchronous send"));
        }
        this.listener = listener;
        return this;
    }

    @Override
    public @Nullable CompletionListener getAsync() {
        return listener;
    }

    @Override
    public JMSProducer setProperty(String name, boolean value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, byte value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, short value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, int value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, long value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, float value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, double value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, @Nullable String value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, @Nullable Object value) {
        return after(() -> envelope.setObjectProperty(name, value));
    }

    @Override
    public JMSProducer clearProperties() {
        return after(envelope::clearProperties);
    }

    @Override
    public boolean propertyExists(String name) {
        return envelope.propertyExists(name);
    }

    @Override
    public boolean getBooleanProperty(String name) {
        return call(() -> envelope.getBooleanProperty(name));
    }

    @Override
    public byte getByteProperty(String name) {
        return call(() -> envelope.getByteProperty(name));
    }

    @Override
    public short getShortProperty(String name) {
        return call(() -> envelope.getShortProperty(name));
    }

    @Override
    public int getIntProperty(String name) {
        return call(() -> envelope.getIntProperty(name));
    }

    @Override
    public long getLongProperty(String name) {
        return call(() -> envelope.getLongProperty(name));
    }

    @Override
    public float getFloatProperty(String name) {
        return call(() -> envelope.getFloatProperty(name));
    }

    @Override
    public double getDoubleProperty(String name) {
        return call(() -> envelope.getDoubleProperty(name));
    }

    @Override
    public @Nullable String getStringProperty(String name) {
        return Unchecked.callNullable(() -> envelope.getStringProperty(name));
    }

    @Override
    public @Nullable Object getObjectProperty(String name) {
        return envelope.getObjectProperty(name);
    }

    @Override
    public Set<String> getPropertyNames() {
        return envelope.propertyNameView();
    }

    @Override
    public JMSProducer setJMSCorrelationIDAsBytes(byte @Nullable [] correlationId) {
        return after(() -> envelope.setJMSCorrelationIDAsBytes(correlationId));
    }

    @Override
    public byte @Nullable [] getJMSCorrelationIDAsBytes() {
        return envelope.getJMSCorrelationIDAsBytes();
    }

    @Override
    public JMSProducer setJMSCorrelationID(@Nullable String correlationId) {
        return after(() -> envelope.setJMSCorrelationID(correlationId));
    }

    @Override
    public @Nullable String getJMSCorrelationID() {
        return envelope.getJMSCorrelationID();
    }

    @Override
    public JMSProducer setJMSType(@Nullable String type) {
        return after(() -> envelope.setJMSType(type));
    }

    @Override
    public @Nullable String getJMSType() {
        return envelope.getJMSType();
    }

    @Override
    public JMSProducer setJMSReplyTo(@Nullable Destination replyTo) {
        return after(() -> envelope.setJMSReplyTo(replyTo));
    }

    @Override
    public @Nullable Destination getJMSReplyTo() {
        return envelope.getJMSReplyTo();
    }

    private JMSProducer after(Unchecked.Action action) {
        Unchecked.run(action);
        return this;
    }
}
