package dev.detent.store.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.store.jdbc.table.Head;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SilenceTimerTest {
    private final SilenceTimer silence = new SilenceTimer(Duration.ofNanos(30), Duration.ofNanos(5));
    private long now = Long.MAX_VALUE - 10;

    @Test
    void isTooLongOnceTheLimitHasPassedUnderWatch() {
        watch(30, 1, 1, 1);
        assertThat(silence.isTooLong()).isFalse();
        watch(1, 1, 1, 1);
        assertThat(silence.isTooLong()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"2, 1, 1", "1, 2, 1", "1, 1, 2"})
    void aNewEpochARenewalOrARowEndsIt(long epoch, long renewals, long lastRow) {
        watch(29, 1, 1, 1);
        watch(29, epoch, renewals, lastRow);
        assertThat(silence.isTooLong()).isFalse();
    }

    @Test
    void aPauseOfTheWatcherHardlyCounts() {
        watch(1, 1, 1, 1);
        now += 1000;
        watch(20, 1, 1, 1);
        assertThat(silence.isTooLong()).isFalse();
    }

    @Test
    void startsAgainAfterAnOutage() {
        watch(29, 1, 1, 1);
        silence.reset();
        watch(29, 1, 1, 1);
        assertThat(silence.isTooLong()).isFalse();
    }

    private void watch(int looks, long epoch, long renewals, long lastRow) {
        Head head = new Head(
                new UUID(0, 0), true, epoch, "owner", renewals, 0, new Head.Checkpoint(0, 0, 0), lastRow, false);
        for (int i = 0; i < looks; i++) {
            silence.observe(head, now++);
        }
    }
}
