package dev.detent.store.file;

import static dev.detent.store.Rig.SEGMENT_BYTES;
import static dev.detent.store.Rig.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.store.CapturedLog;
import dev.detent.store.Disk;
import dev.detent.store.Log;
import dev.detent.store.Rig;
import dev.detent.store.SimulatedDisk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each test starts in segment 6 of a log that has just turned full, on a disk without one free byte. */
class FullDiskTest {
    @RegisterExtension
    final CapturedLog captured = new CapturedLog();

    private final SimulatedDisk disk = new SimulatedDisk(new Random(1));
    private Rig rig;

    @BeforeEach
    void fill() throws IOException {
        rig = Rig.open(disk);
        rig.fillTo(5);
        disk.limitCapacity(disk.usedBytes());
        assertThat(rig.log.isFull()).isFalse();
        rig.fillTo(6);
        assertThat(rig.log.isFull()).isTrue();
    }

    @Test
    void drainsFromTheReserveAndRecoversUnaided() {
        rig.fillTo(8);
        assertThat(rig.checkpoint(bytes(0, 3000))).isTrue();
        assertThat(rig.log.isFull()).isTrue();
        rig.progressEvents = 0;
        rig.releaseBelow(8);
        assertThat(rig.log.isFull()).isFalse();
        assertThat(rig.progressEvents).isOne();
        assertThat(captured.messages).hasSize(2).first().asString().contains("no room");
    }

    @Test
    void anEmptyFlushFindsSpaceThatTheOperatorFreed() {
        rig.tickNanos = 0;
        long written = disk.writtenBytes();
        rig.log.flush();
        rig.settle();
        assertThat(rig.log.isFull()).isTrue();
        assertThat(disk.writtenBytes()).isEqualTo(written);
        disk.limitCapacity(disk.usedBytes() + SEGMENT_BYTES);
        rig.progressEvents = 0;
        rig.log.flush();
        rig.settle();
        assertThat(rig.log.isFull()).isFalse();
        assertThat(rig.progressEvents).isOne();
    }

    @Test
    void aBusyLogAlsoFindsFreedSpace() {
        disk.limitCapacity(Long.MAX_VALUE);
        rig.tickNanos = 1_000_000_000;
        rig.store(bytes(0, 10));
        assertThat(rig.log.isFull()).isFalse();
    }

    @Test
    void aCheckpointWithoutRoomLeavesThePreviousOneAndTheReserve() throws IOException {
        assertThat(rig.checkpoint(bytes(0, 100))).isTrue();
        int spares = FileSeries.SPARE.on(disk).size();
        rig.store(bytes(1, 10));
        assertThat(rig.checkpoint(bytes(2, 10 * SEGMENT_BYTES))).isFalse();
        assertThat(FileSeries.SPARE.on(disk)).hasSize(spares);
        rig.fillTo(7);
        disk.crash();
        assertThat(Rig.open(disk).blocks).containsExactly(bytes(0, 100));
    }

    @Test
    void theReserveGrowsWithTheCheckpoint() {
        disk.limitCapacity(Long.MAX_VALUE);
        rig.checkpoint(bytes(0, 10 * SEGMENT_BYTES));
        assertThat(rig.log.isFull()).isFalse();
        disk.limitCapacity(disk.usedBytes());
        rig.fillTo(9);
        assertThat(rig.checkpoint(bytes(1, 10 * SEGMENT_BYTES))).isTrue();
    }

    @Test
    void theReserveGrowsForTwoOfACheckpointThatIsOnlyExpected() {
        disk.limitCapacity(Long.MAX_VALUE);
        rig.log.expectCheckpoint(10 * SEGMENT_BYTES);
        rig.settle();
        disk.limitCapacity(disk.usedBytes());
        rig.fillTo(8);

        assertThat(rig.checkpoint(bytes(0, 10 * SEGMENT_BYTES))).isTrue();
        assertThat(rig.checkpoint(bytes(1, 10 * SEGMENT_BYTES))).isTrue();
    }

    @Test
    void theWriterWaitsForTheRoomThatADoomedCheckpointHolds() throws Exception {
        int size = 256 << 10; // What a checkpoint writes at a time.
        var own = new SimulatedDisk(new Random(1));
        Rig large = Rig.on(own, 1, size).open();
        large.store(bytes(0, size - 1000));
        own.limitCapacity(own.usedBytes());
        long position = large.append(bytes(1, 10));
        large.log.flush();
        Thread writer = new Thread(large.writer.remove());

        // The writer needs a new segment just when the checkpoint has taken the last spare.
        Stream<ByteBuffer> endless = Stream.generate(() -> {
            if (spareCount(own) == 0 && writer.getState() == Thread.State.NEW) {
                writer.start();
                while (writer.getState() != Thread.State.WAITING && writer.isAlive()) {
                    Thread.onSpinWait();
                }
            }
            return ByteBuffer.allocate(size);
        });
        large.log.checkpoint(large.log.durablePosition(), endless.iterator());
        large.background.remove().run();
        writer.join();
        large.settle();

        assertThat(large.checkpoints).containsExactly(false);
        assertThat(large.losses).isEmpty();
        assertThat(large.log.durablePosition()).isGreaterThan(position);
    }

    @Test
    void theWriterRecyclesReleasedSegmentsWhenTheBackgroundLagsBehind() {
        assertThat(rig.checkpoint(bytes(0, 100))).isTrue();
        for (long segment = 1; segment < 6; segment++) {
            rig.log.release(segment);
        }

        while (rig.log.durablePosition() < Log.startOf(12) && rig.losses.isEmpty()) {
            rig.append(bytes(1, 200));
            rig.log.flush();
            rig.writer.remove().run();
            rig.owner.remove().run();
        }

        assertThat(rig.losses).isEmpty();
    }

    @Test
    void aLargeBatchStretchesIntoTheReserve() throws IOException {
        byte[] batch = bytes(0, 2 * SEGMENT_BYTES);
        long position = rig.store(batch);
        disk.crash();
        assertThat(Rig.open(disk).batches.get(position)).isEqualTo(batch);
    }

    @Test
    void reopensFullAndCanStillBeDrained() throws IOException {
        disk.crash();
        rig = Rig.open(disk);
        assertThat(rig.log.isFull()).isTrue();
        rig.fillTo(7);
        assertThat(rig.checkpoint(bytes(0, 100))).isTrue();
        rig.releaseBelow(7);
        assertThat(rig.log.isFull()).isFalse();
    }

    @Test
    void anExhaustedReserveLosesTheLogButNothingConfirmed() throws IOException {
        for (int i = 0; i < 100; i++) {
            rig.append(bytes(i, 200));
            rig.log.flush();
            rig.settle();
        }
        assertThat(rig.losses).singleElement().asString().contains("no room", "Free some space");
        disk.crash();
        assertThat(Rig.open(disk).log.durablePosition()).isEqualTo(rig.log.durablePosition());
    }

    private static int spareCount(Disk disk) {
        try {
            return FileSeries.SPARE.on(disk).size();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
