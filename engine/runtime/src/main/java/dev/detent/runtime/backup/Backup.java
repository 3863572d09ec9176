package dev.detent.runtime.backup;

import dev.detent.admin.Progress;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Journal;
import dev.detent.store.Disk;
import dev.detent.store.file.BackupFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.UUID;

/** A backup that has been written, synced and read back. */
public record Backup(Contents contents, long bytes) {
    /** Gives the encoded {@link Parts}, numbered from 0, and then an empty array. */
    public interface Source {
        byte[] part(long number) throws IOException;
    }

    /** Writes a backup into an empty folder, and leaves that empty if it fails. */
    public static Backup take(Disk target, UUID store, Instant now, Progress progress, Source source)
            throws IOException {
        try (BackupFile file = new BackupFile(target, new SecureRandom())) {
            return write(file, store, now, progress, source);
        }
    }

    static Backup write(BackupFile file, UUID store, Instant takenAt, Progress progress, Source source)
            throws IOException {
        Census census = new Census();
        long number = 0;
        for (byte[] part = source.part(0); part.length > 0; part = source.part(++number)) {
            ByteBuffer batch = ByteBuffer.wrap(part);
            long before = census.bodies;
            Journal.replay(batch, census::count);
            progress.advance(census.bodies - before);
            file.append(batch);
        }
        progress.stage("Checking the copy");
        return new Backup(new Contents(store, takenAt, census.messages, census.branches), file.finish(store, takenAt));
    }

    private static final class Census {
        long bodies;
        long messages;
        long branches;

        void count(Change change) {
            bodies += change instanceof Change.Indexed ? 1 : 0;
            messages += change instanceof Change.Enqueued ? 1 : 0;
            branches += change instanceof Change.InDoubt ? 1 : 0;
        }
    }
}
