package dev.detent.store.raft.replica;

import dev.detent.store.Disk;
import dev.detent.store.raft.net.Call;
import dev.detent.store.raft.net.Connection;
import dev.detent.store.raft.net.ThreadScope;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Brings a replica up to another member's state, when the Raft log no longer reaches back far enough. Only missing
 * bytes are copied, so each attempt builds on the last, and the source keeps nothing for it.
 */
public final class SnapshotTransfer {
    private static final Logbook LOG = Logbook.of(SnapshotTransfer.class);
    private static final int PART_BYTES = 1 << 20;

    public interface Dialer {
        Connection dial() throws IOException;
    }

    private final Replica replica;
    private final ThreadScope threads;
    private final Consumer<Throwable> failed;
    private final Map<String, Long> copied = new HashMap<>();
    private boolean running;
    private @Nullable ReplicaState fetched;

    public SnapshotTransfer(Replica replica, ThreadScope threads, Consumer<Throwable> failed) {
        this.replica = replica;
        this.threads = threads;
        this.failed = failed;
    }

    /** Hands over a state with at least this index if its files are here, and otherwise has them fetched. */
    public synchronized @Nullable ReplicaState take(long leastIndex, Dialer source) {
        ReplicaState ready = fetched;
        fetched = null;
        if (ready != null && ready.index >= leastIndex) {
            return ready;
        }
        if (!running) {
            running = true;
            threads.start("transfer", () -> ended(attempt(source)));
        }
        return null;
    }

    private synchronized void ended(@Nullable ReplicaState result) {
        running = false;
        fetched = result;
    }

    private @Nullable ReplicaState attempt(Dialer source) {
        try {
            return fetch(source);
        } catch (DiskFailure e) {
            failed.accept(e.failure);
        } catch (IOException | RuntimeException e) {
            LOG.log(Level.DEBUG, "A snapshot's transfer will be taken up again", e);
        }
        return null;
    }

    private ReplicaState fetch(Dialer source) throws IOException {
        ReplicaState own = replica.state();
        ReplicaState target;
        try (Connection connection = source.dial()) {
            target = ReplicaState.read(
                    new Decoder(connection.call(Call.DESCRIBE, about(own.store).toBytes())));
        }
        Map<String, Long> files = target.files();
        own.files().forEach((name, length) -> copied.merge(name, length, Math::max));
        copied.keySet().retainAll(files.keySet());
        long missing = files.entrySet().stream()
                .mapToLong(file -> Math.max(0, file.getValue() - copied.getOrDefault(file.getKey(), 0L)))
                .sum();
        if (missing > 0) {
            LOG.write("DET3204I", "Catching up from a snapshot, of which " + (missing >> 10) + " KiB are missing here");
        }
        for (Map.Entry<String, Long> file : files.entrySet()) {
            if (copied.getOrDefault(file.getKey(), 0L) < file.getValue()) {
                copy(file.getKey(), file.getValue(), source);
            }
        }
        return target;
    }

    private void copy(String name, long length, Dialer source) throws IOException {
        try (Connection connection = source.dial();
                Disk.Handle file = onDisk(() -> SeriesWriter.openOrCreate(replica.disk(), name))) {
            connection.call(Call.CHECK, about(replica.state().store).text(name).toBytes());
            for (long at = copied.getOrDefault(name, 0L); at < length; at += PART_BYTES) {
                long offset = at;
                int size = (int) Math.min(PART_BYTES, length - at);
                Encoder request = about(replica.state().store).text(name).number(at);
                byte[] part = connection.call(Call.READ, request.number(size).toBytes());
                onDisk(() -> {
                    file.write(offset, ByteBuffer.wrap(part));
                    if (offset + size == length) {
                        file.sync();
                    }
                    return copied.put(name, offset + size);
                });
            }
        }
    }

    private static Encoder about(UUID group) {
        Encoder request = new Encoder(64);
        Identity.writeUuid(group, request);
        return request;
    }

    private static <T> T onDisk(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw new DiskFailure(e);
        }
    }

    /** Unlike a failure of the network, this is not tried again. */
    private static final class DiskFailure extends RuntimeException {
        private static final long serialVersionUID = 1;

        final Exception failure;

        DiskFailure(Exception failure) {
            super(failure);
            this.failure = failure;
        }
    }
}
