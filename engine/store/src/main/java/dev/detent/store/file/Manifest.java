package dev.detent.store.file;

import dev.detent.store.Disk;
import dev.detent.store.FolderDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Says which segments make up the store, who owns it, and how far it is known to be synced. It is rewritten in place,
 * so that a full disk is no obstacle, and in two copies, one after the other, so that one is always whole.
 */
final class Manifest {
    static final List<String> COPIES = FolderDisk.MANIFESTS;

    private static final int PREALLOCATED_BYTES = 16 << 10;
    private static final int FIELD_BYTES = 3 * Long.BYTES + 1;
    private static final int RANGE_BYTES = 2 * Integer.BYTES;

    /** A manifest that lists so many more segments than there are files is itself what is wrong. */
    private static final int MAX_MISSING_SEGMENTS = 4096;

    private final Disk disk;
    /** In the order of writing: the copy that was trusted on loading comes last. */
    private final List<String> copies = new ArrayList<>(COPIES);

    private final NavigableSet<Long> segments = new TreeSet<>();
    private UUID store = new UUID(0, 0);
    private long generation;
    private long epoch;
    private long synced;
    private boolean closedCleanly;

    Manifest(Disk disk) {
        this.disk = disk;
    }

    /** Reads the newest whole copy, or starts a new store if the folder has no data. */
    synchronized void load(RandomGenerator random) throws IOException {
        List<String> files = disk.list();
        @Nullable DamageException damage = null;
        for (String copy : List.copyOf(copies)) {
            if (files.contains(copy)) {
                try (var file = new FileWindow(disk, copy)) {
                    if (read(file)) {
                        Collections.swap(copies, copies.indexOf(copy), 1);
                    }
                    // A killed owner may have left it unsynced, and it must hold while the other is overwritten.
                    file.makeDurable(0, 0);
                } catch (DamageException e) {
                    damage = e;
                }
            }
        }
        if (generation == 0) {
            if (!FileSeries.SEGMENT.on(disk).isEmpty() || files.contains(CheckpointFile.NAME)) {
                throw damage != null ? damage : new DamageException(disk.pathOf(copies.get(0)), 0, "it is missing");
            }
            store = new UUID(random.nextLong(), random.nextLong());
        }
    }

    /** Takes over what a copy says if it is the newest so far, and tells whether it was. */
    synchronized boolean read(FileWindow copy) throws IOException {
        Envelope envelope = Envelope.read(copy, Envelope.Kind.MANIFEST);
        boolean newest = envelope.payload().getLong(0) > generation;
        if (newest) {
            checkRanges(envelope.payload().duplicate().position(FIELD_BYTES), copy);
            decode(envelope);
        }
        return newest;
    }

    synchronized UUID store() {
        return store;
    }

    synchronized long epoch() {
        return epoch;
    }

    /** Every batch below this position is durable, and every batch above it must be of the current epoch. */
    synchronized long synced() {
        return synced;
    }

    synchronized boolean closedCleanly() {
        return closedCleanly;
    }

    synchronized NavigableSet<Long> segments() {
        return new TreeSet<>(segments);
    }

    /** Starts the next epoch, which voids whatever earlier owners wrote beyond the given end. */
    synchronized void takeOver(long end) throws IOException {
        List<String> files = disk.list();
        for (String copy : copies) {
            if (!files.contains(copy)) {
                try (Disk.Handle file = disk.create(copy)) {
                    file.write(0, ByteBuffer.allocate(PREALLOCATED_BYTES));
                }
            }
        }
        // This also covers names that a killed owner left visible but not durable, such as a new checkpoint's.
        disk.sync();
        epoch++;
        synced = end;
        closedCleanly = false;
        write();
    }

    synchronized void add(long segment, long previousEnd) throws IOException {
        segments.add(segment);
        synced = previousEnd;
        write();
    }

    synchronized void remove(Collection<Long> released) throws IOException {
        released.forEach(segments::remove);
        write();
    }

    synchronized void closeAt(long end) throws IOException {
        synced = end;
        closedCleanly = true;
        write();
    }

    private void write() throws IOException {
        generation++;
        ByteBuffer bytes = encode();
        for (String copy : copies) {
            try (Disk.Handle file = disk.open(copy)) {
                file.write(0, bytes.duplicate());
                file.sync();
            }
        }
    }

    private ByteBuffer encode() {
        ByteBuffer out = ByteBuffer.allocate(FIELD_BYTES + RANGE_BYTES * segments.size());
        out.putLong(generation).putLong(epoch).putLong(synced).put((byte) (closedCleanly ? 1 : 0));
        for (long segment : segments) {
            if (!segments.contains(segment - 1)) {
                out.putInt(Math.toIntExact(segment));
            }
            if (!segments.contains(segment + 1)) {
                out.putInt(Math.toIntExact(segment));
            }
        }
        return new Envelope(store, out.flip()).encode(Envelope.Kind.MANIFEST);
    }

    /** Eight bytes could list two billion segments. */
    private void checkRanges(ByteBuffer ranges, FileWindow copy) throws IOException {
        long listed = 0;
        boolean rising = true;
        for (long previous = 0; ranges.remaining() >= RANGE_BYTES; ) {
            long first = ranges.getInt();
            long last = ranges.getInt();
            rising &= first > previous && last >= first;
            listed += last - first + 1;
            previous = last;
        }
        if (ranges.hasRemaining()
                || !rising
                || (listed > MAX_MISSING_SEGMENTS && listed - disk.list().size() > MAX_MISSING_SEGMENTS)) {
            throw copy.damage(0, "its list of segments is not valid");
        }
    }

    private void decode(Envelope envelope) {
        ByteBuffer in = envelope.payload();
        store = envelope.store();
        generation = in.getLong();
        epoch = in.getLong();
        synced = in.getLong();
        closedCleanly = in.get() != 0;
        segments.clear();
        while (in.hasRemaining()) {
            for (long segment = in.getInt(), last = in.getInt(); segment <= last; segment++) {
                segments.add(segment);
            }
        }
    }
}
