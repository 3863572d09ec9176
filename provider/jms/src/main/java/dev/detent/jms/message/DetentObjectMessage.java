package dev.detent.jms.message;

import dev.detent.wire.Encoder;
import dev.detent.wire.message.BodyKind;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A message whose body is a snapshot of a Java object. Each {@link #getObject} makes a new copy. */
public final class DetentObjectMessage extends DetentMessage implements ObjectMessage {
    private static final byte[] NO_OBJECT = {};

    private final AllowedClasses allowedClasses;
    private byte[] serialized = NO_OBJECT;

    DetentObjectMessage(AllowedClasses allowedClasses) {
        this.allowedClasses = allowedClasses;
    }

    @Override
    public void setObject(@Nullable Serializable object) throws JMSException {
        checkBodyWritable();
        serialized = object == null ? NO_OBJECT : serialize(object);
    }

    @Override
    public @Nullable Serializable getObject() throws JMSException {
        ByteBuffer body = hasReceivedBody() ? receivedBody() : ByteBuffer.wrap(serialized);
        return body.hasRemaining() ? ObjectReader.read(body, allowedClasses) : null;
    }

    @Override
    public void clearBody() {
        super.clearBody();
        serialized = NO_OBJECT;
    }

    @Override
    BodyKind kind() {
        return BodyKind.OBJECT;
    }

    @Override
    @Nullable
    Object body() throws JMSException {
        return getObject();
    }

    @Override
    byte[] encodeBody(Encoder envelope) {
        return join(envelope, ByteBuffer.wrap(serialized));
    }

    private static byte[] serialize(Serializable object) throws MessageFormatException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        } catch (IOException e) {
            throw BodyErrors.format("The object cannot be serialised: " + e, e);
        }
        return bytes.toByteArray();
    }
}
