package dev.detent.wire.message;

import dev.detent.wire.Address;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.Id;
import dev.detent.wire.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * The fields at the start of every message.
 *
 * @param sentAt the sender's wall clock, in milliseconds: for people, never compared with another clock
 * @param timeToLive in milliseconds, or 0 for no limit
 * @param delay the milliseconds before it may be delivered
 * @param correlation a {@code String} or a {@code byte[]}
 */
public record Header(
        BodyKind kind,
        boolean persistent,
        int priority,
        Id id,
        long sentAt,
        long timeToLive,
        long delay,
        Address destination,
        @Nullable Address replyTo,
        @Nullable Object correlation,
        @Nullable String type) {
    public static final int MAX_PRIORITY = 9;

    private static final BodyKind[] KINDS = BodyKind.values();

    static Header read(Decoder in) {
        Header header = new Header(
                in.constant(KINDS),
                in.bool(),
                in.count(),
                Id.read(in),
                in.int64(),
                in.number(),
                in.number(),
                Address.read(in),
                in.bool() ? Address.read(in) : null,
                Values.read(in),
                in.optionalText());
        if (header.priority > MAX_PRIORITY) {
            throw new MalformedException("priority " + header.priority + " is above " + MAX_PRIORITY);
        }
        Object correlation = header.correlation;
        if (!(correlation == null || correlation instanceof String || correlation instanceof byte[])) {
            throw new MalformedException("a correlation ID is neither text nor bytes");
        }
        return header;
    }

    void write(Encoder out) {
        id.write(out.constant(kind).bool(persistent).number(priority));
        destination.write(out.int64(sentAt).number(timeToLive).number(delay));
        out.bool(replyTo != null);
        if (replyTo != null) {
            replyTo.write(out);
        }
        Values.write(correlation, out);
        out.optionalText(type);
    }

    /** A copy with another lifetime and delay. */
    public Header timed(long newTimeToLive, long newDelay) {
        return new Header(
                kind,
                persistent,
                priority,
                id,
                sentAt,
                newTimeToLive,
                newDelay,
                destination,
                replyTo,
                correlation,
                type);
    }

    /** A copy with another destination. */
    public Header addressedTo(Address other) {
        return addressedTo(other, replyTo);
    }

    public Header addressedTo(Address other, @Nullable Address replies) {
        return new Header(kind, persistent, priority, id, sentAt, timeToLive, delay, other, replies, correlation, type);
    }

    /** The correlation ID as {@code getJMSCorrelationID} and selectors see it: bytes read as {@code ID:} and hex. */
    public @Nullable String correlationText() {
        return correlation instanceof byte[] bytes ? Id.format(bytes) : (String) correlation;
    }

    /** {@code JMSExpiration}: on the sender's wall clock, or 0 for never. */
    public long expiration() {
        return timeToLive == 0 ? 0 : after(timeToLive);
    }

    /** {@code JMSDeliveryTime}: on the sender's wall clock. */
    public long deliveryTime() {
        return after(delay);
    }

    private long after(long millis) {
        return sentAt > Long.MAX_VALUE - millis ? Long.MAX_VALUE : sentAt + millis;
    }
}
