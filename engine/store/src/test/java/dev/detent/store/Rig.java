package dev.detent.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** One owner of a log, with task queues in place of threads. It records all that it hears. */
final class Rig implements Log.Follower, Log.Events {
    static final int SEGMENT_BYTES = 4096;
    static final long SLOW_NANOS = 5_000_000;

    final Queue<Runnable> owner = new ArrayDeque<>();
    final Queue<Runnable> writer = new ArrayDeque<>();
    final Queue<Runnable> reader = new ArrayDeque<>();
    final Queue<Runnable> background = new ArrayDeque<>();
    final NavigableMap<Long, byte[]> batches = new TreeMap<>();
    final List<byte[]> blocks = new ArrayList<>();
    final List<Boolean> checkpoints = new ArrayList<>();
    final List<Throwable> losses = new ArrayList<>();
    final Random random;
    final Log log;
    Log.Ownership ownership;
    int progressEvents;
    /** How far the clock moves each time it is read. */
    long tickNanos = SLOW_NANOS;

    private long now;

    Rig(long seed, Function<Rig, Log> factory) {
        random = new Random(seed);
        log = factory.apply(this);
    }

    static Rig on(Disk disk, long seed, int segmentBytes) {
        return new Rig(
                seed,
                rig -> new FileLog(
                        disk,
                        segmentBytes,
                        new Workers(rig.owner::add, rig.writer::add, rig.reader::add, rig.background::add),
                        () -> rig.now += rig.tickNanos,
                        rig.random));
    }

    static Rig open(Disk disk) throws IOException {
        return on(disk, 1, SEGMENT_BYTES).open();
    }

    Rig open() throws IOException {
        ownership = log.open(this, this);
        return this;
    }

    static byte[] bytes(long seed, int length) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    /** Runs one task of a random queue, and tells whether there was any. */
    boolean step() {
        List<Queue<Runnable>> busy = Stream.of(owner, writer, reader, background)
                .filter(queue -> !queue.isEmpty())
                .toList();
        if (!busy.isEmpty()) {
            busy.get(random.nextInt(busy.size())).remove().run();
        }
        return !busy.isEmpty();
    }

    void settle() {
        for (int steps = 0; step(); steps++) {
            assertThat(steps).as("tasks before the log is idle").isLessThan(10_000);
        }
    }

    static void drain(Queue<Runnable> queue) {
        while (!queue.isEmpty()) {
            queue.remove().run();
        }
    }

    long append(byte[] batch) {
        long position = log.nextPosition();
        log.append(ByteBuffer.wrap(batch));
        return position;
    }

    /** Appends a batch and waits until it is durable. */
    long store(byte[] batch) {
        long position = append(batch);
        log.flush();
        settle();
        assertThat(losses).isEmpty();
        assertThat(log.durablePosition()).isEqualTo(position + batch.length);
        return position;
    }

    void fillTo(long segment) {
        while (Log.segmentOf(log.durablePosition()) < segment) {
            store(bytes(log.nextPosition(), 200));
        }
    }

    boolean checkpoint(byte[]... content) {
        log.checkpoint(
                log.durablePosition(), Stream.of(content).map(ByteBuffer::wrap).iterator());
        settle();
        return checkpoints.remove(0);
    }

    void releaseBelow(long limit) {
        for (long segment : log.segments()) {
            if (segment < limit) {
                log.release(segment);
            }
        }
        settle();
    }

    List<byte[]> read(List<Log.Extent> extents) {
        List<byte[]> result = new ArrayList<>();
        log.read(extents, result::addAll);
        settle();
        return result;
    }

    @Override
    public void checkpointBlock(ByteBuffer block) {
        blocks.add(copy(block));
    }

    @Override
    public void batch(long position, ByteBuffer batch) {
        assertThat(batches.ceilingKey(position))
                .as("a later batch that came first")
                .isNull();
        batches.put(position, copy(batch));
    }

    private static byte[] copy(ByteBuffer buffer) {
        assertThat(buffer.hasArray()).isTrue();
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    @Override
    public void progressed() {
        progressEvents++;
    }

    @Override
    public void checkpointEnded(boolean stored) {
        checkpoints.add(stored);
    }

    @Override
    public void lost(Throwable cause) {
        losses.add(cause);
    }
}
