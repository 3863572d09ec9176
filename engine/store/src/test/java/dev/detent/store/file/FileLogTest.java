package dev.detent.store.file;

import static dev.detent.store.Rig.SEGMENT_BYTES;
import static dev.detent.store.Rig.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.store.Disk;
import dev.detent.store.Log;
import dev.detent.store.LogContract;
import dev.detent.store.Rig;
import dev.detent.store.SimulatedDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FileLogTest extends LogContract {
    private final SimulatedDisk disk = new SimulatedDisk(new Random(1));

    @Override
    protected Rig openRig() throws IOException {
        return Rig.on(disk, 1, SEGMENT_BYTES).open();
    }

    @Test
    void reopensWithTheCheckpointAndTheLaterBatches() throws IOException {
        rig.fillTo(3);
        long checkpoint = log.durablePosition();
        byte[][] blocks = {bytes(1, 10), new byte[0], bytes(2, 2_000_000)};
        rig.checkpoint(blocks);
        long position = rig.append(bytes(3, 30));
        log.release(2);
        log.close();
        assertThat(disk.openFiles()).isZero();
        disk.crash();

        Rig next = Rig.open(disk);
        assertThat(next.ownership).isEqualTo(new Log.Ownership(rig.ownership.store(), 2, checkpoint));
        assertThat(next.blocks).containsExactly(blocks);
        assertThat(next.batches).containsOnlyKeys(position);
        assertThat(next.batches.get(position)).isEqualTo(bytes(3, 30));
        assertThat(next.log.segments()).containsExactly(1, 3);
        assertThat(next.log.nextPosition()).isEqualTo(log.nextPosition());
    }

    @Test
    void sparesAreMadeWhileALargeCheckpointIsWritten() {
        rig.fillTo(2);
        List<Long> room = new ArrayList<>();
        Stream<ByteBuffer> blocks = Stream.generate(() -> {
            room.add(log.room());
            return ByteBuffer.allocate(SEGMENT_BYTES);
        });
        log.checkpoint(log.durablePosition(), blocks.limit(3).iterator());
        log.seekRoom(2 * SEGMENT_BYTES);
        rig.settle();

        assertThat(rig.checkpoints).containsExactly(true);
        assertThat(room.get(2) - room.get(0)).isEqualTo(2L * SEGMENT_BYTES);
    }

    @Test
    void theSegmentSizeCanChangeBetweenOwners() throws IOException {
        List<Long> positions = new ArrayList<>(List.of(rig.store(bytes(0, 2000))));
        log.close();
        for (int size : new int[] {4 * SEGMENT_BYTES, SEGMENT_BYTES / 4, SEGMENT_BYTES}) {
            Rig next = Rig.on(disk, size, size).open();
            assertThat(next.batches.keySet()).containsExactlyElementsOf(positions);
            for (int i = 0; i < 20; i++) {
                positions.add(next.store(bytes(i, 900)));
            }
            disk.crash();
        }
    }

    @Test
    void flushesThatGatherShareOneWriteAndOneSync() {
        rig.store(bytes(0, 10));
        long before = disk.operations();
        long last = 0;
        for (int i = 0; i < 10; i++) {
            last = rig.append(bytes(i, 100));
            log.flush();
        }
        assertThat(disk.operations()).isEqualTo(before);
        rig.progressEvents = 0;
        rig.settle();
        assertThat(disk.operations()).isEqualTo(before + 2);
        assertThat(log.durablePosition()).isEqualTo(last + 100);
        assertThat(rig.progressEvents).isOne();
    }

    @Test
    void syncsInlineOnlyWhileTheDiskProvesFast() {
        rig.tickNanos = 30_000;
        assertThat(flushesUntil(rig, true)).isBetween(2, 3);
        rig.tickNanos = Rig.SLOW_NANOS;
        assertThat(flushesUntil(rig, false)).isEqualTo(2);
        rig.tickNanos = 30_000;
        assertThat(flushesUntil(rig, true)).isBetween(2, 30);
    }

    @Test
    void largeFlushesAndNewSegmentsGoToTheWriter() throws IOException {
        Rig fast = Rig.on(new SimulatedDisk(new Random(1)), 1, 1 << 20).open();
        fast.tickNanos = 0;
        flushesUntil(fast, true);
        assertThat(isInline(fast, 100 << 10)).isFalse();
        assertThat(isInline(fast, 1 << 20)).isFalse();
        assertThat(isInline(fast, 10)).isFalse();
        assertThat(isInline(fast, 10)).isTrue();
    }

    private static int flushesUntil(Rig rig, boolean inline) {
        int flushes = 1;
        while (isInline(rig, 10) != inline && flushes < 100) {
            flushes++;
        }
        return flushes;
    }

    private static boolean isInline(Rig rig, int length) {
        long end = rig.append(new byte[length]) + length;
        rig.progressEvents = 0;
        rig.log.flush();
        boolean inline = rig.log.durablePosition() == end;
        rig.settle();
        assertThat(rig.log.durablePosition()).isEqualTo(end);
        assertThat(rig.progressEvents).isEqualTo(inline ? 0 : 1);
        return inline;
    }

    @Test
    void theWriterDoesNotWaitForAQueuedSpare() {
        long position = rig.append(bytes(0, 10));
        log.flush();
        Rig.drain(rig.writer);
        Rig.drain(rig.owner);
        assertThat(log.durablePosition()).isEqualTo(position + 10);
    }

    @Test
    void aFailedSyncLosesTheLogForGood() throws IOException {
        rig.tickNanos = 0;
        flushesUntil(rig, true);
        long durable = log.durablePosition();
        disk.failNextSync();
        rig.append(bytes(0, 10));
        log.flush();
        assertThat(rig.losses).isEmpty();
        long operations = disk.operations();
        rig.append(bytes(1, 10));
        log.flush();
        rig.settle();
        log.close();
        assertThat(rig.losses).singleElement().asString().contains("sync failure");
        assertThat(log.durablePosition()).isEqualTo(durable);
        assertThat(disk.operations()).isEqualTo(operations);
    }

    @Test
    void closeReportsALossThatTheOwnerHasNotHeardOf() {
        rig.store(bytes(0, 10));
        disk.failNextSync();
        rig.append(bytes(1, 10));
        log.flush();
        Rig.drain(rig.writer);
        assertThatIOException().isThrownBy(log::close).withMessageContaining("sync failure");
    }

    @Test
    void readsNeighboursTogetherAndBoundsItsOpenFiles() {
        List<Log.Extent> extents = new ArrayList<>();
        for (int i = 0; i < 400; i++) {
            extents.add(new Log.Extent(rig.store(bytes(i, 300)), 300));
        }
        long before = disk.operations();
        assertThat(rig.read(extents)).hasSize(400);
        assertThat(log.segments()).hasSizeGreaterThan(2 * SegmentReader.OPEN_FILES);
        assertThat(disk.operations() - before).as("an open and a read each").isEqualTo(2L * log.segments().length);
        assertThat(disk.openFiles()).isEqualTo(SegmentReader.OPEN_FILES + 1);
    }

    @Test
    void recyclesReleasedSegmentsAndDeletesTheSurplus() throws IOException {
        rig.store(bytes(0, 5 * SEGMENT_BYTES));
        rig.fillTo(30);
        rig.checkpoint();
        rig.releaseBelow(30);
        int kept = Spares.BASE + 1 + Spares.SURPLUS;
        assertThat(FileSeries.SEGMENT.on(disk)).containsExactly(30L);
        List<Long> spares = FileSeries.SPARE.on(disk);
        assertThat(spares).hasSize(kept);
        for (long spare : spares) {
            try (Disk.Handle file = disk.open(FileSeries.SPARE.file(spare))) {
                assertThat(file.size()).isEqualTo(SEGMENT_BYTES);
            }
        }
        rig.fillTo(30 + Spares.SURPLUS);
        assertThat(FileSeries.SPARE.on(disk)).isEqualTo(spares.subList(Spares.SURPLUS, kept));
    }
}
