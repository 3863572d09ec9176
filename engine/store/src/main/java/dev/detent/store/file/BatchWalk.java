package dev.detent.store.file;

import dev.detent.store.Checksums;
import dev.detent.store.Log;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads the batches of a segment or a backup, and finds its way past damage by their tags. */
final class BatchWalk {
    /** Where a run of batches is known to end. */
    sealed interface End {
        /** Just at this position. */
        record At(long position) implements End {}

        /** Somewhere, after a last batch that was synced. */
        record Sealed() implements End {}

        /** At or after this position. Beyond it only batches of the epoch count, unless that is 0 for unknown. */
        record Open(long synced, int epoch) implements End {}
    }

    private final FileWindow file;
    private final SegmentHeader segment;
    private final End end;
    private final Image.Findings findings;
    private final long limit;

    /** Epochs never fall along a log, so a batch of an earlier one is what some recovery cut off. */
    private int epoch;

    private long provedSynced;

    BatchWalk(FileWindow file, SegmentHeader segment, End end, Image.Findings findings) {
        this.file = file;
        this.segment = segment;
        this.end = end;
        this.findings = findings;
        limit = end instanceof End.At at ? segment.offsetOf(at.position) : Long.MAX_VALUE;
        provedSynced = end instanceof End.Open open ? open.synced : 0;
    }

    /** Works out a file's salt from the first batch header that passes its own checksum. */
    static @Nullable SegmentHeader guessHeader(FileWindow file, long number, long leastSynced) throws IOException {
        for (long at = SegmentHeader.BYTES; file.holds(at, BatchHeader.BYTES); at += BatchHeader.ALIGNMENT) {
            long position = Log.startOf(number) + at;
            long synced = file.longAt(at + Long.BYTES);
            if (synced >= leastSynced && synced <= position) {
                long tag = file.longAt(at);
                if (BatchHeader.isSealed(file.require(at, BatchHeader.BYTES), tag)) {
                    return new SegmentHeader(number, tag ^ position, 0, 0);
                }
            }
        }
        return null;
    }

    /** Reads on from the end of a batch, or from the first if the position lies before this file. */
    void readFrom(long position, Image.Reader reader) throws IOException {
        for (long at = BatchHeader.after(segment.offsetOf(position)); at < limit; ) {
            BatchHeader header = headerAt(at);
            long start = at + BatchHeader.BYTES;
            if (header == null || !file.holds(start, header.length())) {
                long next = nextHeaderAfter(at);
                if (!wasSynced(at, header != null || next < file.size() || segment.isBrokenAt(file, at))) {
                    return;
                }
                String extent = next < file.size() ? "up to offset " + next : "from here on";
                findings.damage(file.damage(at, "the batches " + extent + " cannot be read")
                        .finding());
                reader.gap();
                if (next >= file.size()) {
                    return;
                }
                at = next;
            } else {
                ByteBuffer batch = file.require(start, header.length());
                if (Checksums.of(batch) == header.checksum()) {
                    reader.batch(segment.positionOf(start), batch);
                } else if (wasSynced(at, true)) {
                    String problem = "a batch of " + header.length() + " bytes fails its checksum";
                    findings.damage(file.damage(at, problem).finding());
                    reader.damagedBatch(
                            segment.positionOf(start), file.require(start, header.length()), header.checksum());
                } else {
                    return;
                }
                epoch = header.epoch();
                at = BatchHeader.after(start + header.length());
            }
        }
    }

    /** Tells damage from the end of the batches, by the same proofs as recovery. */
    private boolean wasSynced(long at, boolean hasTraces) throws IOException {
        if (!(end instanceof End.Open)) {
            return end instanceof End.At || hasTraces;
        }
        long position = segment.positionOf(at);
        for (long next = at;
                hasTraces && provedSynced <= position && next < file.size();
                next = nextHeaderAfter(next)) {
            BatchHeader later = headerAt(next);
            provedSynced = Math.max(provedSynced, later == null ? 0 : later.synced());
        }
        if (hasTraces && provedSynced <= position) {
            findings.note(file.path() + " ends at offset " + at + " in a write that nothing proves to have been"
                    + " synced. That is usual after a crash, and a start cuts it off");
        }
        return provedSynced > position;
    }

    /** Returns the size of the file if there is none. */
    private long nextHeaderAfter(long offset) throws IOException {
        for (long at = offset + BatchHeader.ALIGNMENT; at < Math.min(limit, file.size()); at += BatchHeader.ALIGNMENT) {
            if (headerAt(at) != null) {
                return at;
            }
        }
        return file.size();
    }

    private @Nullable BatchHeader headerAt(long at) throws IOException {
        BatchHeader header = segment.batchAt(file, at);
        if (header == null) {
            return null;
        }
        boolean cut = header.epoch() < epoch
                || (end instanceof End.Open open
                        && header.epoch() < open.epoch
                        && segment.positionOf(at) >= open.synced);
        return cut ? null : header;
    }
}
