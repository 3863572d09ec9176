package dev.detent.wire.message;

import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.Names;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message's bytes: the header, the properties, then a body that only clients look into. */
public final class EncodedMessage {
    private static final byte[] USER = UserStamp.PROPERTY.getBytes(StandardCharsets.UTF_8);
    private static final int TWICE = -1;

    /** {@code JMSXUserID} is not the sender's, so it counts towards no limit, unless it is longer than any name. */
    private static final int LONGEST_STAMP = 4 * Names.MAX_LENGTH;

    /** Searching the bytes is cheapest for a few reads or short properties; beyond that, a map keeps the total linear. */
    private static final int MAX_SEARCHES = 8;

    private static final int SHORT_PROPERTIES = 128;

    private final byte[] bytes;
    private final Header header;
    private final int propertiesOffset;
    private final int bodyOffset;
    private final int userOffset;
    private final int userLength;
    private int searches;
    private @Nullable Map<String, @Nullable Object> decoded;

    /** Reads the header and checks the form of the properties, so that no later access can fail. */
    public EncodedMessage(byte[] bytes) {
        Decoder in = new Decoder(bytes);
        this.bytes = bytes;
        this.header = Header.read(in);
        this.propertiesOffset = in.offset();
        int userAt = 0;
        int userBytes = 0;
        for (int left = in.count(); left > 0; left--) {
            int start = in.offset();
            int name = in.skip(in.count());
            boolean isUser =
                    in.offset() - name == USER.length && Arrays.equals(bytes, name, in.offset(), USER, 0, USER.length);
            Values.skip(in);
            if (isUser) {
                userAt = userBytes == 0 ? start : TWICE;
                userBytes += in.offset() - start;
            }
        }
        this.bodyOffset = in.offset();
        this.userOffset = userAt;
        this.userLength = userBytes;
    }

    public static EncodedMessage of(Header header, Map<String, ? extends @Nullable Object> properties, byte[] body) {
        return of(header, properties, body, 0);
    }

    private static EncodedMessage of(
            Header header, Map<String, ? extends @Nullable Object> properties, byte[] source, int bodyOffset) {
        Encoder out = new Encoder(source.length - bodyOffset + 256);
        writeEnvelope(header, properties, out);
        return new EncodedMessage(
                out.raw(source, bodyOffset, source.length - bodyOffset).toBytes());
    }

    /** A copy with another header. */
    public EncodedMessage with(Header other) {
        Encoder out = new Encoder(bytes.length + 16);
        other.write(out);
        return new EncodedMessage(out.raw(bytes, propertiesOffset, bytes.length - propertiesOffset)
                .toBytes());
    }

    /** A copy with another header and other properties. */
    public EncodedMessage with(Header other, Map<String, ? extends @Nullable Object> properties) {
        return of(other, properties, bytes, bodyOffset);
    }

    /** Writes all but the body, which the caller appends. */
    public static void writeEnvelope(Header header, Map<String, ? extends @Nullable Object> properties, Encoder out) {
        writeEnvelope(header, properties, UserStamp.NONE, out);
    }

    /** The same, for properties that have no {@code JMSXUserID} of their own. */
    public static void writeEnvelope(
            Header header, Map<String, ? extends @Nullable Object> properties, UserStamp stamp, Encoder out) {
        byte[] user = stamp.bytes();
        header.write(out);
        out.number(properties.size() + (user.length == 0 ? 0 : 1)).raw(user, 0, user.length);
        properties.forEach((name, value) -> Values.write(value, out.text(name)));
    }

    /** A copy with this {@code JMSXUserID}, and no other. */
    public EncodedMessage with(UserStamp stamp) {
        Map<String, @Nullable Object> properties = properties();
        properties.compute(UserStamp.PROPERTY, (name, claimed) -> stamp.user().isEmpty() ? null : stamp.user());
        return with(header, properties);
    }

    public boolean hasStamp(UserStamp stamp) {
        byte[] user = stamp.bytes();
        return userLength == user.length
                && (userLength == 0
                        || (namesOneUser()
                                && Arrays.equals(bytes, userOffset, userOffset + userLength, user, 0, userLength)));
    }

    /** Whether it has {@code JMSXUserID}, and only once. */
    public boolean namesOneUser() {
        return userOffset > 0;
    }

    public Header header() {
        return header;
    }

    public @Nullable Object property(String name) {
        return maySearch()
                ? search(name.getBytes(StandardCharsets.UTF_8))
                : decoded().get(name);
    }

    /** The same, by the UTF-8 bytes of the name. */
    public @Nullable Object property(byte[] name) {
        return maySearch() ? search(name) : decoded().get(new String(name, StandardCharsets.UTF_8));
    }

    private boolean maySearch() {
        return bodyOffset - propertiesOffset <= SHORT_PROPERTIES || searches++ < MAX_SEARCHES;
    }

    private Map<String, @Nullable Object> decoded() {
        if (decoded == null) {
            decoded = properties();
        }
        return decoded;
    }

    private @Nullable Object search(byte[] name) {
        Decoder in = propertiesDecoder();
        for (int left = in.count(); left > 0; left--) {
            int start = in.skip(in.count());
            if (Arrays.equals(bytes, start, in.offset(), name, 0, name.length)) {
                return Values.read(in);
            }
            Values.skip(in);
        }
        return null;
    }

    /**
     * Decodes the properties into a new map. Of two with one name the first counts, as in {@link #property}: otherwise a
     * copy could ask for what the original was never checked for.
     */
    public Map<String, @Nullable Object> properties() {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        Decoder in = propertiesDecoder();
        for (int left = in.count(); left > 0; left--) {
            String name = in.text();
            Object value = Values.read(in);
            if (!properties.containsKey(name)) {
                properties.put(name, value);
            }
        }
        return properties;
    }

    /** The whole message, not to be changed. */
    public byte[] bytes() {
        return bytes;
    }

    /** Where the body starts in {@link #bytes}. It runs to the end. */
    public int bodyOffset() {
        return bodyOffset;
    }

    /** Where the application's own data starts: a text has a byte before it that marks its encoding. */
    public int dataOffset() {
        return header.kind() == BodyKind.TEXT ? Math.min(bodyOffset + 1, bytes.length) : bodyOffset;
    }

    /** The bytes of its properties and data. Without properties, that is the length that its sender would name. */
    public int contentLength() {
        return bodyOffset - propertiesOffset - 1 - Math.min(userLength, LONGEST_STAMP) + bytes.length - dataOffset();
    }

    private Decoder propertiesDecoder() {
        return new Decoder(bytes, propertiesOffset, bodyOffset - propertiesOffset);
    }
}
