package dev.detent.store.jdbc.table;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Finds the batches in what a {@link RowBuilder} made of them. */
public final class BatchAssembler {
    public interface Sink {
        void accept(long position, ByteBuffer batch);
    }

    /** Of the batch that has been begun. It gets its memory only once rows have borne its length out. */
    private final List<ByteBuffer> parts = new ArrayList<>();

    private long start;
    private int length;
    private int missing;

    /** Takes a row from an offset on, and passes on each batch that it completes. Returns false at a wrong length. */
    public boolean feed(Row row, int offset, Sink sink) {
        if (row.isClaim()) {
            parts.clear(); // Its writer will never finish it.
        }
        ByteBuffer in = ByteBuffer.wrap(row.payload()).position(offset);
        while (in.hasRemaining()) {
            if (parts.isEmpty()) {
                length = in.remaining() < Integer.BYTES ? -1 : in.getInt();
                if (length < 0) {
                    return false;
                }
                start = row.position() + in.position();
                missing = length;
            }
            int taken = Math.min(missing, in.remaining());
            parts.add(cut(in, taken));
            missing -= taken;
            if (missing == 0) {
                sink.accept(start, takeBatch());
            }
        }
        // Only a full row breaks off within a batch.
        return row.leadsOn() && (parts.isEmpty() || row.payload().length == Row.MAX_BYTES);
    }

    private ByteBuffer takeBatch() {
        ByteBuffer batch = parts.get(0);
        if (parts.size() > 1) {
            batch = ByteBuffer.allocate(length);
            parts.forEach(batch::put);
            batch.flip();
        }
        parts.clear();
        return batch;
    }

    private static ByteBuffer cut(ByteBuffer in, int length) {
        ByteBuffer part = in.slice(in.position(), length);
        in.position(in.position() + length);
        return part;
    }
}
