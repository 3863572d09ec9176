package dev.detent.store.file;

import dev.detent.store.Disk;
import dev.detent.store.FolderLockedException;
import dev.detent.store.Log;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A stopped store or a backup, read without changing a byte and without stopping at damage. */
public interface Image extends Closeable {
    /**
     * Holds the folder against engines until it is closed.
     *
     * @throws FolderLockedException if an engine has it
     */
    static Image open(Disk disk, Findings findings) throws IOException {
        Closeable lock = disk.lock();
        try {
            Draft.refuseUnfinished(disk);
            return BackupFile.isIn(disk) ? new BackupImage(disk, lock, findings) : new StoreImage(disk, lock, findings);
        } catch (IOException | RuntimeException e) {
            try (lock) {
                throw e;
            }
        }
    }

    /** The identity of the store that wrote it; all zeros if damage hides that. */
    UUID store();

    boolean isBackup();

    /** When a backup was begun. Null for a store, and if damage hides it. */
    @Nullable
    Instant takenAt();

    /** Whether {@link #readCheckpoint} will have a gap. */
    boolean isCheckpointDamaged();

    /** Reads what is left of the batches before the checkpoint. Released segments are gaps, but not damage. */
    void readHistory(Reader reader) throws IOException;

    /** Reads the checkpoint's blocks as batches, each with the position 0. */
    void readCheckpoint(Reader reader) throws IOException;

    /** Reads the batches after the checkpoint. */
    void readTail(Reader reader) throws IOException;

    /** Returns an array for each extent, which is {@link #absent} if its bytes are not there. */
    List<byte[]> read(List<Log.Extent> extents) throws IOException;

    /** Zeros that pass for no body and no message, whatever length was asked for: that may be what is wrong. */
    static byte[] absent() {
        return new byte[Long.BYTES];
    }

    /** The file and offset of a position, for people. */
    String placeOf(long position);

    /** Hears what an examination finds, as sentences without a full stop. */
    interface Findings {
        void damage(String finding);

        /** Worth knowing, but no damage. */
        void note(String remark);
    }

    /** Receives batches in order. A buffer is backed by an array, and valid only during the call. */
    interface Reader {
        void batch(long position, ByteBuffer batch);

        /** Stands for one or more batches that cannot be read. */
        void gap();

        /** A batch whose bytes lack the CRC32C that they were written with. They must not be changed. */
        default void damagedBatch(long position, ByteBuffer batch, int checksum) {
            gap();
        }
    }
}
