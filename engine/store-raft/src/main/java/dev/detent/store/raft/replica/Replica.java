package dev.detent.store.raft.replica;

import dev.detent.store.Disk;
import dev.detent.store.Log;
import dev.detent.store.file.FileSeries;
import dev.detent.store.raft.replica.ReplicaState.Checkpoint;
import dev.detent.wire.Decoder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * This member's copy of the log. One thread applies committed entries, without syncing: until a snapshot has been
 * {@linkplain #save saved}, the Raft log can make the same bytes again.
 */
public final class Replica implements Closeable {
    /** The outcome of an entry from a deposed owner, or one that follows a gap. */
    public static final long IGNORED = 0;

    public static final String SNAPSHOT = "snapshot";
    private static final Step[] STEPS = Step.values();

    private final Disk disk;
    private final SeriesWriter segments;
    private final SeriesWriter checkpoints;
    private volatile ReplicaState state;
    private volatile ReplicaState saved;

    private Replica(Disk disk, ReplicaState saved) {
        this.disk = disk;
        this.state = saved;
        this.saved = saved;
        segments = new SeriesWriter(disk);
        checkpoints = new SeriesWriter(disk);
    }

    public static Replica create(Disk disk, ReplicaState empty) throws IOException {
        Frames.save(disk, SNAPSHOT, empty::write);
        return new Replica(disk, empty);
    }

    public static Replica load(Disk disk) throws IOException {
        ReplicaState saved = Frames.load(disk, SNAPSHOT, ReplicaState::read);
        for (Map.Entry<String, Long> file : saved.files().entrySet()) {
            if (Frames.sizeOf(disk, file.getKey()) < file.getValue()) {
                throw Frames.damage(disk, file.getKey(), "has been cut short");
            }
        }
        return new Replica(disk, saved);
    }

    public Disk disk() {
        return disk;
    }

    public ReplicaState state() {
        return state;
    }

    public ReplicaState saved() {
        return saved;
    }

    /** Returns the epoch in which the entry took effect, or {@link #IGNORED}. */
    public long apply(long term, long index, byte[] entry) throws IOException {
        ReplicaState next = at(term, index);
        Decoder in = new Decoder(entry);
        long epoch = in.number();
        long sequence = in.number();
        boolean counts = epoch == Step.CLAIM || (epoch == next.epoch && sequence == next.sequence + 1);
        if (counts) {
            next.epoch += epoch == Step.CLAIM ? 1 : 0;
            next.sequence = sequence;
            next.served = true;
            while (in.remaining() > 0) {
                take(in.constant(STEPS), in, entry, next);
            }
        }
        state = next;
        return counts ? next.epoch : IGNORED;
    }

    /** Passes an entry that is Ratis's own. */
    public void skip(long term, long index) {
        state = at(term, index);
    }

    private ReplicaState at(long term, long index) {
        ReplicaState next = state.copy();
        next.term = term;
        next.index = index;
        return next;
    }

    private void take(Step step, Decoder in, byte[] entry, ReplicaState next) throws IOException {
        Checkpoint draft = next.draft;
        switch (step) {
            case WRITE_SEGMENT -> {
                long position = in.number();
                long segment = Log.segmentOf(position);
                int whole = in.int32();
                ByteBuffer bytes = bytes(in, entry, next);
                next.wrote(position, bytes.remaining());
                next.end = whole == 0 ? next.end : Log.startOf(segment) + Integer.toUnsignedLong(whole);
                segments.write(FileSeries.SEGMENT, segment, ReplicaState.offsetOf(position), bytes);
            }
            case BEGIN_CHECKPOINT -> next.draft = new Checkpoint(draft.number() + 1, 0, 0);
            case WRITE_CHECKPOINT -> {
                ByteBuffer bytes = bytes(in, entry, next);
                next.draft = new Checkpoint(draft.number(), draft.length() + bytes.remaining(), 0);
                checkpoints.write(FileSeries.CHECKPOINT, draft.number(), draft.length(), bytes);
            }
            case END_CHECKPOINT -> {
                next.draft = new Checkpoint(draft.number(), draft.length(), in.number());
                next.checkpoint = next.draft;
                checkpoints.close();
            }
            case RELEASE -> next.release(in.number());
        }
    }

    private static ByteBuffer bytes(Decoder in, byte[] entry, ReplicaState next) {
        int length = in.int32();
        next.bytes += length;
        return ByteBuffer.wrap(entry, in.skip(length), length);
    }

    /** Goes on from a saved snapshot that came from another member. */
    public void jumpTo(ReplicaState snapshot) throws IOException {
        close();
        state = snapshot;
    }

    /** Makes a state durable, unless a later one is. */
    public synchronized void save(ReplicaState snapshot) throws IOException {
        if (snapshot.index > saved.index) {
            saveSeed(snapshot);
        }
    }

    /** Makes a state durable whatever its index, which a new group counts afresh. */
    public synchronized void saveSeed(ReplicaState snapshot) throws IOException {
        Map<String, Long> synced = saved.files();
        for (Map.Entry<String, Long> file : snapshot.files().entrySet()) {
            if (!file.getValue().equals(synced.get(file.getKey()))) {
                try (Disk.Handle handle = disk.open(file.getKey())) {
                    handle.sync();
                }
            }
        }
        disk.sync();
        Frames.save(disk, SNAPSHOT, snapshot::write);
        saved = snapshot;
    }

    /** Deletes the files that neither a restart nor this run needs. Those that lie ahead are being written. */
    synchronized void deleteDeadFiles() throws IOException {
        ReplicaState now = state;
        Set<String> kept = new HashSet<>(now.files().keySet());
        kept.addAll(saved.files().keySet());
        deleteBelow(FileSeries.SEGMENT, now.lastSegment(), kept);
        deleteBelow(FileSeries.CHECKPOINT, now.draft.number(), kept);
    }

    private void deleteBelow(FileSeries series, long limit, Set<String> kept) throws IOException {
        for (long number : series.on(disk)) {
            if (number < limit && !kept.contains(series.file(number))) {
                disk.delete(series.file(number));
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (segments) {
            checkpoints.close();
        }
    }
}
