package dev.detent.store.file;

import static dev.detent.store.Rig.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.store.CapturedLog;
import dev.detent.store.Checksums;
import dev.detent.store.Disk;
import dev.detent.store.Log;
import dev.detent.store.Rig;
import dev.detent.store.SimulatedDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest {
    private static final String FIRST = "segment-0000000001";

    @RegisterExtension
    final CapturedLog captured = new CapturedLog();

    private final SimulatedDisk disk = new SimulatedDisk(new Random(1));
    private Rig rig;

    @BeforeEach
    void open() throws IOException {
        rig = Rig.open(disk);
    }

    @Test
    void aLaterBatchProvesDamage() {
        long position = rig.store(bytes(0, 40));
        rig.store(bytes(1, 40));
        disk.crash();
        assertEveryFlipIsFound(position, 40);
    }

    @Test
    void aCleanShutdownProvesDamageInTheLastBatch() throws IOException {
        rig.store(bytes(0, 40));
        long position = rig.store(bytes(1, 40));
        rig.log.close();
        assertEveryFlipIsFound(position, 40);
    }

    @Test
    void aRecoveryProvesDamageInWhatItServed() throws IOException {
        long position = rig.store(bytes(0, 40));
        disk.crash();
        Rig.open(disk);
        disk.crash();
        assertEveryFlipIsFound(position, 40);
    }

    @Test
    void theNextSegmentProvesDamage() {
        long position = rig.store(bytes(0, 3600));
        rig.store(bytes(1, 40));
        disk.crash();
        assertEveryFlipIsFound(position, 40);
    }

    @Test
    void aWrongLengthInASegmentsHeaderIsNotTakenForAShortFile() {
        rig.store(bytes(0, 40));
        disk.crash();
        assertEveryFlipIsFound(FIRST, 24, 28, " at offset 0: the header");
    }

    private void assertEveryFlipIsFound(long position, int length) {
        long header = position - Log.startOf(1) - BatchHeader.BYTES;
        assertEveryFlipIsFound(FIRST, header, header + BatchHeader.BYTES + length, " at offset " + header + ":");
    }

    private void assertEveryFlipIsFound(String file, long from, long to, String place) {
        for (long offset = from; offset < to; offset++) {
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                disk.flipBit(file, offset, bit);
                assertOpenFails(file + place);
                disk.flipBit(file, offset, bit);
            }
        }
    }

    private void assertOpenFails(String message) {
        assertThatIOException().isThrownBy(() -> Rig.open(disk)).withMessageContaining(message);
        assertThat(disk.openFiles()).isZero();
    }

    @Test
    void findsDamageInASegmentHeaderEvenBelowTheCheckpoint() throws IOException {
        rig.fillTo(2);
        rig.checkpoint();
        rig.log.close();
        assertEveryFlipIsFound(FIRST, 0, 60, " at offset");
    }

    @Test
    void findsAnyDamageInTheCheckpoint() throws IOException {
        rig.store(bytes(0, 40));
        rig.checkpoint(bytes(1, 20), bytes(2, 20));
        rig.log.close();
        int size = contents("checkpoint").limit();
        assertEveryFlipIsFound("checkpoint", 0, size, " at offset");
        while (size > 0) {
            truncate("checkpoint", --size);
            assertOpenFails("checkpoint at offset");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-2, -CheckpointFile.FRAME_BYTES, Integer.MIN_VALUE})
    void aBlockOfANegativeLengthIsDamageEvenWithTheRightChecksum(int length) throws IOException {
        rig.store(bytes(0, 40));
        rig.checkpoint(bytes(1, 20), bytes(2, 20));
        rig.log.close();
        int first = 40;
        int checksum = CheckpointFile.checksum(rig.log.durablePosition(), first, length, ByteBuffer.allocate(0));
        overwrite("checkpoint", contents("checkpoint").putInt(first, length).putInt(first + Integer.BYTES, checksum));

        assertOpenFails("checkpoint at offset 40");
        List<ByteBuffer> blocks = new ArrayList<>();
        List<String> findings = new ArrayList<>();
        try (var file = new FileWindow(disk, "checkpoint")) {
            new CheckpointWalk(file, rig.log.durablePosition()).read(blocks::add, findings::add);
        }
        assertThat(findings).singleElement().asString().contains("at offset 40");
        assertThat(blocks).containsExactly(ByteBuffer.wrap(bytes(2, 20)));
    }

    @Test
    void findsAnyMissingOrShortenedFile() throws IOException {
        rig.fillTo(3);
        rig.checkpoint();
        rig.releaseBelow(2);
        rig.fillTo(5);
        disk.crash();
        for (long segment = 2; segment <= 5; segment++) {
            assertMissed(FileSeries.SEGMENT.file(segment));
        }
        assertMissed("checkpoint");
        truncate(FileSeries.SEGMENT.file(2), 1000);
        assertOpenFails("segment-0000000002 at offset 1000");
        truncate(FileSeries.SEGMENT.file(5), 64);
        assertOpenFails("segment-0000000005 at offset 64");
    }

    private void assertMissed(String file) throws IOException {
        disk.rename(file, "aside");
        assertOpenFails(file + " at offset 0: it is missing");
        disk.rename("aside", file);
    }

    @Test
    void refusesASegmentOfAnotherStore() throws IOException {
        rig.store(bytes(0, 40));
        rig.log.close();
        var otherDisk = new SimulatedDisk(new Random(2));
        Rig.on(otherDisk, 2, Rig.SEGMENT_BYTES).open().store(bytes(0, 40));
        try (var other = new FileWindow(otherDisk, FIRST)) {
            overwrite(FIRST, other.require(0, Rig.SEGMENT_BYTES));
        }
        assertOpenFails("belongs to store");
    }

    @Test
    void repairsOneCopyOfTheManifestButNeedsOne() throws IOException {
        long position = rig.store(bytes(0, 40));
        for (String copy : new String[] {"manifest-a", "manifest-b"}) {
            disk.crash();
            disk.flipBit(copy, 30, 0);
            assertThat(Rig.open(disk).batches).containsOnlyKeys(position);
        }
        disk.crash();
        disk.flipBit("manifest-a", 40, 0);
        disk.flipBit("manifest-b", 40, 0);
        assertOpenFails("manifest-b at offset 0");
        disk.delete("manifest-a");
        disk.delete("manifest-b");
        assertOpenFails("manifest-a at offset 0: it is missing");
    }

    @Test
    void refusesANewerFormat() throws IOException {
        rig.log.close();
        ByteBuffer manifest = contents("manifest-b").putInt(4, Envelope.VERSION + 1);
        int sealed = 28 + manifest.getInt(24);
        overwrite("manifest-b", manifest.putInt(sealed, Checksums.of(manifest.slice(0, sealed))));
        assertOpenFails("has format 2, but this release of Detent reads only up to format 1");
    }

    @Test
    void savesAndReportsWhatItCutsWhereverTheFlawIs() throws IOException {
        for (int flaw = -BatchHeader.BYTES; flaw < 40; flaw++) {
            long position = rig.store(bytes(flaw, 40));
            disk.crash();
            disk.flipBit(position + flaw, 0);
            String cut = FileSeries.CUT.file(rig.ownership.epoch());
            rig = Rig.open(disk);
            assertThat(rig.batches).isEmpty();
            assertThat(rig.log.nextPosition()).isEqualTo(position);
            ByteBuffer saved = ByteBuffer.wrap(bytes(flaw, 40));
            if (flaw >= 0) {
                saved.put(flaw, (byte) (saved.get(flaw) ^ 1));
            }
            assertThat(contents(cut).slice(BatchHeader.BYTES, 40)).isEqualTo(saved);
            assertThat(captured.messages).last().asString().contains(FIRST + " at offset 64", cut);
        }
        assertThat(FileSeries.CUT.on(disk)).hasSize(Recovery.CUTS_KEPT);
    }

    @Test
    void whatWasCutNeverComesBack() throws IOException {
        long first = rig.append(bytes(0, 40));
        rig.store(bytes(1, 40));
        disk.crash();
        disk.flipBit(first, 0);
        assertThat(Rig.open(disk).batches).isEmpty();

        disk.crash();
        disk.flipBit(first, 0);
        rig = Rig.open(disk);
        assertThat(rig.batches).as("after the flaw has healed").isEmpty();

        rig.store(bytes(0, 40));
        disk.crash();
        assertThat(Rig.open(disk).batches)
                .as("after a retry has filled the gap")
                .containsOnlyKeys(first);
        assertThat(FileSeries.CUT.on(disk)).hasSize(1);
    }

    @Test
    void oldBatchesInARecycledFileAreNeitherReplayedNorReported() throws IOException {
        rig.fillTo(2);
        rig.checkpoint();
        rig.releaseBelow(2);
        long recycled = 2 + Spares.BASE + 2;
        rig.fillTo(recycled);
        long end = rig.log.durablePosition();
        assertThat(contents(FileSeries.SEGMENT.file(recycled)).getLong((int) end))
                .as("a stale header just after the end")
                .isNotZero();
        disk.crash();
        assertThat(Rig.open(disk).log.durablePosition()).isEqualTo(end);
        assertThat(captured.messages).isEmpty();
    }

    @Test
    void aBodyThatImitatesABatchIsNotTakenForOne() throws IOException {
        long position = rig.log.nextPosition();
        byte[] inner = bytes(0, 8);
        var imitation = new BatchHeader(position + 8, Long.MAX_VALUE, 1, 8, Checksums.of(ByteBuffer.wrap(inner)));
        rig.store(ByteBuffer.allocate(48)
                .putLong(0)
                .put(imitation.encode(ByteBuffer.allocate(BatchHeader.BYTES)))
                .put(inner)
                .array());
        disk.crash();
        disk.flipBit(position, 0);
        assertThat(Rig.open(disk).batches).isEmpty();
    }

    @Test
    void whatIsServedAfterAFailedSyncIsReallyStored() throws IOException {
        rig.store(bytes(0, 40));
        disk.failNextSync();
        long position = rig.append(bytes(1, 2000));
        rig.log.flush();
        rig.settle();
        disk.kill();
        assertThat(Rig.open(disk).batches).containsKey(position);
        disk.crash();
        assertThat(Rig.open(disk).batches).containsKey(position);
    }

    private ByteBuffer contents(String name) throws IOException {
        try (var file = new FileWindow(disk, name)) {
            return file.require(0, (int) file.size());
        }
    }

    private void overwrite(String name, ByteBuffer bytes) throws IOException {
        try (Disk.Handle file = disk.open(name)) {
            file.write(0, bytes);
        }
    }

    private void truncate(String name, long size) throws IOException {
        try (Disk.Handle file = disk.open(name)) {
            file.truncate(size);
        }
    }
}
