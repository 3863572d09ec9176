package dev.detent.store.raft.replica;

import dev.detent.store.Disk;
import dev.detent.store.raft.config.Peer;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Whose a folder is.
 *
 * @param voter the member's ID and a random suffix. Ratis knows members by it, so one that has lost its folder, and
 *     with it its votes and entries, is a stranger who must be admitted like any other
 * @param group the store's identity, or null while the member has found no group
 * @param superseded the groups from which forced recoveries have made this one
 * @param peers as they were set at the last start
 */
public record Identity(String voter, @Nullable UUID group, Standing standing, List<UUID> superseded, List<Peer> peers) {
    public static final String FILE = "identity";

    private static final char SUFFIX = '~';

    public enum Standing {
        /** Waits for a leader to admit it, or has been admitted. */
        JOINER,
        /** Starts as its group's only voter. */
        FOUNDER,
        /** Has learnt that a forced recovery superseded its group. */
        RETIRED
    }

    public static Identity blank(String id, List<Peer> peers) {
        String voter = id + SUFFIX + HexFormat.of().toHexDigits(new SecureRandom().nextLong());
        return new Identity(voter, null, Standing.JOINER, List.of(), peers);
    }

    public static String idOf(String voter) {
        return voter.substring(0, voter.lastIndexOf(SUFFIX));
    }

    public String id() {
        return idOf(voter);
    }

    public Identity in(@Nullable UUID newGroup, Standing newStanding, List<UUID> newSuperseded) {
        return new Identity(voter, newGroup, newStanding, newSuperseded, peers);
    }

    public Identity among(List<Peer> newPeers) {
        return new Identity(voter, group, standing, superseded, newPeers);
    }

    public Identity saveTo(Disk disk) throws IOException {
        Frames.save(disk, FILE, this::write);
        return this;
    }

    public static Identity load(Disk disk) throws IOException {
        return Frames.load(disk, FILE, Identity::read);
    }

    public void write(Encoder out) {
        out.text(voter).bool(group != null);
        if (group != null) {
            writeUuid(group, out);
        }
        out.constant(standing).list(superseded, Identity::writeUuid);
        out.list(peers, (peer, to) -> to.text(peer.id()).text(peer.address()));
    }

    public static Identity read(Decoder in) {
        return new Identity(
                in.text(),
                in.bool() ? readUuid(in) : null,
                in.constant(Standing.values()),
                in.list(Identity::readUuid),
                in.list(from -> new Peer(from.text(), from.text())));
    }

    static void writeUuid(UUID uuid, Encoder out) {
        out.int64(uuid.getMostSignificantBits()).int64(uuid.getLeastSignificantBits());
    }

    static UUID readUuid(Decoder in) {
        return new UUID(in.int64(), in.int64());
    }
}
