package dev.detent.store.jdbc.table;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Finds the batches in what a {@link RowBuilder} made of them. */
public final class BatchAssembler {
    public interface Sink {
        void accept(long position, ByteBuffer batch);
    }

    private @Nullable ByteBuffer unfinished;
    private long start;

    /** Takes a row from an offset on, and passes on each batch that it completes. */
    public void feed(Row row, int offset, Sink sink) {
        if (row.isClaim()) {
            unfinished = null; // Its writer will never finish it.
        }
        ByteBuffer in = ByteBuffer.wrap(row.payload()).position(offset);
        while (in.hasRemaining()) {
            if (unfinished == null) {
                int length = in.getInt();
                start = row.position() + in.position();
                if (length <= in.remaining()) {
                    sink.accept(start, cut(in, length));
                    continue;
                }
                unfinished = ByteBuffer.allocate(length);
            }
            ByteBuffer batch = unfinished;
            batch.put(cut(in, Math.min(in.remaining(), batch.remaining())));
            if (!batch.hasRemaining()) {
                unfinished = null;
                sink.accept(start, batch.flip());
            }
        }
    }

    private static ByteBuffer cut(ByteBuffer in, int length) {
        ByteBuffer part = in.slice(in.position(), length);
        in.position(in.position() + length);
        return part;
    }
}
