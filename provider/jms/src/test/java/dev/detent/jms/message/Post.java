package dev.detent.jms.message;

import dev.detent.jms.destination.DetentQueue;
import dev.detent.wire.Address;
import dev.detent.wire.Id;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.UserStamp;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Carries messages from a sender to a receiver, with no engine between them. */
final class Post implements Receiver {
    static final DetentQueue QUEUE = new DetentQueue("orders");
    static final Id ID = new Id(1, 2, 255);

    final Messages messages;
    final List<Address> deleted = new ArrayList<>();
    int acknowledgements;

    Post(String... objectPackages) {
        messages = new Messages(
                Settings.of(Map.of(Registry.OBJECT_PACKAGES.name(), String.join(",", objectPackages)), "a test"));
    }

    /** Hides a message behind a JMS interface, as another provider's would be. */
    static <T extends Message> T foreign(Class<T> type, T message) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    try {
                        return method.invoke(message, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    byte[] send(Message message) throws JMSException {
        return messages.encode(
                message,
                QUEUE,
                QUEUE.address(),
                ID,
                new SendOptions(DeliveryMode.NON_PERSISTENT, 7, 500, 0),
                1000,
                UserStamp.NONE);
    }

    DetentMessage receive(byte[] encoded) {
        return messages.decode(encoded, 1, this);
    }

    @SuppressWarnings("unchecked") // A message arrives as the kind that was sent.
    <T extends Message> T deliver(T message) throws JMSException {
        return (T) receive(send(message));
    }

    /** Delivers a message with other bytes in place of its body. */
    @SuppressWarnings("unchecked") // A message arrives as the kind that was sent.
    <T extends Message> T deliverWithBody(T message, byte... body) throws JMSException {
        byte[] sent = send(message);
        int offset = new EncodedMessage(sent).bodyOffset();
        byte[] changed = Arrays.copyOf(sent, offset + body.length);
        System.arraycopy(body, 0, changed, offset, body.length);
        return (T) receive(changed);
    }

    byte[] bodyOf(Message message) throws JMSException {
        byte[] sent = send(message);
        return Arrays.copyOfRange(sent, new EncodedMessage(sent).bodyOffset(), sent.length);
    }

    @Override
    public void acknowledge() {
        acknowledgements++;
    }

    @Override
    public void delete(Address address) {
        deleted.add(address);
    }
}
