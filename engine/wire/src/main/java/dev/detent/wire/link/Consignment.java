package dev.detent.wire.link;

import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;

/**
 * A message as it crosses a link.
 *
 * @param gap the milliseconds since the last message of this connection left
 * @param lifetime the milliseconds left, which may be none, or {@link #UNLIMITED}
 * @param delay what is left of its delivery delay
 * @param deliveries how often it may have been seen before, because an engine was restored
 * @param message as it is stored, or the first part of a large one
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are passed on, never copied or compared.
public record Consignment(
        long sequence, boolean endsBatch, long gap, long lifetime, long delay, int deliveries, byte[] message) {
    public static final long UNLIMITED = -1;

    public static Consignment read(Decoder in) {
        return new Consignment(
                in.number(), in.bool(), in.number(), in.number() - 1, in.number(), in.count(), in.bytes());
    }

    public void write(Encoder out) {
        out.number(sequence).bool(endsBatch).number(gap).number(lifetime + 1).number(delay);
        out.number(deliveries).bytes(message);
    }
}
