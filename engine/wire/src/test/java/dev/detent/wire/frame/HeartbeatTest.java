package dev.detent.wire.frame;

import static dev.detent.wire.frame.Heartbeat.Verdict.DEAD;
import static dev.detent.wire.frame.Heartbeat.Verdict.PING;
import static dev.detent.wire.frame.Heartbeat.Verdict.WAIT;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeartbeatTest {
    private final Heartbeat heartbeat = new Heartbeat(100, 10, 0);

    @ParameterizedTest
    @ValueSource(longs = {0, -105, 1L << 50})
    void pingsOnceAfterTheIntervalAndGivesUpAfterTheTimeout(long start) {
        Heartbeat watcher = new Heartbeat(100, 10, start);
        assertThat(watcher.dueAt()).isEqualTo(start + 100);
        assertThat(watcher.check(start + 99)).isEqualTo(WAIT);
        assertThat(watcher.check(start + 100)).isEqualTo(PING);
        assertThat(watcher.dueAt()).isEqualTo(start + 110);
        assertThat(watcher.check(start + 109)).isEqualTo(WAIT);
        assertThat(watcher.check(start + 110)).isEqualTo(DEAD);
    }

    @Test
    void trafficPutsOffThePing() {
        heartbeat.heard(60);
        assertThat(heartbeat.check(159)).isEqualTo(WAIT);
        assertThat(heartbeat.check(160)).isEqualTo(PING);
    }

    @Test
    void anAnswerStartsANewInterval() {
        assertThat(heartbeat.check(100)).isEqualTo(PING);
        heartbeat.heard(105);
        assertThat(heartbeat.check(204)).isEqualTo(WAIT);
        assertThat(heartbeat.check(205)).isEqualTo(PING);
    }

    @Test
    void aPauseOfOurOwnLeavesThePeerItsWholeTimeout() {
        assertThat(heartbeat.check(5000)).isEqualTo(PING);
        assertThat(heartbeat.check(5009)).isEqualTo(WAIT);
        assertThat(heartbeat.check(5010)).isEqualTo(DEAD);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, Long.MAX_VALUE})
    void anIntervalOfZeroOrWithoutEndNeverPings(long interval) {
        Heartbeat never = new Heartbeat(interval, 10, 5);
        assertThat(never.dueAt()).isEqualTo(Long.MAX_VALUE);
        assertThat(never.check(1L << 60)).isEqualTo(WAIT);
    }
}
