package dev.detent.runtime;

import dev.detent.wire.Address;
import dev.detent.wire.Encoder;
import dev.detent.wire.Id;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * A test's message. Its bytes follow from these fields, so they need not be kept to be checked.
 *
 * @param group null for none
 * @param pieces how many parts follow its first; the engine takes parts of any size
 * @param sentAt what its sender's wall clock read
 */
public record Letter(
        int number,
        Address to,
        boolean persistent,
        int priority,
        long lifetime,
        long delay,
        String group,
        int bodyBytes,
        int pieces,
        long sentAt) {
    public Letter(
            int number,
            Address to,
            boolean persistent,
            int priority,
            long lifetime,
            long delay,
            String group,
            int bodyBytes,
            int pieces) {
        this(number, to, persistent, priority, lifetime, delay, group, bodyBytes, pieces, 0);
    }

    /** Matches the letters for which {@link #isEven} holds. */
    public static final String EVEN = "even = TRUE";

    public static Letter plain(int number, Address to, boolean persistent, int bodyBytes) {
        return new Letter(number, to, persistent, 4, 0, 0, null, bodyBytes, 0);
    }

    public static int numberOf(byte[] message) {
        return (int) new EncodedMessage(message).header().id().counter();
    }

    public Letter stamped(long wallTime) {
        return new Letter(number, to, persistent, priority, lifetime, delay, group, bodyBytes, pieces, wallTime);
    }

    public boolean isEven() {
        return number % 2 == 0;
    }

    /** The envelope and the first part of the body. */
    public byte[] bytes() {
        Header header = new Header(
                BodyKind.BYTES,
                persistent,
                priority,
                new Id(1, 1, number),
                sentAt,
                lifetime,
                delay,
                to,
                null,
                null,
                null);
        Map<String, Object> properties = new TreeMap<>(Map.of("even", isEven()));
        if (group != null) {
            properties.put("JMSXGroupID", group);
            properties.put("JMS_IBM_Last_Msg_In_Group", number % 7 == 6);
        }
        Encoder out = new Encoder(bodyBytes + 128);
        EncodedMessage.writeEnvelope(header, properties, out);
        return out.raw(part(0), 0, bodyBytes).toBytes();
    }

    /** Part 0 goes with the envelope. */
    public byte[] part(int index) {
        byte[] part = new byte[bodyBytes];
        new SplittableRandom(number * 16L + index).nextBytes(part);
        return part;
    }
}
