package dev.detent.jms.message;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.wire.Address;
import dev.detent.wire.Id;
import dev.detent.wire.Parcel;
import dev.detent.wire.Start;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import dev.detent.wire.message.UserStamp;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Creates, encodes and decodes the messages of one connection factory. It is thread-safe; a message is not. */
public final class Messages {
    private final AllowedClasses allowedClasses;

    public Messages(Settings settings) {
        allowedClasses = new AllowedClasses(settings.get(Registry.OBJECT_PACKAGES));
    }

    public DetentMessage createMessage() {
        return new DetentMessage();
    }

    public DetentTextMessage createText(@Nullable String text) {
        return new DetentTextMessage(text);
    }

    public DetentBytesMessage createBytes() {
        return new DetentBytesMessage();
    }

    public DetentMapMessage createMap() {
        return new DetentMapMessage();
    }

    public DetentStreamMessage createStream() {
        return new DetentStreamMessage();
    }

    public DetentObjectMessage createObject(@Nullable Serializable object) throws JMSException {
        DetentObjectMessage message = new DetentObjectMessage(allowedClasses);
        message.setObject(object);
        return message;
    }

    /** Guards another provider's reading of one body of at most this length, by the rules of Detent's own. */
    public ObjectFilter objectFilter(int maxLength) {
        return new ObjectFilter(allowedClasses, maxLength, null);
    }

    /** Encodes a message of any provider into a new array, and sets on it the headers that a send sets. */
    public byte[] encode(
            Message message,
            Destination destination,
            Address address,
            Id id,
            SendOptions options,
            long sentAt,
            UserStamp user)
            throws JMSException {
        DetentMessage ours = message instanceof DetentMessage detent ? detent : copyOf(given(message));
        Destination replyTo = ours.getJMSReplyTo();
        Header header = new Header(
                ours.kind(),
                options.isPersistent(),
                options.priority(),
                id,
                sentAt,
                options.timeToLive(),
                options.delay(),
                address,
                replyTo == null ? null : DetentDestination.addressOf(replyTo),
                ours.correlation(),
                ours.getJMSType());
        byte[] encoded = ours.encode(header, user);
        DetentMessage.stamp(message, header);
        message.setJMSDestination(destination);
        return encoded;
    }

    /**
     * Returns a read-only message that reads {@code encoded} in place. Neither it nor the caller may change the array.
     *
     * @throws dev.detent.wire.MalformedException for a damaged header or properties, which no engine forwards
     */
    public DetentMessage decode(byte[] encoded, int deliveryCount, Receiver receiver) {
        EncodedMessage source = new EncodedMessage(encoded);
        DetentMessage message = switch (source.header().kind()) {
            case NONE -> createMessage();
            case TEXT -> createText(null);
            case BYTES -> createBytes();
            case MAP -> createMap();
            case STREAM -> createStream();
            case OBJECT -> new DetentObjectMessage(allowedClasses);
        };
        message.receive(source, deliveryCount, receiver);
        return message;
    }

    /** Decodes a delivery from this store, with its position if it has one. */
    public DetentMessage decode(Parcel delivery, String store, Receiver receiver) {
        DetentMessage message = decode(delivery.message(), delivery.deliveryCount(), receiver);
        if (delivery.position() != 0) {
            message.locate(Start.after(store, delivery.position()));
        }
        return message;
    }

    static Message given(@Nullable Message message) throws JMSException {
        if (message == null) {
            throw new MessageFormatException("The message is null");
        }
        return message;
    }

    private DetentMessage copyOf(Message foreign) throws JMSException {
        DetentMessage copy = copyOfBody(foreign);
        copy.copyEnvelope(foreign);
        return copy;
    }

    private DetentMessage copyOfBody(Message foreign) throws JMSException {
        if (foreign instanceof TextMessage text) {
            return createText(text.getText());
        } else if (foreign instanceof BytesMessage bytes) {
            return DetentBytesMessage.copyOf(bytes);
        } else if (foreign instanceof MapMessage map) {
            return DetentMapMessage.copyOf(map);
        } else if (foreign instanceof StreamMessage stream) {
            return DetentStreamMessage.copyOf(stream);
        } else if (foreign instanceof ObjectMessage object) {
            return createObject(object.getObject());
        }
        return createMessage();
    }
}
