package dev.detent.runtime.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CommitDelayTest {
    private static final long MILLI = 1_000_000;

    private CommitDelay delay = new CommitDelay(true);
    private final CommitDelay.Caller first = new CommitDelay.Caller();
    private final CommitDelay.Caller second = new CommitDelay.Caller();
    private long now = 1000;

    @Test
    void callersThatTookTurnsEndUpInOneCommit() {
        delay.called(first, now);
        int turns = 0;
        for (; mayStart() && turns < 100; turns++) {
            start();
            delay.called(turns % 2 == 0 ? second : first, now);
            end();
        }
        assertThat(turns).isEqualTo(2 * CommitDelay.HABIT + 1);

        delay.called(first, now);
        assertThat(mayStart()).isTrue();
        start();
        end();
        delay.called(first, now);
        assertThat(mayStart()).isFalse();
        delay.called(second, now);
        assertThat(mayStart()).isTrue();
    }

    @Test
    void aLoneCallerNeverWaits() {
        for (int call = 0; call < 100; call++) {
            commit(first);
        }
    }

    @Test
    void aRequesterAndItsResponderNeverWaitForEachOther() {
        for (int exchange = 0; exchange < 100; exchange++) {
            List.of(first, first, first, second).forEach(this::commit);
        }
    }

    @Test
    void aCallerThatPausesBetweenCallsIsNotWaitedFor() {
        for (int call = 0; call < 100; call++) {
            now += 50 * MILLI;
            commit(first);
        }
        commit(second);
    }

    @Test
    void aCallerThatStaysAwayHoldsUpOneCommitBriefly() {
        for (int call = 0; call <= CommitDelay.HABIT; call++) {
            commit(first);
        }
        delay.called(second, now);
        assertThat(delay.nanosLeft(now)).isEqualTo(3 * MILLI);
        now += 3 * MILLI;
        commit(second);
        commit(second);
    }

    @Test
    void aFileStoreWaitsNoLongerThanItsLastSyncTook() {
        delay = new CommitDelay(false);
        for (int call = 0; call <= CommitDelay.HABIT; call++) {
            commit(first);
        }
        delay.called(second, now);
        assertThat(delay.nanosLeft(now)).isEqualTo(MILLI);
    }

    @Test
    void aFileStoreDoesNotWaitForACallerThatTakesLongerThanASync() {
        delay = new CommitDelay(false);
        for (int call = 0; call < 100; call++) {
            now += MILLI;
            commit(first);
        }
        commit(second);
    }

    @Test
    void aCallerThatHasLeftIsNotWaitedFor() {
        for (int call = 0; call <= CommitDelay.HABIT; call++) {
            commit(first);
        }
        delay.forget(first);
        commit(second);
    }

    private void commit(CommitDelay.Caller caller) {
        delay.called(caller, now);
        assertThat(mayStart()).isTrue();
        start();
        end();
    }

    private boolean mayStart() {
        return delay.nanosLeft(now) == 0;
    }

    private void start() {
        delay.started();
    }

    private void end() {
        now += MILLI;
        delay.ended(MILLI, now);
    }
}
