package dev.detent.store.file;

import dev.detent.store.Disk;
import dev.detent.store.Log;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The folder of a stopped {@link FileLog}. Opening it checks the manifests, the checkpoint and each segment's header. */
final class StoreImage implements Image {
    private static final UUID UNKNOWN = new UUID(0, 0);

    private final Disk disk;
    private final Closeable lock;
    private final Findings findings;
    private final List<String> files;
    private final Manifest manifest;
    private final SegmentReader bodies;

    /** The segments whose batches can be found. */
    private final NavigableMap<Long, SegmentHeader> headers = new TreeMap<>();

    private final Map<Long, Long> sizes = new HashMap<>();
    private final NavigableSet<Long> segments;
    private UUID store;
    private long checkpoint;
    private boolean checkpointDamaged;

    StoreImage(Disk disk, Closeable lock, Findings findings) throws IOException {
        this.disk = disk;
        this.lock = lock;
        this.findings = findings;
        files = disk.list();
        manifest = new Manifest(disk);
        bodies = new SegmentReader(disk);
        List<Long> present = FileSeries.SEGMENT.on(disk);
        if (present.isEmpty() && Collections.disjoint(files, Manifest.COPIES)) {
            throw new IOException(disk.pathOf("") + " holds neither a store nor a backup");
        }
        readManifests();
        store = manifest.store();
        segments = hasManifest() ? manifest.segments() : new TreeSet<>(present);
        for (long segment : segments.descendingSet()) {
            examine(FileSeries.SEGMENT.file(segment), file -> readHeader(file, segment));
        }
        if (files.contains(CheckpointFile.NAME)) {
            examine(CheckpointFile.NAME, this::checkCheckpoint);
        }
        checkCoverage();
    }

    private void readManifests() throws IOException {
        for (String copy : Manifest.COPIES) {
            examine(copy, manifest::read);
        }
        if (!hasManifest()) {
            findings.note("Without a manifest, nothing shows whether the newest segment or batches are missing");
        }
    }

    private boolean hasManifest() {
        return manifest.epoch() > 0;
    }

    private void readHeader(FileWindow file, long segment) throws IOException {
        Envelope envelope;
        try {
            envelope = Envelope.read(file, Envelope.Kind.SEGMENT);
        } catch (DamageException e) {
            // The last segment may have no batch yet, and then shows those of its file's earlier life.
            long leastSynced = segment == segments.last() ? Log.startOf(segment - 1) : 0;
            SegmentHeader guessed = BatchWalk.guessHeader(file, segment, leastSynced);
            sizes.put(segment, file.size());
            if (guessed != null) {
                headers.put(segment, guessed);
            }
            throw e;
        }
        store = store.equals(UNKNOWN) ? envelope.store() : store;
        SegmentHeader header = SegmentHeader.read(file, store, segment);
        headers.put(segment, header);
        sizes.put(segment, file.size());
        if (file.size() < header.size()) {
            throw file.damage(file.size(), "the file has been cut short");
        }
    }

    private void checkCheckpoint(FileWindow file) throws IOException {
        try {
            Envelope header = Envelope.read(file, Envelope.Kind.CHECKPOINT);
            if (!header.store().equals(store) && !store.equals(UNKNOWN)) {
                findings.damage(file.path() + " belongs to store " + header.store() + ", not to " + store);
                return;
            }
            checkpoint = header.payload().getLong(0);
        } catch (DamageException e) {
            findings.damage(e.finding());
            checkpoint = CheckpointWalk.guessPosition(file);
        }
        if (checkpoint > 0) {
            new CheckpointWalk(file, checkpoint).read(block -> {}, finding -> {
                checkpointDamaged = true;
                findings.damage(finding);
            });
        }
    }

    private void checkCoverage() {
        long first = firstOfTail();
        if (Log.segmentOf(checkpoint) > lastSegment() || segments.tailSet(first).size() != lastSegment() - first + 1) {
            findings.damage(disk.pathOf(CheckpointFile.NAME) + " is missing, or does not go with these segments");
        }
    }

    private long firstOfTail() {
        return Math.max(1, Log.segmentOf(checkpoint));
    }

    private long lastSegment() {
        return segments.isEmpty() ? 0 : segments.last();
    }

    private void examine(String name, Examination examination) throws IOException {
        if (!files.contains(name)) {
            findings.damage(disk.pathOf(name) + " is missing");
            return;
        }
        try (var file = new FileWindow(disk, name)) {
            examination.of(file);
        } catch (DamageException e) {
            findings.damage(e.finding());
        }
    }

    @Override
    public UUID store() {
        return store;
    }

    @Override
    public boolean isBackup() {
        return false;
    }

    @Override
    public @Nullable Instant takenAt() {
        return null;
    }

    @Override
    public boolean isCheckpointDamaged() {
        return checkpointDamaged;
    }

    @Override
    public void readHistory(Reader reader) throws IOException {
        long last = Log.segmentOf(checkpoint);
        read(1, last, 0, segment -> segment == last ? new BatchWalk.End.At(checkpoint) : endOf(segment), reader);
    }

    @Override
    public void readCheckpoint(Reader reader) throws IOException {
        if (checkpoint > 0) {
            try (var file = new FileWindow(disk, CheckpointFile.NAME)) {
                new CheckpointWalk(file, checkpoint).read(block -> reader.batch(0, block), finding -> reader.gap());
            }
        }
    }

    @Override
    public void readTail(Reader reader) throws IOException {
        read(firstOfTail(), Math.max(lastSegment(), Log.segmentOf(checkpoint)), checkpoint, this::endOf, reader);
    }

    private void read(long first, long last, long from, LongFunction<BatchWalk.End> ends, Reader reader)
            throws IOException {
        long expected = first;
        for (SegmentHeader header : headers.tailMap(first).values()) {
            if (header.number() > last) {
                break;
            }
            if (header.number() != expected) {
                reader.gap();
            }
            expected = header.number() + 1;
            try (var file = new FileWindow(disk, FileSeries.SEGMENT.file(header.number()))) {
                new BatchWalk(file, header, ends.apply(header.number()), findings).readFrom(from, reader);
            }
        }
        if (expected <= last) {
            reader.gap();
        }
    }

    private BatchWalk.End endOf(long segment) {
        if (segment == lastSegment()) {
            return manifest.closedCleanly()
                    ? new BatchWalk.End.At(manifest.synced())
                    : new BatchWalk.End.Open(manifest.synced(), (int) manifest.epoch());
        }
        SegmentHeader next = headers.get(segment + 1);
        return next == null || next.previousEnd() == 0
                ? new BatchWalk.End.Sealed()
                : new BatchWalk.End.At(next.previousEnd());
    }

    @Override
    public List<byte[]> read(List<Log.Extent> extents) throws IOException {
        Iterator<byte[]> found =
                bodies.read(extents.stream().filter(this::holds).toList()).iterator();
        return extents.stream()
                .map(extent -> holds(extent) ? found.next() : Image.absent())
                .toList();
    }

    private boolean holds(Log.Extent extent) {
        long segment = Log.segmentOf(extent.position());
        return extent.length() >= 0
                && extent.position() - Log.startOf(segment) + extent.length() <= sizes.getOrDefault(segment, 0L);
    }

    @Override
    public String placeOf(long position) {
        long segment = Log.segmentOf(position);
        return FileSeries.SEGMENT.file(segment) + " at offset " + (position - Log.startOf(segment));
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            bodies.close();
        }
    }

    private interface Examination {
        void of(FileWindow file) throws IOException;
    }
}
