package dev.detent.store.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.store.CapturedLog;
import dev.detent.store.Log;
import dev.detent.store.Rig;
import dev.detent.store.SimulatedDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded work against a model, with crashes. {@code -Dseeds=N} runs more. */
class CrashTest {
    @RegisterExtension
    final CapturedLog captured = new CapturedLog();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void survivesACrashAtEveryOperation(long seed) throws IOException {
        for (int operations = 0; ; operations++) {
            var world = new World(seed);
            world.disk.crashAfter(operations);
            if (world.live(80)) {
                assertThat(operations).isGreaterThan(100);
                return;
            }
            world.random.setSeed(seed << 32 | operations);
            world.die();
            world.recoverAndGoOn();
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void survivesACrashAtEveryOperationOfRecovery(long seed) throws IOException {
        for (int first = 60; first < 200; first += 23) {
            boolean recovered = false;
            for (int second = 0; !recovered; second++) {
                var world = new World(seed);
                world.disk.crashAfter(first);
                world.live(1000);
                world.die();
                world.disk.crashAfter(second);
                recovered = world.live(0);
                world.random.setSeed(seed << 32 | second);
                world.die();
                world.recoverAndGoOn();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void survivesALongRunOfCrashesKillsAndFailedSyncs(long seed) throws IOException {
        var world = new World(seed);
        world.faultsDuringWork = true;
        for (int life = 0; life < 400; life++) {
            world.disk.crashAfter(world.random.nextInt(400));
            world.live(world.random.nextInt(100));
            world.die();
        }
        world.recoverAndGoOn();
        assertThat(Log.segmentOf(world.confirmed)).isGreaterThan(100);
        assertThat(FileSeries.CUT.on(world.disk)).hasSizeBetween(1, Recovery.CUTS_KEPT);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void survivesManyFailedRecoveriesInARow(long seed) throws IOException {
        var world = new World(seed);
        world.live(30);
        world.die();
        for (int attempt = 0; attempt < 10_000; attempt++) {
            world.disk.crashAfter(world.random.nextInt(80));
            world.live(0);
            world.die();
        }
        world.recoverAndGoOn();
    }

    /** A disk, and all that has been promised about its contents. */
    private static final class World {
        final Random random;
        final SimulatedDisk disk;
        final NavigableMap<Long, byte[]> history = new TreeMap<>();
        final Set<Long> released = new HashSet<>();
        boolean faultsDuringWork;
        long confirmed;
        long checkpoint;
        long checkpointUnderWay;
        Log.Ownership last;
        Rig rig;

        World(long seed) {
            random = new Random(seed);
            disk = new SimulatedDisk(random);
        }

        void die() {
            if (random.nextInt(3) == 0) {
                disk.kill();
            } else {
                disk.crash();
            }
        }

        void recoverAndGoOn() throws IOException {
            faultsDuringWork = false;
            assertThat(live(10)).isTrue();
            disk.crash();
            assertThat(live(0)).isTrue();
        }

        /** Recovers, works and perhaps closes. Returns false if a fault cut that short. */
        boolean live(int actions) throws IOException {
            rig = Rig.on(disk, random.nextLong(), Rig.SEGMENT_BYTES);
            rig.tickNanos = random.nextBoolean() ? 0 : Rig.SLOW_NANOS;
            try {
                rig.open();
                checkRecovery();
                for (int i = 0; i < actions && rig.losses.isEmpty(); i++) {
                    act();
                }
                if (!rig.losses.isEmpty()) {
                    throw new IOException(rig.losses.get(0));
                }
                if (actions > 0 && random.nextInt(3) == 0) {
                    rig.log.close();
                    confirmed = rig.log.durablePosition();
                }
            } catch (IOException e) {
                if (!disk.isDown() && !e.toString().contains("Simulated sync failure")) {
                    throw e;
                }
                return false;
            }
            return !disk.isDown();
        }

        private void checkRecovery() {
            Log.Ownership now = rig.ownership;
            if (last != null) {
                assertThat(now.store()).isEqualTo(last.store());
                assertThat(now.epoch()).isGreaterThan(last.epoch());
            }
            last = now;
            assertThat(now.checkpoint()).isIn(checkpoint, checkpointUnderWay).isGreaterThanOrEqualTo(checkpoint);
            checkpoint = now.checkpoint();
            checkpointUnderWay = 0;
            assertThat(rig.blocks.toArray()).isEqualTo(blocksAt(checkpoint).toArray());

            assertThat(rig.log.durablePosition()).isGreaterThanOrEqualTo(confirmed);
            confirmed = rig.log.durablePosition();
            history.tailMap(confirmed).clear();
            assertThat(confirmed)
                    .isEqualTo(
                            history.isEmpty()
                                    ? 0
                                    : history.lastKey() + history.lastEntry().getValue().length);
            var expected = history.tailMap(checkpoint);
            assertThat(rig.batches.keySet()).isEqualTo(expected.keySet());
            assertThat(rig.batches.values().toArray())
                    .isEqualTo(expected.values().toArray());

            List<Long> segments = Arrays.stream(rig.log.segments()).boxed().toList();
            segments.forEach(released::remove);
            history.keySet().removeIf(position -> released.contains(Log.segmentOf(position)));
            released.clear();
            readBack();
        }

        private void act() {
            switch (random.nextInt(12)) {
                case 0, 1, 2, 3 -> {
                    byte[] batch = Rig.bytes(random.nextInt(4), sizeOfBatch());
                    history.put(rig.append(batch), batch);
                }
                case 4, 5 -> flush();
                case 6 -> startCheckpoint();
                case 7 -> releaseSome();
                case 8 -> readBack();
                default -> {
                    if (faultsDuringWork && random.nextInt(100) == 0) {
                        disk.failNextSync();
                    }
                    for (int steps = random.nextInt(8); steps > 0; steps--) {
                        rig.step();
                    }
                }
            }
            confirmed = rig.log.durablePosition();
            if (rig.checkpoints.remove(true)) {
                checkpoint = checkpointUnderWay;
                checkpointUnderWay = 0;
            }
        }

        private void flush() {
            if (faultsDuringWork && !disk.isDown() && random.nextInt(10) == 0) {
                // Few of all operations lie between a write and its sync, so aim there.
                disk.crashAfter(1);
                rig.log.flush();
                Rig.drain(rig.writer);
            } else {
                rig.log.flush();
            }
        }

        /** Few sizes and contents, so that new batches often line up with what was cut. */
        private int sizeOfBatch() {
            return random.nextInt(20) == 0 ? 6001 : new int[] {1, 93, 480, 1504}[random.nextInt(4)];
        }

        private void startCheckpoint() {
            if (checkpointUnderWay == 0 && confirmed > 0) {
                checkpointUnderWay = confirmed;
                rig.log.checkpoint(
                        confirmed,
                        blocksAt(confirmed).stream().map(ByteBuffer::wrap).iterator());
            }
        }

        private void releaseSome() {
            for (long segment : rig.log.segments()) {
                if (segment < Log.segmentOf(checkpoint) && random.nextInt(4) > 0) {
                    released.add(segment);
                    rig.log.release(segment);
                }
            }
        }

        private void readBack() {
            List<Log.Extent> extents = new ArrayList<>();
            List<byte[]> expected = new ArrayList<>();
            history.headMap(confirmed).forEach((position, batch) -> {
                if (!released.contains(Log.segmentOf(position))) {
                    extents.add(new Log.Extent(position, batch.length));
                    expected.add(batch);
                }
            });
            rig.log.read(extents, result -> assertThat(result.toArray()).isEqualTo(expected.toArray()));
        }

        private static List<byte[]> blocksAt(long position) {
            return position == 0 ? List.of() : List.of(Rig.bytes(position, 700), Rig.bytes(position + 1, 30));
        }
    }
}
