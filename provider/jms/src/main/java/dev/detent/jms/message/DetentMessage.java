package dev.detent.jms.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.jms.destination.DetentDestination;
import dev.detent.wire.Address;
import dev.detent.wire.Encoder;
import dev.detent.wire.Id;
import dev.detent.wire.Start;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import dev.detent.wire.message.UserStamp;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotWriteableException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A message with headers and properties. Its subclasses add a body. */
public class DetentMessage implements Message {
    private static final int ENVELOPE_CAPACITY = 128;
    private static final String ID_PREFIX = "ID:";
    private static final Pattern FORMATTED_BYTES = Pattern.compile(ID_PREFIX + "(?:[0-9a-f]{2})++");

    private final MessageProperties properties = new MessageProperties();

    /** An {@link Id} until it is first asked for, then its text. */
    private @Nullable Object messageId;

    /** A received {@link Address} until it is first asked for, then a {@link Destination}. */
    private @Nullable Object destination;

    /** Held like {@link #destination}. */
    private @Nullable Object replyTo;

    /** A {@code String} or a {@code byte[]}. */
    private @Nullable Object correlation;

    private @Nullable String type;
    private int deliveryMode = DEFAULT_DELIVERY_MODE;
    private int priority = DEFAULT_PRIORITY;
    private long timestamp;
    private long expiration;
    private long deliveryTime;
    private boolean redelivered;
    private @Nullable Receiver receiver;

    /** Holds the body of a received message, until that is cleared. */
    private @Nullable EncodedMessage bodySource;

    DetentMessage() {}

    /** Sets the headers that a send sets, but for the destination, on a message of any provider. */
    static void stamp(Message message, Header header) throws JMSException {
        if (message instanceof DetentMessage ours) {
            ours.stamp(header);
            return;
        }
        message.setJMSMessageID(header.id().toString());
        message.setJMSDeliveryMode(deliveryModeOf(header));
        message.setJMSPriority(header.priority());
        message.setJMSTimestamp(header.sentAt());
        message.setJMSExpiration(header.expiration());
        message.setJMSDeliveryTime(header.deliveryTime());
    }

    private void stamp(Header header) {
        messageId = header.id();
        deliveryMode = deliveryModeOf(header);
        priority = header.priority();
        timestamp = header.sentAt();
        expiration = header.expiration();
        deliveryTime = header.deliveryTime();
    }

    private static int deliveryModeOf(Header header) {
        return header.persistent() ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
    }

    /** Makes this new message the read-only view of a delivery. */
    final void receive(EncodedMessage source, int deliveryCount, Receiver receiver) {
        Header header = source.header();
        stamp(header);
        destination = header.destination();
        replyTo = header.replyTo();
        correlation = header.correlation();
        type = header.type();
        redelivered = deliveryCount > 1;
        properties.receive(source, deliveryCount);
        bodySource = source;
        this.receiver = receiver;
    }

    /** Gives a received message its position in what its topic retains. */
    final void locate(Start position) {
        properties.locate(position);
    }

    /** Takes the properties of another provider's message, and the headers that an application sets. */
    final void copyEnvelope(Message foreign) throws JMSException {
        replyTo = foreign.getJMSReplyTo();
        correlation = foreign.getJMSCorrelationID();
        type = foreign.getJMSType();
        properties.copyFrom(foreign);
    }

    /** Sets on a message of any provider this one's properties, and those of its application's headers that are set. */
    public final void overlay(@Nullable Message given) throws JMSException {
        Message target = Messages.given(given);
        properties.copyTo(target);
        if (correlation instanceof byte[] bytes) {
            target.setJMSCorrelationIDAsBytes(bytes);
        } else if (correlation instanceof String text) {
            target.setJMSCorrelationID(text);
        }
        if (type != null) {
            target.setJMSType(type);
        }
        if (replyTo != null) {
            target.setJMSReplyTo(getJMSReplyTo());
        }
    }

    /** Sets a property of a new message, under a name that another provider allowed. */
    public final void keepProperty(String name, @Nullable Object value) throws JMSException {
        properties.put(name, value);
    }

    /** The names of the properties that the application set, as a read-only view that follows later changes. */
    public final Set<String> propertyNameView() {
        return properties.nameView();
    }

    final byte[] encode(Header header, UserStamp user) {
        Encoder envelope = new Encoder(ENVELOPE_CAPACITY);
        EncodedMessage.writeEnvelope(header, properties.toSend(), user, envelope);
        return hasReceivedBody() ? join(envelope, receivedBody()) : encodeBody(envelope);
    }

    final @Nullable Object correlation() {
        return correlation;
    }

    BodyKind kind() {
        return BodyKind.NONE;
    }

    /** Returns the whole message: the envelope, then the body that the application wrote. */
    byte[] encodeBody(Encoder envelope) {
        return envelope.toBytes();
    }

    /** The body as {@link #getBody} returns it, or null if there is none. */
    @Nullable
    Object body() throws JMSException {
        return null;
    }

    /** Copies a body once, straight into an array of the message's exact size. */
    static byte[] join(Encoder envelope, ByteBuffer body) {
        int length = body.remaining();
        byte[] message = Arrays.copyOf(envelope.array(), Math.addExact(envelope.size(), length));
        body.get(message, envelope.size(), length);
        return message;
    }

    final boolean hasReceivedBody() {
        return bodySource != null;
    }

    /** A new view of the received body, which runs from its position to its limit. */
    final ByteBuffer receivedBody() {
        EncodedMessage source = Objects.requireNonNull(bodySource);
        return ByteBuffer.wrap(source.bytes()).position(source.bodyOffset());
    }

    boolean isBodyReadOnly() {
        return hasReceivedBody();
    }

    final void checkBodyWritable() throws MessageNotWriteableException {
        if (isBodyReadOnly()) {
            throw new MessageNotWriteableException("The body is read-only until clearBody() is called");
        }
    }

    @Override
    public void clearBody() {
        bodySource = null;
    }

    @Override
    public <T> @Nullable T getBody(Class<T> type) throws JMSException {
        Object body = body();
        if (!fits(body, type)) {
            throw new MessageFormatException(
                    "The body is a " + (kind() == BodyKind.MAP ? Map.class.getName() : Conversions.typeOf(body))
                            + ", and cannot be read as a " + type.getTypeName());
        }
        return type.cast(body);
    }

    @Override
    @SuppressWarnings("rawtypes") // As the interface declares it.
    public boolean isBodyAssignableTo(Class type) throws JMSException {
        try {
            return fits(body(), type);
        } catch (MessageFormatException unreadable) {
            return false;
        }
    }

    /** The specification names the only types for a map and for bytes, whatever else their classes implement. */
    private boolean fits(@Nullable Object body, Class<?> type) {
        return body == null
                || type == Object.class
                || switch (kind()) {
                    case MAP -> type == Map.class;
                    case BYTES -> type == byte[].class;
                    default -> type.isInstance(body);
                };
    }

    @Override
    public void acknowledge() throws JMSException {
        if (receiver != null) {
            receiver.acknowledge();
        }
    }

    @Override
    public @Nullable String getJMSMessageID() {
        if (messageId instanceof Id id) {
            messageId = id.toString();
        }
        return (String) messageId;
    }

    @Override
    public void setJMSMessageID(@Nullable String id) {
        messageId = id;
    }

    @Override
    public @Nullable String getJMSCorrelationID() {
        return correlation instanceof byte[] bytes ? Id.format(bytes) : (String) correlation;
    }

    @Override
    public void setJMSCorrelationID(@Nullable String correlationId) {
        correlation = correlationId;
    }

    @Override
    public byte @Nullable [] getJMSCorrelationIDAsBytes() {
        if (correlation instanceof String text) {
            return FORMATTED_BYTES.matcher(text).matches()
                    ? HexFormat.of().parseHex(text.substring(ID_PREFIX.length()))
                    : text.getBytes(UTF_8);
        }
        return (byte[]) Conversions.copy(correlation);
    }

    @Override
    public void setJMSCorrelationIDAsBytes(byte @Nullable [] correlationId) {
        correlation = Conversions.copy(correlationId);
    }

    @Override
    public @Nullable Destination getJMSDestination() {
        destination = resolve(destination);
        return (Destination) destination;
    }

    @Override
    public void setJMSDestination(@Nullable Destination destination) {
        this.destination = destination;
    }

    @Override
    public @Nullable Destination getJMSReplyTo() {
        replyTo = resolve(replyTo);
        return (Destination) replyTo;
    }

    @Override
    public void setJMSReplyTo(@Nullable Destination replyTo) {
        this.replyTo = replyTo;
    }

    private @Nullable Object resolve(@Nullable Object held) {
        return held instanceof Address address ? DetentDestination.of(address, Objects.requireNonNull(receiver)) : held;
    }

    @Override
    public @Nullable String getJMSType() {
        return type;
    }

    @Override
    public void setJMSType(@Nullable String type) {
        this.type = type;
    }

    @Override
    public int getJMSDeliveryMode() {
        return deliveryMode;
    }

    @Override
    public void setJMSDeliveryMode(int deliveryMode) {
        this.deliveryMode = deliveryMode;
    }

    @Override
    public int getJMSPriority() {
        return priority;
    }

    @Override
    public void setJMSPriority(int priority) {
        this.priority = priority;
    }

    @Override
    public long getJMSTimestamp() {
        return timestamp;
    }

    @Override
    public void setJMSTimestamp(long timestamp) {
        this.timestamp = timestamp;
    }

    @Override
    public long getJMSExpiration() {
        return expiration;
    }

    @Override
    public void setJMSExpiration(long expiration) {
        this.expiration = expiration;
    }

    @Override
    public long getJMSDeliveryTime() {
        return deliveryTime;
    }

    @Override
    public void setJMSDeliveryTime(long deliveryTime) {
        this.deliveryTime = deliveryTime;
    }

    @Override
    public boolean getJMSRedelivered() {
        return redelivered;
    }

    @Override
    public void setJMSRedelivered(boolean redelivered) {
        this.redelivered = redelivered;
    }

    @Override
    public void clearProperties() {
        properties.clear();
    }

    @Override
    public boolean propertyExists(String name) {
        return properties.contains(name);
    }

    @Override
    public Enumeration<String> getPropertyNames() {
        return properties.names();
    }

    @Override
    public boolean getBooleanProperty(String name) throws JMSException {
        return Conversions.toBoolean(properties.get(name));
    }

    @Override
    public void setBooleanProperty(String name, boolean value) throws JMSException {
        properties.set(name, value);
    }

    @Override
    public byte getByteProperty(String name) throws JMSException {
        return Conversions.toByte(properties.get(name));
    }

    @Override
    public void setByteProperty(String name, byte value) throws JMSException {
        properties.set(name, value);
    }

    @Override
    public short getShortProperty(String name) throws JMSException {
        return Conversions.toShort(properties.get(name));
    }

    @Override
    public void setShortProperty(String name, short value) throws JMSException {
        properties.set(name, value);
    }

    @Override
    public int getIntProperty(String name) throws JMSException {
        return Conversions.toInt(properties.get(name));
    }

    @Override
    public void setIntProperty(String name, int value) throws JMSException {
        properties.set(name, value);
    }

    @Override
    public long getLongProperty(String name) throws JMSException {
        return Conversions.toLong(properties.get(name));
    }

    @Override
    public void setLongProperty(String name, long value) throws JMSException {
        properties.set(name, value);
    }

    @Override
    public float getFloatProperty(String name) throws JMSException {
        return Conversions.toFloat(properties.get(name));
    }

    @Override
    public void setFloatProperty(String name, float value) throws JMSException {
        properties.set(name, value);
    }

    @Override
    public double getDoubleProperty(String name) throws JMSException {
        return Conversions.toDouble(properties.get(name));
    }

    @Override
    public void setDoubleProperty(String name, double value) throws JMSException {
        properties.set(name, value);
    }

    @Override
    public @Nullable String getStringProperty(String name) throws JMSException {
        return Conversions.toText(properties.get(name));
    }

    @Override
    public void setStringProperty(String name, @Nullable String value) throws JMSException {
        properties.set(name, value);
    }

    @Override
    public @Nullable Object getObjectProperty(String name) {
        return properties.get(name);
    }

    @Override
    public void setObjectProperty(String name, @Nullable Object value) throws JMSException {
        properties.set(name, value);
    }

    /** Leaves out the body and the properties, which may be confidential. */
    @Override
    public String toString() {
        return getClass().getSimpleName() + "[id=" + getJMSMessageID() + ", destination=" + getJMSDestination() + "]";
    }
}
