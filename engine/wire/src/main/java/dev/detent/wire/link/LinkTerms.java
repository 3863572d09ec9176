package dev.detent.wire.link;

import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.admin.Attribute;
import java.util.Map;

/** The attributes that both ends of a link have, and must agree on. */
public record LinkTerms(int batchSize, int heartbeatSeconds, int maxLength) {
    private static final long LONGEST_TIMEOUT_MILLIS = 60_000;

    public static LinkTerms of(Map<String, String> attributes) {
        return new LinkTerms(
                (int) Attribute.BATCHSZ.numberIn(attributes, 0), (int) Attribute.HBINT.numberIn(attributes, 0), (int)
                        Attribute.MAXMSGL.numberIn(attributes, Integer.MAX_VALUE));
    }

    static LinkTerms read(Decoder in) {
        return new LinkTerms(Math.max(1, in.count()), in.count(), in.count());
    }

    void write(Encoder out) {
        out.number(batchSize).number(heartbeatSeconds).number(maxLength);
    }

    /** In MQ a channel's {@code MAXMSGL(0)} leaves the limit to the engine. */
    public LinkTerms agreedWith(LinkTerms other) {
        return new LinkTerms(
                Math.min(batchSize, other.batchSize),
                Math.max(heartbeatSeconds, other.heartbeatSeconds),
                Math.min(limit(), other.limit()));
    }

    /** The milliseconds of silence before a ping, or 0 for no pings. */
    public long pingAfter() {
        return heartbeatSeconds * 1000L;
    }

    /** The milliseconds that its answer may take. */
    public long pingTimeout() {
        return Math.min(pingAfter(), LONGEST_TIMEOUT_MILLIS);
    }

    private int limit() {
        return maxLength == 0 ? Integer.MAX_VALUE : maxLength;
    }
}
