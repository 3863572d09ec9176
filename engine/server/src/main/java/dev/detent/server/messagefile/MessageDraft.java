package dev.detent.server.messagefile;

import com.fasterxml.jackson.core.JsonToken;
import dev.detent.server.json.JsonInput;
import dev.detent.wire.Address;
import dev.detent.wire.Id;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.Header;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The members of a message's line, gathered in any order. */
final class MessageDraft {
    private final Map<String, @Nullable Object> properties = new LinkedHashMap<>();
    private @Nullable Id id;
    private @Nullable Long timestamp;
    private @Nullable Address destination;
    private @Nullable Boolean persistent;
    private @Nullable Integer priority;
    private long timeToLive;
    private long delay;
    private @Nullable Object correlation;
    private @Nullable Address replyTo;
    private @Nullable String type;
    private BodyKind kind = BodyKind.NONE;
    private @Nullable BodyKind malformed;
    private @Nullable ByteBuffer body;
    private @Nullable String checksum;

    void take(String member, JsonInput in) throws IOException {
        switch (member) {
            case Format.ID -> id = readId(in);
            case Format.TIMESTAMP -> timestamp = readTimestamp(in);
            case Format.DESTINATION -> destination = JsonValues.readAddress(in);
            case Format.PERSISTENT -> persistent = in.flag();
            case Format.PRIORITY -> priority = (int) in.number(0, Header.MAX_PRIORITY);
            case Format.TIME_TO_LIVE -> timeToLive = in.number(0, Long.MAX_VALUE);
            case Format.DELAY -> delay = in.number(0, Long.MAX_VALUE);
            case Format.CORRELATION_ID -> correlation = readCorrelation(in);
            case Format.REPLY_TO -> replyTo = JsonValues.readAddress(in);
            case Format.TYPE -> type = in.text();
            case Format.DELIVERY_COUNT -> in.number(1, Integer.MAX_VALUE);
            case Format.PROPERTIES -> readProperties(in);
            case Format.MALFORMED -> malformed = Format.named(in.text(), BodyKind.values(), "kind of body");
            case Format.CHECKSUM -> checksum = in.text();
            default -> readBody(Format.named(member, BodyKind.values(), "member"), in);
        }
    }

    /** Gives it what only an engine's sender can, and JMS's defaults. */
    FiledMessage finishAsNew(Id minted, long sentAt, Address to) {
        id = minted;
        timestamp = sentAt;
        destination = to;
        persistent = Objects.requireNonNullElse(persistent, true);
        priority = Objects.requireNonNullElse(priority, Message.DEFAULT_PRIORITY);
        return finish();
    }

    FiledMessage finish() {
        Header header = new Header(
                malformed != null ? malformed : kind,
                required(persistent, Format.PERSISTENT),
                required(priority, Format.PRIORITY),
                required(id, Format.ID),
                required(timestamp, Format.TIMESTAMP),
                timeToLive,
                delay,
                required(destination, Format.DESTINATION),
                replyTo,
                correlation,
                type);
        FiledMessage message = new FiledMessage(header, properties, body != null ? body : ByteBuffer.allocate(0));
        if (checksum != null && !checksum.equals(message.checksum())) {
            throw new IllegalArgumentException("the message does not match its checksum, so it is damaged. If it was"
                    + " changed on purpose, remove its \"" + Format.CHECKSUM + "\"");
        }
        return message;
    }

    private static <T> T required(@Nullable T value, String member) {
        if (value == null) {
            throw new IllegalArgumentException("the message has no \"" + member + "\"");
        }
        return value;
    }

    private static Id readId(JsonInput in) throws IOException {
        Id id = Id.parse(in.text());
        if (id == null) {
            throw new IllegalArgumentException("expected ID: and 48 lower-case hex digits");
        }
        return id;
    }

    private static long readTimestamp(JsonInput in) throws IOException {
        try {
            return Instant.parse(in.text()).toEpochMilli();
        } catch (DateTimeException | ArithmeticException e) {
            throw new IllegalArgumentException("expected a time such as 2027-01-31T09:30:00.250Z", e);
        }
    }

    private static @Nullable Object readCorrelation(JsonInput in) throws IOException {
        Object value = JsonValues.read(in);
        if (!(value == null || value instanceof String || value instanceof byte[])) {
            throw new IllegalArgumentException("a correlation ID is a string or bytes");
        }
        return value;
    }

    private void readProperties(JsonInput in) throws IOException {
        in.expect(JsonToken.START_OBJECT, "an object");
        for (String name = in.nextMember(); name != null; name = in.nextMember()) {
            properties.put(name, JsonValues.read(in));
        }
    }

    private void readBody(BodyKind named, JsonInput in) throws IOException {
        if (body != null) {
            throw new IllegalArgumentException("the message has a second body");
        }
        kind = named;
        body = JsonBodies.read(named, in);
    }
}
