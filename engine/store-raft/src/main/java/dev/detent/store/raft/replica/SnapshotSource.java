package dev.detent.store.raft.replica;

import dev.detent.store.Disk;
import dev.detent.store.raft.net.Call;
import dev.detent.store.raft.net.Connection;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Answers the calls of another member's {@link SnapshotTransfer}. */
public final class SnapshotSource {
    private static final int CHECK_BYTES = 8 << 20;

    private SnapshotSource() {}

    public static byte[] answer(Call call, byte[] request, Replica replica, Connection connection) throws IOException {
        ReplicaState state = replica.state();
        Decoder in = new Decoder(request);
        if (!Identity.readUuid(in).equals(state.store)) {
            throw new IOException("This member belongs to another group");
        }
        if (call == Call.DESCRIBE) {
            Encoder out = new Encoder(256);
            state.write(out);
            return out.toBytes();
        }
        String name = in.text();
        if (call == Call.CHECK) {
            check(name, state.files().getOrDefault(name, 0L), replica.disk(), connection);
            return new byte[0];
        }
        long offset = in.number();
        byte[] part = new byte[in.count(Connection.MAX_BYTES)];
        if (offset > state.files().getOrDefault(name, -1L) - part.length) {
            throw new IOException("Those bytes are not in the store now");
        }
        try (Disk.Handle file = replica.disk().open(name)) {
            file.read(offset, ByteBuffer.wrap(part));
        }
        return part;
    }

    /** In steps, so that the caller does not take a large file for silence. */
    private static void check(String name, long length, Disk disk, Connection connection) throws IOException {
        for (long at = 0, to = 0; to < length; connection.sayWorking()) {
            to = Math.min(length, to + CHECK_BYTES);
            at = Frames.walk(disk, name, at, to, (offset, frame) -> {});
        }
    }
}
