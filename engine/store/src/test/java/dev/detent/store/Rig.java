package dev.detent.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.store.file.FileLog;
import dev.detent.store.file.Workers;
import dev.detent.wire.Daemons;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/** One owner of a log, with task queues in place of any threads that the log does not bring. It records all that it hears. */
public final class Rig implements Log.Follower, Log.Events {
    public static final int SEGMENT_BYTES = 4096;
    public static final long SLOW_NANOS = 5_000_000;
    public static final Duration PATIENCE = Duration.ofMinutes(1);

    public final BlockingQueue<Runnable> owner = new LinkedBlockingQueue<>();
    public final Queue<Runnable> writer = new ArrayDeque<>();
    public final Queue<Runnable> reader = new ArrayDeque<>();
    public final Queue<Runnable> background = new ArrayDeque<>();
    public final NavigableMap<Long, byte[]> batches = new ConcurrentSkipListMap<>();
    public final List<byte[]> blocks = Collections.synchronizedList(new ArrayList<>());
    public final List<Boolean> checkpoints = new ArrayList<>();
    public final List<Throwable> losses = new ArrayList<>();
    public final Random random;
    public final Log log;
    public Log.Ownership ownership;
    public int progressEvents;
    public volatile int startsOver;
    /** How far the clock moves each time it is read. */
    public long tickNanos = SLOW_NANOS;

    private long now;

    public Rig(long seed, Function<Rig, Log> factory) {
        random = new Random(seed);
        log = factory.apply(this);
    }

    public static Rig on(Disk disk, long seed, int segmentBytes) {
        return new Rig(
                seed,
                rig -> new FileLog(
                        disk,
                        segmentBytes,
                        new Workers(rig.owner::add, rig.writer::add, rig.reader::add, rig.background::add),
                        () -> rig.now += rig.tickNanos,
                        rig.random));
    }

    public static Rig open(Disk disk) throws IOException {
        return on(disk, 1, SEGMENT_BYTES).open();
    }

    public Rig open() throws IOException {
        ownership = log.open(this, this);
        return this;
    }

    /** Opens the log on a thread of its own, as a standby does. */
    public CompletableFuture<Rig> openAside() {
        var opening = new CompletableFuture<Rig>();
        Daemons.named("standby")
                .newThread(() -> {
                    try {
                        opening.complete(open());
                    } catch (IOException | RuntimeException | Error e) {
                        opening.completeExceptionally(e);
                    }
                })
                .start();
        return opening;
    }

    public static byte[] bytes(long seed, int length) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    /** Runs one task of a random queue, and tells whether there was any. */
    public boolean step() {
        List<Queue<Runnable>> busy = Stream.of(owner, writer, reader, background)
                .filter(queue -> !queue.isEmpty())
                .toList();
        if (!busy.isEmpty()) {
            busy.get(random.nextInt(busy.size())).remove().run();
        }
        return !busy.isEmpty();
    }

    public void settle() {
        for (int steps = 0; step(); steps++) {
            assertThat(steps).as("tasks before the log is idle").isLessThan(10_000);
        }
    }

    /** Runs tasks until the condition holds or the log is lost, waiting for those that other threads send. */
    public void await(BooleanSupplier condition) {
        long start = System.nanoTime();
        for (settle(); losses.isEmpty() && !condition.getAsBoolean(); settle()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("time spent waiting for the log")
                    .isLessThan(PATIENCE);
            try {
                Optional.ofNullable(owner.poll(10, TimeUnit.MILLISECONDS)).ifPresent(Runnable::run);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    /** Flushes, and waits until the log is durable beyond a batch's position. */
    public void flushPast(long position) {
        log.flush();
        await(() -> log.durablePosition() > position);
        assertThat(losses).isEmpty();
    }

    public static void drain(Queue<Runnable> queue) {
        while (!queue.isEmpty()) {
            queue.remove().run();
        }
    }

    public long append(byte[] batch) {
        long position = log.nextPosition();
        log.append(ByteBuffer.wrap(batch));
        return position;
    }

    /** Appends a batch and waits until it is durable. */
    public long store(byte[] batch) {
        long position = append(batch);
        flushPast(position);
        assertThat(log.durablePosition()).isEqualTo(position + batch.length);
        return position;
    }

    public void fillTo(long segment) {
        while (Log.segmentOf(log.durablePosition()) < segment) {
            store(bytes(log.nextPosition(), log.segmentBytes() < 64 << 10 ? 200 : log.segmentBytes() / 8));
        }
    }

    public boolean checkpoint(byte[]... content) {
        log.checkpoint(
                log.durablePosition(), Stream.of(content).map(ByteBuffer::wrap).iterator());
        await(() -> !checkpoints.isEmpty());
        return checkpoints.remove(0);
    }

    public void releaseBelow(long limit) {
        for (long segment : log.segments()) {
            if (segment < limit) {
                log.release(segment);
            }
        }
        settle();
    }

    public List<byte[]> read(List<Log.Extent> extents) {
        List<byte[]> result = new ArrayList<>();
        log.read(extents, result::addAll);
        await(() -> result.size() == extents.size());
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

    @Override
    public synchronized void startOver() {
        blocks.clear();
        batches.clear();
        startsOver++;
    }

    @Override
    public ByteBuffer lossMark() {
        return ByteBuffer.wrap(new byte[] {'!'});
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
