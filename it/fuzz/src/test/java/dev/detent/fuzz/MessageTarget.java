package dev.detent.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.jms.message.Messages;
import dev.detent.jms.message.Receiver;
import dev.detent.wire.Address;
import dev.detent.wire.MalformedException;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.UserStamp;
import dev.detent.wire.settings.Settings;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;

/** The input is a message, as the engine sees it and as a client decodes it. */
final class MessageTarget extends Target {
    private static final UserStamp USER = new UserStamp("ada");

    private static final Receiver NO_SESSION = new Receiver() {
        @Override
        public void acknowledge() {}

        @Override
        public void delete(Address address) {}
    };

    private final Messages client = new Messages(Settings.DEFAULTS);

    @Override
    List<byte[]> seeds() throws IOException {
        return Samples.messages();
    }

    @Override
    boolean take(byte[] input) throws JMSException {
        EncodedMessage message;
        try {
            message = new EncodedMessage(input);
        } catch (MalformedException e) {
            return explained(e);
        }
        checkCopies(message);
        Message decoded = client.decode(input, 1, NO_SESSION);
        checkEnvelope(decoded, message);
        try {
            readBody(decoded);
            return true;
        } catch (MessageFormatException | MessageEOFException e) {
            return explained(e);
        }
    }

    /** The engine checks rights on a message, and then copies it: to stamp it, or to make a dead letter of it. */
    private static void checkCopies(EncodedMessage message) {
        EncodedMessage copy = message.with(message.header(), message.properties());
        require(
                Arrays.equals(copy.with(copy.header(), copy.properties()).bytes(), copy.bytes()),
                "A copy reads back",
                message.header());
        require(copy.bytes().length <= message.bytes().length, "A copy is no longer", message.header());
        require(bodyOf(copy).equals(bodyOf(message)), "A copy has the same body", message.header());
        for (String name : message.properties().keySet()) {
            byte[] key = name.getBytes(UTF_8);
            // A name that is not UTF-8 cannot be asked for.
            boolean same = name.contains("?") || Objects.deepEquals(message.property(key), copy.property(key));
            require(same, "A copy has the same property", name);
        }
        require(message.with(USER).hasStamp(USER), "A stamp replaces any other", message.properties());
    }

    private static void checkEnvelope(Message decoded, EncodedMessage message) throws JMSException {
        require(decoded.toString().contains(message.header().id().toString()), "The ID arrives", decoded);
        require(
                Objects.equals(decoded.getJMSCorrelationID(), message.header().correlationText())
                        && (decoded.getJMSCorrelationIDAsBytes() == null) == (decoded.getJMSCorrelationID() == null)
                        && (decoded.getJMSReplyTo() == null)
                                == (message.header().replyTo() == null),
                "The header arrives",
                decoded);
        for (Enumeration<?> names = decoded.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            require(decoded.propertyExists(name), "A listed property exists", name);
        }
    }

    private static void readBody(Message message) throws JMSException {
        if (message instanceof StreamMessage stream) {
            try {
                while (true) {
                    stream.readObject();
                }
            } catch (MessageEOFException end) {
                return;
            }
        }
        Object body = message.getBody(Object.class);
        if (message instanceof BytesMessage bytes && body != null) {
            require(((byte[]) body).length == bytes.getBodyLength(), "The body has its length", message);
            bytes.readUTF();
        }
    }

    private static ByteBuffer bodyOf(EncodedMessage message) {
        return ByteBuffer.wrap(message.bytes()).position(message.bodyOffset());
    }
}
