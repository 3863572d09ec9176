package dev.detent.wire;

/** A place in a consumer's deliveries, which are numbered from 1: the last that its application was handed. */
public record Mark(int consumer, long delivery) {
    /** A frame has one for each consumer of a session, and {@code limits.consumers} cannot be set higher. */
    public static final int MAX_PER_FRAME = 1_000_000;

    public static Mark read(Decoder in) {
        return new Mark(in.count(), in.number());
    }

    public void write(Encoder out) {
        out.number(consumer).number(delivery);
    }
}
