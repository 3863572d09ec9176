package dev.detent.runtime.backup;

import dev.detent.core.journal.Journal;
import dev.detent.core.state.Snapshot;
import dev.detent.core.state.State;
import dev.detent.store.Log;
import dev.detent.store.file.Image;
import dev.detent.store.shared.NewStore;
import dev.detent.wire.Encoder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Fills a new log with a state and its bodies, and ends it with the record that holds the engine. */
final class StoreBuilder implements Log.Follower, Log.Events {
    /** One such stretch is written while the next is read. */
    private static final int FLUSH_BYTES = 8 << 20;

    /** The calling thread is the log's owner. */
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();

    private @Nullable Throwable loss;
    private boolean checkpointEnded;
    private long end;

    private StoreBuilder() {}

    /** Returns the new store's identity. The state becomes that store's. */
    static UUID build(State state, Image bodies, NewStore target) throws IOException {
        StoreBuilder builder = new StoreBuilder();
        UUID store;
        try (Log log = target.newLog(builder.events::add)) {
            store = log.open(builder, builder).store();
            builder.copy(state, bodies, log);
            builder.finish(state, log);
        }
        target.publish();
        return store;
    }

    private void copy(State state, Image bodies, Log log) throws IOException {
        Parts parts = new Parts(state);
        long unflushed = 0;
        long flushedEnd = 0;
        for (Parts.Part part = parts.next(); part != null; part = parts.next()) {
            unflushed += append(part.encode(bodies.read(part.extents()), log.nextPosition(), state::apply), log);
            if (unflushed >= FLUSH_BYTES) {
                log.flush();
                awaitDurable(flushedEnd, log);
                flushedEnd = end;
                unflushed = 0;
            }
        }
    }

    private void finish(State state, Log log) throws IOException {
        Encoder batch = Hold.batch();
        Journal.replay(batch.view(), state::apply);
        append(batch, log);
        log.flush();
        awaitDurable(end, log);
        // Without a checkpoint the first start would read every body. It can do that, so lack of room is no failure.
        log.checkpoint(end, new Snapshot(state));
        await(() -> checkpointEnded);
    }

    private int append(Encoder batch, Log log) {
        end = log.nextPosition() + batch.size();
        log.append(batch.view());
        return batch.size();
    }

    private void awaitDurable(long position, Log log) throws IOException {
        await(() -> log.durablePosition() >= position);
    }

    private void await(BooleanSupplier condition) throws IOException {
        try {
            while (loss == null && !condition.getAsBoolean()) {
                events.take().run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while writing the new store");
        }
        if (loss != null) {
            throw new IOException(loss.getMessage(), loss);
        }
    }

    @Override
    public void checkpointBlock(ByteBuffer block) {}

    @Override
    public void batch(long position, ByteBuffer batch) {}

    @Override
    public void progressed() {}

    @Override
    public void checkpointEnded(boolean stored) {
        checkpointEnded = true;
    }

    @Override
    public void lost(Throwable cause) {
        loss = cause;
    }
}
