package dev.detent.store.file;

import dev.detent.store.Disk;
import dev.detent.store.Log;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a {@link BackupFile} wrote. It has no checkpoint, so all its batches are its tail. */
final class BackupImage implements Image {
    private final Closeable lock;
    private final Findings findings;
    private final FileWindow file;
    private UUID store = new UUID(0, 0);
    private @Nullable SegmentHeader layout;
    private BatchWalk.End end = new BatchWalk.End.Sealed();
    private @Nullable Instant takenAt;

    BackupImage(Disk disk, Closeable lock, Findings findings) throws IOException {
        this.lock = lock;
        this.findings = findings;
        file = new FileWindow(disk, BackupFile.NAME);
        try {
            readHeader();
        } catch (IOException e) {
            try (file) {
                throw e;
            }
        }
    }

    private void readHeader() throws IOException {
        try {
            Envelope header = Envelope.read(file, Envelope.Kind.BACKUP);
            store = header.store();
            layout = BackupFile.layout(header.payload().getLong());
            end = new BatchWalk.End.At(header.payload().getLong());
            takenAt = Instant.ofEpochMilli(header.payload().getLong());
        } catch (DamageException e) {
            findings.damage(e.finding());
            layout = BatchWalk.guessHeader(file, 0, 0);
        }
    }

    @Override
    public UUID store() {
        return store;
    }

    @Override
    public boolean isBackup() {
        return true;
    }

    @Override
    public @Nullable Instant takenAt() {
        return takenAt;
    }

    @Override
    public boolean isCheckpointDamaged() {
        return false;
    }

    @Override
    public void readHistory(Reader reader) {}

    @Override
    public void readCheckpoint(Reader reader) {}

    @Override
    public void readTail(Reader reader) throws IOException {
        if (layout != null) {
            new BatchWalk(file, layout, end, findings).readFrom(0, reader);
        }
        if (takenAt == null) {
            reader.gap(); // Only the header could show that the file is complete.
        }
    }

    @Override
    public List<byte[]> read(List<Log.Extent> extents) throws IOException {
        List<byte[]> found = new ArrayList<>();
        for (Log.Extent extent : extents) {
            byte[] bytes = Image.absent();
            if (file.holds(extent.position(), extent.length())) {
                bytes = new byte[extent.length()];
                file.require(extent.position(), bytes.length).get(bytes);
            }
            found.add(bytes);
        }
        return found;
    }

    @Override
    public String placeOf(long position) {
        return BackupFile.NAME + " at offset " + position;
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            file.close();
        }
    }
}
