package dev.detent.store.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.detent.store.Disk;
import dev.detent.store.SimulatedDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
    private static final int OPERATIONS_OF_A_TAKEOVER = 8;

    private final Random random = new Random(1);

    /** A tear seldom hits so short a record, which is why this takes more tries than {@link CrashTest} can afford. */
    @ParameterizedTest
    @ValueSource(strings = {"manifest-a", "manifest-b"})
    void neverRisksItsOnlyDurableCopy(String damaged) throws IOException {
        for (int attempt = 0; attempt < 10_000; attempt++) {
            var disk = new SimulatedDisk(random);
            Manifest original = load(disk);
            original.takeOver(7);
            disk.flipBit(damaged, 30, 0);
            int operations = attempt % OPERATIONS_OF_A_TAKEOVER;
            interruptTakeover(disk, operations);
            disk.kill();
            interruptTakeover(disk, operations);
            disk.crash();
            assertThat(load(disk).store()).isEqualTo(original.store());
        }
    }

    /** Each payload is in hex: three numbers and a flag, and then the ranges of segments. */
    @ParameterizedTest
    @ValueSource(strings = {"", "00 00000001 7fffffff", "00 00000002 00000001", "00 00000001"})
    void refusesNonsenseUnderARightChecksum(String rest) throws IOException {
        var disk = new SimulatedDisk(random);
        byte[] payload = HexFormat.of().parseHex("0000000000000001".repeat(3) + rest.replace(" ", ""));
        try (Disk.Handle file = disk.create("manifest-a")) {
            file.write(0, new Envelope(new UUID(1, 2), ByteBuffer.wrap(payload)).encode(Envelope.Kind.MANIFEST));
        }
        disk.create(CheckpointFile.NAME).close();

        assertThatIOException().isThrownBy(() -> load(disk)).withMessageContaining("damaged: simulated/manifest-a");
    }

    private void interruptTakeover(SimulatedDisk disk, int operations) throws IOException {
        Manifest manifest = load(disk);
        disk.crashAfter(operations);
        assertThatIOException().isThrownBy(() -> manifest.takeOver(7));
    }

    private Manifest load(Disk disk) throws IOException {
        var manifest = new Manifest(disk);
        manifest.load(random);
        return manifest;
    }
}
