package dev.detent.store.file;

import dev.detent.store.Disk;
import dev.detent.store.IoTask;
import dev.detent.store.Log;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replays the segments after the checkpoint, settles where the log ends, and starts the next epoch there. */
final class Recovery {
    static final int CUTS_KEPT = 8;

    private static final Logbook LOG = Logbook.of(Recovery.class);

    private final Disk disk;
    private final Manifest manifest;
    private final Spares spares;

    /**
     * Where writing goes on.
     *
     * @param segment the last one, if there is any
     * @param end of the last batch, which lies in an earlier segment if the last is empty
     */
    record Tail(@Nullable SegmentHeader segment, long end) {}

    Recovery(Disk disk, Manifest manifest, Spares spares) {
        this.disk = disk;
        this.manifest = manifest;
        this.spares = spares;
    }

    /** @param replayed runs before the first write. Until then the follower may refuse the store, and find it untouched. */
    Tail run(long checkpoint, Log.Follower follower, IoTask replayed) throws IOException {
        NavigableSet<Long> segments = manifest.segments();
        List<Long> files = FileSeries.SEGMENT.on(disk);
        List<SegmentHeader> headers = headersFrom(checkpoint, segments, new HashSet<>(files));
        var tail = new Tail(null, 0);
        if (headers.isEmpty()) {
            replayed.run();
        }
        for (int i = 0; i < headers.size(); i++) {
            try (var scan = new SegmentScan(disk, manifest, headers.get(i), checkpoint)) {
                if (i + 1 < headers.size()) {
                    long end = headers.get(i + 1).previousEnd();
                    scan.replay(end, follower);
                    scan.requireReached(end);
                } else {
                    scan.replay(Long.MAX_VALUE, follower);
                    scan.requireReached(manifest.synced());
                    replayed.run();
                    settleEnd(scan, headers.get(i));
                    tail = new Tail(headers.get(i), scan.end());
                }
            }
        }
        manifest.takeOver(tail.end);
        for (long file : files) {
            if (!segments.contains(file)) {
                // A crash caught it on its way into the log, or out of it.
                spares.recycle(FileSeries.SEGMENT.file(file));
            }
        }
        return tail;
    }

    /** Checks that every segment is there, and returns the headers of those to replay. */
    private List<SegmentHeader> headersFrom(long checkpoint, NavigableSet<Long> segments, Set<Long> files)
            throws IOException {
        long first = Math.max(1, Log.segmentOf(checkpoint));
        long last = segments.isEmpty() ? 0 : segments.last();
        if (Log.segmentOf(checkpoint) > last || segments.tailSet(first).size() != last - first + 1) {
            throw new DamageException(
                    disk.pathOf(CheckpointFile.NAME), 0, "it is missing, or does not go with these segments");
        }
        Deque<SegmentHeader> headers = new ArrayDeque<>();
        long knownEnd = checkpoint;
        for (long segment : segments.descendingSet()) {
            String name = FileSeries.SEGMENT.file(segment);
            if (!files.contains(segment)) {
                throw new DamageException(disk.pathOf(name), 0, "it is missing");
            }
            try (var file = new FileWindow(disk, name)) {
                SegmentHeader header = SegmentHeader.read(file, manifest.store(), segment);
                long filled = Log.segmentOf(knownEnd) == segment ? knownEnd - Log.startOf(segment) : 0;
                if (file.size() < Math.max(header.size(), filled)) {
                    throw file.damage(file.size(), "the file has been cut short");
                }
                knownEnd = header.previousEnd();
                if (segment >= first) {
                    headers.addFirst(header);
                }
            }
        }
        return List.copyOf(headers);
    }

    private void settleEnd(SegmentScan scan, SegmentHeader segment) throws IOException {
        if (!manifest.closedCleanly()) {
            long debrisEnd = scan.findDebris();
            if (debrisEnd > scan.offset()) {
                String outcome = save(scan, debrisEnd);
                LOG.write(
                        "DET3004W",
                        "Cut an unfinished write of " + (debrisEnd - scan.offset()) + " bytes from "
                                + disk.pathOf(FileSeries.SEGMENT.file(segment.number())) + " at offset " + scan.offset()
                                + ". " + outcome);
            }
            scan.makeDurable();
        }
    }

    private String save(SegmentScan scan, long debrisEnd) throws IOException {
        List<Long> earlier = FileSeries.CUT.on(disk);
        for (long old : earlier.subList(0, Math.max(0, earlier.size() - CUTS_KEPT + 1))) {
            disk.delete(FileSeries.CUT.file(old));
        }
        String name = FileSeries.CUT.file(manifest.epoch());
        try (var file = new ScratchFile(disk, spares)) {
            scan.copyDebris(debrisEnd, file);
            file.publish(name);
            return "It is saved in " + disk.pathOf(name) + ".";
        } catch (NoRoomException e) {
            return "It could not be saved. " + e.getMessage();
        }
    }
}
