package dev.detent.server.messagefile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import dev.detent.server.json.JsonInput;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.MalformedException;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.HashSet;
import java.util.Set;

/** A body in JSON. An object's is never more than bytes. */
final class JsonBodies {
    /** Comes before a text, so that an empty one differs from none. */
    private static final byte UTF_8_MARK = 1;

    /** Gives its bytes away without a copy. */
    private static final class Sink extends ByteArrayOutputStream {
        Sink(int capacity) {
            super(capacity);
        }

        ByteBuffer view() {
            return ByteBuffer.wrap(buf, 0, count);
        }
    }

    private JsonBodies() {}

    /** The engine passes on any bytes as a body. Those that would not read back the same must be filed as bytes. */
    static boolean isWellFormed(BodyKind kind, ByteBuffer body) {
        if (!body.hasRemaining()) {
            return true;
        }
        return switch (kind) {
            case NONE -> false;
            case BYTES, OBJECT -> true;
            case TEXT -> {
                ByteBuffer text = body.duplicate();
                yield text.get() == UTF_8_MARK && isUtf8(text);
            }
            case MAP, STREAM -> areValues(kind == BodyKind.MAP, body);
        };
    }

    private static boolean isUtf8(ByteBuffer text) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        CharBuffer scratch = CharBuffer.allocate(Math.min(text.remaining() + 2, 8192));
        CoderResult result;
        do {
            result = decoder.decode(text, scratch.clear(), true);
        } while (result.isOverflow());
        return !result.isError();
    }

    private static boolean areValues(boolean named, ByteBuffer body) {
        Decoder in = new Decoder(body);
        Encoder again = new Encoder(body.remaining() + 16);
        Set<String> names = new HashSet<>();
        try {
            while (in.remaining() > 0) {
                if (named) {
                    String name = in.text();
                    if (!names.add(name)) {
                        return false;
                    }
                    again.text(name);
                }
                Values.write(Values.read(in), again);
            }
        } catch (MalformedException e) {
            return false;
        }
        return again.view().equals(body);
    }

    static void write(BodyKind kind, ByteBuffer body, JsonGenerator out) throws IOException {
        switch (kind) {
            case TEXT -> writeText(body, out);
            case MAP -> {
                out.writeStartObject();
                for (Decoder in = new Decoder(body); in.remaining() > 0; ) {
                    out.writeFieldName(in.text());
                    JsonValues.write(Values.read(in), out);
                }
                out.writeEndObject();
            }
            case STREAM -> {
                out.writeStartArray();
                for (Decoder in = new Decoder(body); in.remaining() > 0; ) {
                    JsonValues.write(Values.read(in), out);
                }
                out.writeEndArray();
            }
            default -> out.writeBinary(body.array(), body.arrayOffset() + body.position(), body.remaining());
        }
    }

    private static void writeText(ByteBuffer body, JsonGenerator out) throws IOException {
        if (body.hasRemaining()) {
            out.writeUTF8String(body.array(), body.arrayOffset() + body.position() + 1, body.remaining() - 1);
        } else {
            out.writeNull();
        }
    }

    static ByteBuffer read(BodyKind kind, JsonInput in) throws IOException {
        return switch (kind) {
            case TEXT -> readText(in);
            case MAP -> {
                in.expect(JsonToken.START_OBJECT, "an object");
                Encoder body = new Encoder(64);
                for (String name = in.nextMember(); name != null; name = in.nextMember()) {
                    Values.write(JsonValues.read(in), body.text(name));
                }
                yield body.view();
            }
            case STREAM -> {
                in.expect(JsonToken.START_ARRAY, "an array");
                Encoder body = new Encoder(64);
                while (in.nextElement()) {
                    Values.write(JsonValues.read(in), body);
                }
                yield body.view();
            }
            case NONE, BYTES, OBJECT -> {
                in.expect(JsonToken.VALUE_STRING, "a string in Base64");
                Sink body = new Sink(64);
                in.parser().readBinaryValue(body);
                yield body.view();
            }
        };
    }

    private static ByteBuffer readText(JsonInput in) throws IOException {
        if (in.isAt(JsonToken.VALUE_NULL)) {
            return ByteBuffer.allocate(0);
        }
        in.expect(JsonToken.VALUE_STRING, "a string or null");
        Sink body = new Sink(in.parser().getTextLength() + 1);
        body.write(UTF_8_MARK);
        try (Writer text = new OutputStreamWriter(body, UTF_8)) {
            in.parser().getText(text);
        }
        return body.view();
    }
}
