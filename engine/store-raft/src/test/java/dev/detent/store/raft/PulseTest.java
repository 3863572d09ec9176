package dev.detent.store.raft;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class PulseTest {
    private final Queue<Runnable> owner = new ArrayDeque<>();
    private long now;
    private final Pulse pulse = new Pulse(owner::add, () -> now);

    @Test
    void itStopsOnlyWhenOneTaskHasWaitedForTheWholePatience() {
        assertThat(hasStoppedAfter(Duration.ofHours(1))).isFalse();
        assertThat(hasStoppedAfter(Pulse.PATIENCE.minusNanos(1))).isFalse();
        owner.remove().run();

        assertThat(hasStoppedAfter(Pulse.INTERVAL)).isFalse();
        assertThat(hasStoppedAfter(Pulse.PATIENCE)).isTrue();
        assertThat(owner).hasSize(1);
    }

    private boolean hasStoppedAfter(Duration time) {
        now += time.toNanos();
        return pulse.hasStopped();
    }
}
