package dev.detent.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class MemoryLogTest extends LogContract {
    private static final int CAPACITY = 128 << 10;

    @Override
    protected Rig openRig() throws IOException {
        return new Rig(1, it -> new MemoryLog(CAPACITY, it.owner::add)).open();
    }

    @Test
    void isDurableAtOnce() {
        long position = rig.append(new byte[10]);
        log.flush();
        assertThat(log.durablePosition()).isEqualTo(position + 10);
        assertThat(rig.owner).isEmpty();
    }

    @Test
    void isFullNearItsCapacityUntilSegmentsAreReleased() {
        int stored = 0;
        for (; !log.isFull() && stored < CAPACITY; stored += 100) {
            rig.store(new byte[100]);
        }
        assertThat(stored).isBetween(CAPACITY * 3 / 4, CAPACITY - log.segmentBytes());
        assertThat(rig.progressEvents).isOne();
        rig.store(new byte[100]);
        rig.checkpoint();
        rig.releaseBelow(3);
        assertThat(log.isFull()).isFalse();
        assertThat(rig.progressEvents).isEqualTo(2);
    }
}
