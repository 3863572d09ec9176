package dev.detent.server.messagefile;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.detent.wire.Address;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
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
        MessageJson.writeEnvelope(message.header(), message.properties(), deliveryCount, out);
        MessageJson.writeBody(message.header().kind(), message.body(), out);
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

    private void endLine() throws IOException {
        out.writeEndObject();
        out.writeRaw('\n');
    }
}
