package dev.detent.store.raft.replica;

import dev.detent.store.Log;
import dev.detent.store.file.FileSeries;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;

/**
 * What the entries up to one index have made: who owns the log, and how long each file is. Files only grow, and every
 * member has the same bytes in them, so this and those files are a snapshot. Only a fresh {@link #copy} is changed.
 */
public final class ReplicaState {
    /** A file of checkpoint blocks. Its position is 0 until it is complete. */
    public record Checkpoint(long number, long length, long position) {
        static final Checkpoint NONE = new Checkpoint(0, 0, 0);

        String file() {
            return FileSeries.CHECKPOINT.file(number);
        }
    }

    public UUID store;
    public long term;
    public long index = -1;

    /** Whether anyone has owned the log in this group. Until then the group is still gathering its members. */
    public boolean served;

    public long epoch;
    /** Of the owner's last entry. */
    long sequence;

    /** The lengths of the segments before the last. Copies share it, so it is replaced and never changed. */
    private NavigableMap<Long, Long> sealed = new TreeMap<>();

    /** The position after the last byte. */
    public long written;
    /** The position after the last whole batch. */
    public long end;
    /** How many bytes have ever been written. */
    public long bytes;

    public Checkpoint checkpoint = Checkpoint.NONE;
    /** The newest checkpoint that was begun. */
    Checkpoint draft = Checkpoint.NONE;

    public ReplicaState(UUID store) {
        this.store = store;
    }

    public static long offsetOf(long position) {
        return Integer.toUnsignedLong((int) position);
    }

    ReplicaState copy() {
        ReplicaState copy = new ReplicaState(store);
        copy.term = term;
        copy.index = index;
        copy.served = served;
        copy.epoch = epoch;
        copy.sequence = sequence;
        copy.sealed = sealed;
        copy.written = written;
        copy.end = end;
        copy.bytes = bytes;
        copy.checkpoint = checkpoint;
        copy.draft = draft;
        return copy;
    }

    /** The same contents, as the snapshot from which a new group starts. */
    public ReplicaState asSeedOf(UUID group) {
        ReplicaState seed = copy();
        seed.store = group;
        seed.term = 0;
        seed.index = 1;
        seed.served = false;
        return seed;
    }

    public long lastSegment() {
        return Log.segmentOf(written);
    }

    /** -1 if there is no such segment. */
    long lengthOf(long segment) {
        return written > 0 && segment == lastSegment() ? offsetOf(written) : sealed.getOrDefault(segment, -1L);
    }

    void wrote(long position, int length) {
        if (written > 0 && Log.segmentOf(position) != lastSegment()) {
            sealed = segments();
        }
        written = position + length;
    }

    void release(long segment) {
        sealed = new TreeMap<>(sealed);
        sealed.remove(segment);
    }

    /** Whether a checkpoint or a release has made some of an earlier state's files needless. */
    boolean hasDroppedFilesOf(ReplicaState earlier) {
        return checkpoint.number != earlier.checkpoint.number
                || !sealed.keySet().containsAll(earlier.sealed.keySet());
    }

    /** Each segment's length. */
    public NavigableMap<Long, Long> segments() {
        NavigableMap<Long, Long> all = new TreeMap<>(sealed);
        if (written > 0) {
            all.put(lastSegment(), offsetOf(written));
        }
        return all;
    }

    /** Each file's length, with the files that are likely to last longest first. */
    Map<String, Long> files() {
        Map<String, Long> files = new LinkedHashMap<>();
        segments().forEach((segment, length) -> files.put(FileSeries.SEGMENT.file(segment), length));
        files.put(checkpoint.file(), checkpoint.length);
        files.put(draft.file(), draft.length);
        files.values().removeIf(length -> length == 0);
        return files;
    }

    void write(Encoder out) {
        Identity.writeUuid(store, out);
        out.number(term).int64(index).bool(served).number(epoch).number(sequence);
        out.list(sealed.entrySet(), (segment, to) -> to.number(segment.getKey()).number(segment.getValue()));
        out.number(written).number(end).number(bytes);
        out.number(checkpoint.number).number(checkpoint.length).number(checkpoint.position);
        out.number(draft.number).number(draft.length).number(draft.position);
    }

    static ReplicaState read(Decoder in) {
        ReplicaState state = new ReplicaState(Identity.readUuid(in));
        state.term = in.number();
        state.index = in.int64();
        state.served = in.bool();
        state.epoch = in.number();
        state.sequence = in.number();
        for (int left = in.count(); left > 0; left--) {
            state.sealed.put(in.number(), in.number());
        }
        state.written = in.number();
        state.end = in.number();
        state.bytes = in.number();
        state.checkpoint = new Checkpoint(in.number(), in.number(), in.number());
        state.draft = new Checkpoint(in.number(), in.number(), in.number());
        return state;
    }
}
