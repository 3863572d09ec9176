package dev.detent.store.raft.ratis;

import dev.detent.store.Disk;
import dev.detent.store.FolderDisk;
import dev.detent.store.raft.replica.Frames;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.util.FileUtils;

/** Ratis's folder for one group, and the care that its files need beyond what Ratis gives them. */
public final class RatisFiles {
    private static final Logbook LOG = Logbook.of(RatisFiles.class);
    private static final String PREFIX = "ratis-";
    private static final String VOTE = "raft-meta";
    private static final Pattern LOG_FILE = Pattern.compile("log_(?:inprogress_)?([0-9]+)(?:-[0-9]+)?");

    public interface Sink {
        void entry(LogEntryProto entry) throws IOException;
    }

    private final Path root;
    private final Path current;
    private final Disk disk;

    public RatisFiles(Path folder, UUID group) {
        root = folder.resolve(PREFIX + group);
        current = root.resolve(group.toString()).resolve("current");
        disk = new FolderDisk(current);
    }

    Path root() {
        return root;
    }

    /** Makes the folder, which comes before joining the group: a member without it has lost its votes. */
    public void create() throws IOException {
        FolderDisk.made(current);
    }

    /** Ratis replaces its vote and its list of members by a rename, and does not sync that. */
    void syncNames() throws IOException {
        disk.sync();
    }

    /** Readies the files for Ratis, which is to go on from a snapshot with this index. */
    void recover(long snapshotIndex) throws IOException {
        requirePresent();
        if (Files.exists(current.resolve(VOTE)) && Files.size(current.resolve(VOTE)) == 0) {
            throw Frames.damage(disk, VOTE, "is empty, as a full disk can leave it, so the member's vote is lost");
        }
        deleteOtherGroups();
        NavigableMap<Long, String> logs = logs();
        if (logs.isEmpty()) {
            return;
        }
        String last = logs.lastEntry().getValue();
        List<LogEntryProto> entries = new ArrayList<>();
        int whole = read(last, false, entries::add);
        if (logs.firstKey() > snapshotIndex + 1) {
            throw Frames.damage(disk, logs.firstEntry().getValue(), "does not follow the snapshot");
        }
        if (logs.lastKey() + entries.size() <= snapshotIndex) {
            // A crash came while a snapshot was being installed, and Ratis would keep the gap.
            for (String name : logs.descendingMap().values()) {
                disk.delete(name);
            }
        } else {
            try (Disk.Handle file = disk.open(last)) {
                file.truncate(whole);
                // What a killed process wrote may be in the cache alone, and Ratis would vouch for it.
                file.sync();
            }
        }
        syncNames();
    }

    /**
     * The last index of the newest file that this many bytes of other files part from the snapshot, or -1 if there is none.
     * Call it before Ratis runs.
     */
    long lastIndexBehind(long snapshotIndex, long bytes) throws IOException {
        NavigableMap<Long, String> begun = logs().headMap(snapshotIndex + 1, true);
        long between = 0;
        // The newest of these reaches past the snapshot, or may yet.
        for (long start : begun.descendingKeySet()) {
            Map.Entry<Long, String> before = begun.lowerEntry(start);
            if (before != null) {
                if (between >= bytes) {
                    return start - 1;
                }
                between += Files.size(current.resolve(before.getValue()));
            }
        }
        return -1;
    }

    /** Reads every entry, whether or not it was committed, up to any damage in the last file. */
    public void readAll(Sink sink) throws IOException {
        requirePresent();
        for (String name : logs().values()) {
            read(name, true, sink);
        }
    }

    private void requirePresent() throws IOException {
        if (!Files.isDirectory(current)) {
            throw Frames.damage(disk, "", "is missing");
        }
    }

    private NavigableMap<Long, String> logs() throws IOException {
        NavigableMap<Long, String> logs = new TreeMap<>();
        for (String name : disk.list()) {
            Matcher log = LOG_FILE.matcher(name);
            if (log.matches()) {
                logs.put(Long.valueOf(log.group(1)), name);
            }
        }
        return logs;
    }

    /** Returns where the last whole entry ends. Ratis itself would refuse a file that ends in an unfinished write. */
    private int read(String name, boolean forced, Sink sink) throws IOException {
        var file = new RatisLogFile(Files.readAllBytes(current.resolve(name)));
        int at = file.start();
        for (; file.hasWholeEntryAt(at); at = file.after(at)) {
            sink.entry(file.entryAt(at));
        }
        if (!file.isEmptyFrom(at)) {
            if (!name.contains("inprogress") || !(forced || file.isTornAt(at))) {
                throw Frames.damage(disk, name, "fails a checksum at offset " + at);
            }
            LOG.write("DET3211W", disk.pathOf(name) + " is cut at offset " + at + ", where an entry is not whole");
        }
        return at;
    }

    private void deleteOtherGroups() throws IOException {
        try (Stream<Path> siblings = Files.list(root.resolveSibling(""))) {
            for (Path other : siblings.toList()) {
                if (other.getFileName().toString().startsWith(PREFIX) && !other.equals(root)) {
                    FileUtils.deleteFully(other);
                }
            }
        }
    }
}
