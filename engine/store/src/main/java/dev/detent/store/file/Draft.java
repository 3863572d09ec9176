package dev.detent.store.file;

import dev.detent.store.Disk;
import dev.detent.store.Log;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A folder that is being filled with a backup or a restored store. It bears a mark from before the first byte until
 * after the last sync, and nothing opens a folder that has the mark.
 */
public final class Draft implements Closeable {
    static final String MARK = "detent.incomplete";

    /** What the root of a new volume has. */
    private static final String LOST_AND_FOUND = "lost+found";

    private final Disk disk;
    private boolean published;

    /** Claims a folder, which must be empty. */
    public Draft(Disk disk) throws IOException {
        this.disk = disk;
        if (disk.list().contains(MARK) || !contents().isEmpty()) {
            throw notEmpty();
        }
        disk.create(MARK).close();
        // An engine that starts just now has either made its lock file by this time, or will see the mark.
        if (!contents().isEmpty()) {
            disk.delete(MARK);
            throw notEmpty();
        }
        disk.sync();
    }

    public static void refuseUnfinished(Disk disk) throws IOException {
        if (disk.list().contains(MARK)) {
            throw new IOException(disk.pathOf("") + " holds a backup, restore or salvage that has not finished."
                    + " If that is no longer running, delete the folder and run it again.");
        }
    }

    /** A new store in this folder, with an identity of its own. Close it before the draft. */
    public Log newLog(int segmentBytes, Workers workers, RandomGenerator random) {
        return new FileLog(disk, segmentBytes, workers, System::nanoTime, random, true);
    }

    /** Removes the mark. All that was written must have been synced. */
    public void publish() throws IOException {
        disk.sync();
        disk.delete(MARK);
        published = true;
        disk.sync();
    }

    /** Empties the folder again, unless it was published. */
    @Override
    public void close() throws IOException {
        if (!published) {
            for (String name : contents()) {
                disk.delete(name);
            }
            disk.sync();
            disk.delete(MARK);
        }
    }

    private List<String> contents() throws IOException {
        return disk.list().stream()
                .filter(name -> !name.equals(MARK) && !name.equals(LOST_AND_FOUND))
                .toList();
    }

    private IOException notEmpty() {
        return new IOException(disk.pathOf("") + " is not empty. Name a new or empty folder.");
    }
}
