package dev.detent.store.file;

import static dev.detent.store.file.CheckpointFile.END_MARK;
import static dev.detent.store.file.CheckpointFile.FRAME_BYTES;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Reads the blocks of a checkpoint, and finds its way past damage by their checksums. */
final class CheckpointWalk {
    private static final int FIRST_BLOCK = Envelope.PREFIX_BYTES + Long.BYTES + Integer.BYTES;

    /** A search takes no longer block for real. Blocks are a sixteenth of this, plus one record. */
    private static final int SEARCH_BYTES = 4 << 20;

    private final FileWindow file;
    private final long position;

    CheckpointWalk(FileWindow file, long position) {
        this.file = file;
        this.position = position;
    }

    /** The position that a damaged header names, if a block bears it out; otherwise 0. */
    static long guessPosition(FileWindow file) throws IOException {
        long named = file.size() > FIRST_BLOCK ? file.longAt(Envelope.PREFIX_BYTES) : 0;
        return new CheckpointWalk(file, named).search(FIRST_BLOCK) < file.size() ? named : 0;
    }

    /** Passes on each block, and each stretch of damage. */
    void read(Consumer<ByteBuffer> blocks, Consumer<String> damage) throws IOException {
        for (long at = FIRST_BLOCK; ; ) {
            CheckpointFile.Block block = CheckpointFile.blockAt(file, position, at);
            if (block == null) {
                long next = search(at + 1);
                String extent = next < file.size() ? "up to offset " + next : "from here on";
                damage.accept(file.damage(at, "the blocks " + extent + " cannot be read")
                        .finding());
                if (next >= file.size()) {
                    return;
                }
                at = next;
            } else if (block.isEndMark()) {
                return;
            } else {
                blocks.accept(block.bytes());
                at += FRAME_BYTES + block.length();
            }
        }
    }

    /** Returns the offset of the first whole block from here on, or the size of the file. */
    private long search(long from) throws IOException {
        for (long start = from; start + FRAME_BYTES <= file.size(); start += SEARCH_BYTES) {
            ByteBuffer bytes = file.require(start, (int) Math.min(3L * SEARCH_BYTES, file.size() - start));
            for (int i = 0; i < SEARCH_BYTES && i + FRAME_BYTES <= bytes.limit(); i++) {
                int next = i + FRAME_BYTES + bytes.getInt(i);
                // Looking at the following frame too saves nearly all the checksums.
                boolean likely = isFrame(bytes, i) && (bytes.getInt(i) == END_MARK || isFrame(bytes, next));
                if (likely) {
                    ByteBuffer block = bytes.slice(i + FRAME_BYTES, Math.max(bytes.getInt(i), 0));
                    int checksum = CheckpointFile.checksum(position, start + i, bytes.getInt(i), block);
                    if (checksum == bytes.getInt(i + Integer.BYTES)) {
                        return start + i;
                    }
                }
            }
        }
        return file.size();
    }

    private static boolean isFrame(ByteBuffer bytes, int index) {
        if (index + FRAME_BYTES > bytes.limit()) {
            return false;
        }
        int length = bytes.getInt(index);
        return length == END_MARK
                || (length > 0 && length <= Math.min(SEARCH_BYTES, bytes.limit() - index - FRAME_BYTES));
    }
}
