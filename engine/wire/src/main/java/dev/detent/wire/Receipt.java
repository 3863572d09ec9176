package dev.detent.wire;

/** Names one delivery of one entry, in a way that outlives the connection: a later delivery has a higher count. */
public record Receipt(long key, int deliveryCount) {
    /** The most in one frame. More take several. */
    public static final int MAX_PER_FRAME = 8192;

    public static Receipt read(Decoder in) {
        return new Receipt(in.number(), in.count());
    }

    public void write(Encoder out) {
        out.number(key).number(deliveryCount);
    }
}
