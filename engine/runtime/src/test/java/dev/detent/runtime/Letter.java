package dev.detent.runtime;

import dev.detent.wire.Address;
import dev.detent.wire.Encoder;
import dev.detent.wire.Id;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.Header;
import java.util.Map;
import java.util.Random;

/** A test's message. Its bytes follow from these fields, so they need not be kept to be checked. */
record Letter(int number, Address to, boolean persistent, int priority, long lifetime, int bodyBytes) {
    /** Matches the letters for which {@link #isEven} holds. */
    static final String EVEN = "even = TRUE";

    static Letter plain(int number, Address to, boolean persistent, int bodyBytes) {
        return new Letter(number, to, persistent, 4, 0, bodyBytes);
    }

    static int numberOf(byte[] message) {
        return (int) new EncodedMessage(message).header().id().counter();
    }

    boolean isEven() {
        return number % 2 == 0;
    }

    byte[] bytes() {
        Header header = new Header(
                BodyKind.BYTES, persistent, priority, new Id(1, 1, number), 0, lifetime, 0, to, null, null, null);
        Encoder out = new Encoder(bodyBytes + 128);
        EncodedMessage.writeEnvelope(header, Map.of("even", isEven()), out);
        byte[] body = new byte[bodyBytes];
        new Random(number).nextBytes(body);
        return out.raw(body, 0, bodyBytes).toBytes();
    }
}
