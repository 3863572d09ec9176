package dev.detent.server.messagefile;

import dev.detent.wire.Address;
import dev.detent.wire.Encoder;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A message as a file has it.
 *
 * @param body as it is encoded, in a view that is never advanced
 */
public record FiledMessage(Header header, Map<String, @Nullable Object> properties, ByteBuffer body) {
    static FiledMessage of(byte[] encoded) {
        EncodedMessage message = new EncodedMessage(encoded);
        return new FiledMessage(
                message.header(), message.properties(), ByteBuffer.wrap(encoded).position(message.bodyOffset()));
    }

    /** Encodes it for a queue. Only a message whose delay was over can have been exported, so it has none. */
    public byte[] encodeFor(Address queue, boolean keepsLifetime) {
        return encodeWith(new Header(
                header.kind(),
                header.persistent(),
                header.priority(),
                header.id(),
                header.sentAt(),
                keepsLifetime ? header.timeToLive() : 0,
                0,
                queue,
                header.replyTo(),
                header.correlation(),
                header.type()));
    }

    byte[] encodeWith(Header other) {
        Encoder envelope = envelope(other);
        byte[] message = Arrays.copyOf(envelope.array(), envelope.size() + body.remaining());
        body.get(body.position(), message, envelope.size(), body.remaining());
        return message;
    }

    /** It covers the content and not its spelling, so it outlasts a pass through other JSON tools. */
    String checksum() {
        CRC32C sum = new CRC32C();
        sum.update(envelope(header).view());
        sum.update(body.duplicate());
        return HexFormat.of().toHexDigits((int) sum.getValue());
    }

    private Encoder envelope(Header with) {
        Encoder envelope = new Encoder(256);
        EncodedMessage.writeEnvelope(with, properties, envelope);
        return envelope;
    }
}
