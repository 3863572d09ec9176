package dev.detent.wire;

/**
 * A message as it leaves a queue.
 *
 * @param key names its entry in that queue
 * @param deliveryCount 1 for a message that no application can have seen
 * @param moreBytes how much of a large message follows {@code message}, to be fetched in pieces
 * @param position its place in what its topic retains, or 0
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are passed on, never copied or compared.
public record Parcel(long key, int deliveryCount, int moreBytes, byte[] message, long position) {
    public Parcel(long key, int deliveryCount, int moreBytes, byte[] message) {
        this(key, deliveryCount, moreBytes, message, 0);
    }

    public static Parcel read(Decoder in) {
        return new Parcel(in.int64(), in.count(), in.count(), in.bytes(), in.number());
    }

    public void write(Encoder out) {
        out.int64(key).number(deliveryCount).number(moreBytes).bytes(message).number(position);
    }
}
