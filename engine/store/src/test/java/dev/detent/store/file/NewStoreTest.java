package dev.detent.store.file;

import static dev.detent.store.Rig.SEGMENT_BYTES;
import static dev.detent.store.Rig.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.store.Rig;
import dev.detent.store.SimulatedDisk;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NewStoreTest {
    private static final long NEEDED = 5L * SEGMENT_BYTES + (64 << 10);

    private final SimulatedDisk disk = new SimulatedDisk(new Random(1));

    @Test
    void isMadeOnlyWhereItFits() throws IOException {
        disk.limitCapacity(NEEDED - 1);
        assertThatThrownBy(() -> Rig.open(disk))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(disk.pathOf(""), "needs " + NEEDED / 1024 + " KiB", "store.segment-size");
        assertThat(disk.list()).isEmpty();

        disk.limitCapacity(NEEDED);
        Rig rig = Rig.open(disk);
        rig.store(bytes(0, 10));
        assertThat(rig.log.isFull()).isFalse();
        rig.log.close();

        disk.limitCapacity(disk.usedBytes());
        Rig.open(disk).log.close();
    }
}
