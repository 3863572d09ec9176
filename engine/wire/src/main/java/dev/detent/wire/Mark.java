package dev.detent.wire;

/** A place in a consumer's deliveries, which are numbered from 1: the last that its application was handed. */
public record Mark(int consumer, long delivery) {
    public static Mark read(Decoder in) {
        return new Mark(in.count(), in.number());
    }

    public void write(Encoder out) {
        out.number(consumer).number(delivery);
    }
}
