package dev.detent.store.file;

import dev.detent.store.Checksums;
import dev.detent.store.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Writes a backup: one file of batches that are laid out as in a segment, under a header that is written last. */
public final class BackupFile implements Closeable {
    static final String NAME = "detent.backup";

    /** Unwritten pages must not pile up, or an engine on the same disk would wait for them in its own syncs. */
    private static final int SYNC_BYTES = 8 << 20;

    private final Disk disk;
    private final Draft draft;
    private final SegmentHeader layout;
    private final ByteBuffer header = ByteBuffer.allocate(BatchHeader.BYTES);
    private Disk.@Nullable Handle file;
    private long end = SegmentHeader.BYTES;
    private long synced;

    /** Claims a folder, which must be empty. Closing empties it again, unless the backup was finished. */
    public BackupFile(Disk disk, RandomGenerator random) throws IOException {
        this.disk = disk;
        draft = new Draft(disk);
        layout = layout(random.nextLong());
    }

    /** A position in a backup is an offset in its file. */
    static SegmentHeader layout(long salt) {
        return new SegmentHeader(0, salt, 0, 0);
    }

    static boolean isIn(Disk disk) throws IOException {
        List<String> files = disk.list();
        return files.contains(NAME) && Collections.disjoint(files, Manifest.COPIES);
    }

    static void refuseAsStore(Disk disk) throws IOException {
        if (isIn(disk)) {
            throw new IOException(disk.pathOf("") + " holds a backup, which cannot be started. Make a data folder from"
                    + " it with `detent restore`.");
        }
    }

    public void append(ByteBuffer batch) throws IOException {
        long at = BatchHeader.after(end);
        new BatchHeader(layout.tagAt(at), 0, 0, batch.remaining(), Checksums.of(batch)).encode(header);
        end = at + BatchHeader.BYTES + batch.remaining();
        try {
            file().write(at, header);
            file().write(at + BatchHeader.BYTES, batch.duplicate());
        } catch (IOException e) {
            throw new NoRoomException(disk, e);
        }
        if (end - synced >= SYNC_BYTES) {
            file().sync();
            synced = end;
        }
    }

    /** Syncs the file, reads it back, and only then makes it a backup. Returns its size. */
    public long finish(UUID store, Instant takenAt) throws IOException {
        ByteBuffer payload = ByteBuffer.allocate(3 * Long.BYTES);
        payload.putLong(layout.salt()).putLong(end).putLong(takenAt.toEpochMilli());
        file().write(0, new Envelope(store, payload.flip()).encode(Envelope.Kind.BACKUP));
        file().sync();
        var check = new Check();
        try (var image = new BackupImage(disk, () -> {}, check)) {
            image.readTail(check);
        }
        if (check.finding != null) {
            throw new IOException("The backup does not read back as it was written: " + check.finding);
        }
        draft.publish();
        return end;
    }

    private Disk.Handle file() throws IOException {
        if (file == null) {
            file = disk.create(NAME);
        }
        return file;
    }

    @Override
    public void close() throws IOException {
        try (draft) {
            if (file != null) {
                file.close();
            }
        }
    }

    private static final class Check implements Image.Findings, Image.Reader {
        @Nullable
        String finding;

        @Override
        public void damage(String found) {
            finding = found;
        }

        @Override
        public void note(String remark) {}

        @Override
        public void batch(long position, ByteBuffer batch) {}

        @Override
        public void gap() {}
    }
}
