package dev.detent.server.cli.messagefile;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.detent.wire.Address;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.Header;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a message file: a first line, one for each message, and a last line that shows the file to be whole. */
public final class MessageWriter {
    private final JsonGenerator out;
    private long count;

    public MessageWriter(OutputStream stream, Address queue, @Nullable String selector, Instant now)
            throws IOException {
        out = Format.JSON.createGenerator(stream);
        out.writeStartObject();
        out.writeStringField(Format.FORMAT, Format.NAME);
        out.writeNumberField(Format.VERSION, Format.CURRENT_VERSION);
        out.writeStringField(Format.QUEUE, queue.name());
        if (selector != null) {
            out.writeStringField(Format.SELECTOR, selector);
        }
        out.writeStringField(Format.EXPORTED, now.toString());
        endLine();
    }

    public void write(byte[] encoded, int deliveryCount) throws IOException {
        FiledMessage message = FiledMessage.of(encoded);
        out.writeStartObject();
        writeHeader(message.header());
        if (deliveryCount > 1) {
            out.writeNumberField(Format.DELIVERY_COUNT, deliveryCount);
        }
        if (!message.properties().isEmpty()) {
            out.writeObjectFieldStart(Format.PROPERTIES);
            for (Map.Entry<String, @Nullable Object> property :
                    message.properties().entrySet()) {
                out.writeFieldName(property.getKey());
                JsonValues.write(property.getValue(), out);
            }
            out.writeEndObject();
        }
        writeBody(message);
        out.writeStringField(Format.CHECKSUM, message.checksum());
        endLine();
        count++;
    }

    /** Writes the last line, flushes, and returns the number of messages. */
    public long finish() throws IOException {
        out.writeStartObject();
        out.writeNumberField(Format.END, count);
        endLine();
        out.close();
        return count;
    }

    private void writeHeader(Header header) throws IOException {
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

    private void writeBody(FiledMessage message) throws IOException {
        BodyKind kind = message.header().kind();
        if (!JsonBodies.isWellFormed(kind, message.body())) {
            out.writeStringField(Format.MALFORMED, Format.nameOf(kind));
            kind = BodyKind.BYTES;
        }
        if (kind != BodyKind.NONE) {
            out.writeFieldName(Format.nameOf(kind));
            JsonBodies.write(kind, message.body(), out);
        }
    }

    private void endLine() throws IOException {
        out.writeEndObject();
        out.writeRaw('\n');
    }
}
