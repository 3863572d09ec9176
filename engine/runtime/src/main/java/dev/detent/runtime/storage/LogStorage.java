package dev.detent.runtime.storage;

import dev.detent.core.journal.Storage;
import dev.detent.store.Log;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Shows a log to the core.
 *
 * @param handler runs each read's result as an event of the engine
 */
public record LogStorage(Log log, Executor handler) implements Storage {
    @Override
    public long nextPosition() {
        return log.nextPosition();
    }

    @Override
    public void append(ByteBuffer batch) {
        log.append(batch);
    }

    @Override
    public long durablePosition() {
        return log.durablePosition();
    }

    @Override
    public boolean isFull() {
        return log.isFull();
    }

    @Override
    public long room() {
        return log.room();
    }

    @Override
    public void seekRoom(int bytes) {
        log.seekRoom(bytes);
    }

    @Override
    public void read(long[] positions, int[] lengths, Consumer<List<byte[]>> result) {
        List<Log.Extent> extents = IntStream.range(0, positions.length)
                .mapToObj(i -> new Log.Extent(positions[i], lengths[i]))
                .toList();
        log.read(extents, stored -> handler.execute(() -> result.accept(stored)));
    }
}
