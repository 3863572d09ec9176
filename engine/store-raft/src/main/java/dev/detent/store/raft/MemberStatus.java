package dev.detent.store.raft;

import dev.detent.store.raft.replica.Identity;
import dev.detent.store.raft.replica.ReplicaState;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;

/**
 * What members tell each other of themselves. No vote or commit depends on it. A later release may add fields at the end.
 *
 * @param address for clients
 * @param leads whether it is Ratis's leader
 * @param ready whether an engine owns the log there, or waits to
 * @param epoch in which it owns the log, or 0
 * @param bytes as in {@link ReplicaState}
 * @param hasRoom whether its disk has more than the reserve
 */
record MemberStatus(
        Identity identity,
        String address,
        String voucher,
        boolean leads,
        boolean ready,
        long epoch,
        long bytes,
        boolean hasRoom,
        boolean damaged,
        int highestFormat) {
    byte[] encode() {
        Encoder out = new Encoder(256);
        identity.write(out);
        return out.text(address)
                .text(voucher)
                .bool(leads)
                .bool(ready)
                .number(epoch)
                .number(bytes)
                .bool(hasRoom)
                .bool(damaged)
                .number(highestFormat)
                .toBytes();
    }

    static MemberStatus decode(byte[] bytes) {
        Decoder in = new Decoder(bytes);
        return new MemberStatus(
                Identity.read(in),
                in.text(),
                in.text(),
                in.bool(),
                in.bool(),
                in.number(),
                in.number(),
                in.bool(),
                in.bool(),
                in.count());
    }
}
