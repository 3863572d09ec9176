package dev.detent.wire.link;

import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;

/**
 * How far a link has come.
 *
 * @param sequence the number of a message, counted from 1
 * @param stamp names the connection that carried it. A number that was backed out is used again, but with another.
 */
public record Milestone(long sequence, long stamp) {
    public static final Milestone START = new Milestone(0, 0);

    public static Milestone read(Decoder in) {
        return new Milestone(in.number(), in.int64());
    }

    public void write(Encoder out) {
        out.number(sequence).int64(stamp);
    }
}
