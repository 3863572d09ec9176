package dev.detent.runtime.storage;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SyncWatchTest {
    private long now;
    private final SyncWatch syncs = new SyncWatch(() -> now);

    @Test
    void aSyncIsUnderWayUntilAllThatWasFlushedIsDurable() {
        assertThat(syncs.watch(10, 0)).isFalse();
        now = 60;
        assertThat(syncs.watch(10, 9)).isFalse();
        assertThat(syncs.isUnderWay()).isTrue();

        assertThat(syncs.watch(10, 10)).isTrue();

        assertThat(syncs.isUnderWay()).isFalse();
        assertThat(syncs.lastNanos()).isEqualTo(60);
    }

    @Test
    void syncsAreTimedOneAfterAnotherAndOneThatLastsIsAStall() {
        syncs.watch(10, 0);
        now = 3;
        syncs.watch(20, 0);
        now = 5;
        syncs.watch(20, 10);
        assertThat(syncs.isStalled()).isFalse();

        now += 10_000_000_000L;
        assertThat(syncs.isStalled()).isTrue();
        syncs.watch(20, 20);

        assertThat(syncs.isStalled()).isFalse();
        assertThat(syncs.count()).isEqualTo(2);
        assertThat(syncs.nanos()).isEqualTo(10_000_000_005L);
    }
}
