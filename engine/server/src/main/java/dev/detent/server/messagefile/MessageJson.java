package dev.detent.server.messagefile;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.Header;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a message's members into an object that has begun. */
public final class MessageJson {
    private static final int LONGEST_CHARACTER_BYTES = 4;

    private MessageJson() {}

    /** All but the body. */
    public static void writeEnvelope(
            Header header, Map<String, @Nullable Object> properties, int deliveryCount, JsonGenerator out)
            throws IOException {
        writeHeader(header, out);
        if (deliveryCount > 1) {
            out.writeNumberField(Format.DELIVERY_COUNT, deliveryCount);
        }
        if (!properties.isEmpty()) {
            out.writeObjectFieldStart(Format.PROPERTIES);
            for (Map.Entry<String, @Nullable Object> property : properties.entrySet()) {
                out.writeFieldName(property.getKey());
                JsonValues.write(property.getValue(), out);
            }
            out.writeEndObject();
        }
    }

    public static void writeBody(BodyKind claimed, ByteBuffer body, JsonGenerator out) throws IOException {
        BodyKind kind = claimed;
        if (!JsonBodies.isWellFormed(kind, body)) {
            out.writeStringField(Format.MALFORMED, Format.nameOf(kind));
            kind = BodyKind.BYTES;
        }
        if (kind != BodyKind.NONE) {
            out.writeFieldName(Format.nameOf(kind));
            JsonBodies.write(kind, body, out);
        }
    }

    /** Writes a body that was cut short: a text up to its last whole character, and any other as bytes. */
    public static void writeStartOfBody(BodyKind kind, ByteBuffer start, JsonGenerator out) throws IOException {
        for (int less = 0;
                kind == BodyKind.TEXT && less < Math.min(LONGEST_CHARACTER_BYTES, start.remaining());
                less++) {
            ByteBuffer text = start.duplicate().limit(start.limit() - less);
            if (JsonBodies.isWellFormed(kind, text)) {
                writeBody(kind, text, out);
                return;
            }
        }
        writeBody(BodyKind.BYTES, start, out);
    }

    private static void writeHeader(Header header, JsonGenerator out) throws IOException {
        out.writeStringField(Format.ID, header.id().toString());
        out.writeStringField(
                Format.TIMESTAMP, Instant.ofEpochMilli(header.sentAt()).toString());
        JsonValues.writeAddress(Format.DESTINATION, header.destination(), out);
        out.writeBooleanField(Format.PERSISTENT, header.persistent());
        out.writeNumberField(Format.PRIORITY, header.priority());
        if (header.timeToLive() != 0) {
            out.writeNumberField(Format.TIME_TO_LIVE, header.timeToLive());
        }
        if (header.delay() != 0) {
            out.writeNumberField(Format.DELAY, header.delay());
        }
        if (header.correlation() != null) {
            out.writeFieldName(Format.CORRELATION_ID);
            JsonValues.write(header.correlation(), out);
        }
        if (header.replyTo() != null) {
            JsonValues.writeAddress(Format.REPLY_TO, header.replyTo(), out);
        }
        if (header.type() != null) {
            out.writeStringField(Format.TYPE, header.type());
        }
    }
}
