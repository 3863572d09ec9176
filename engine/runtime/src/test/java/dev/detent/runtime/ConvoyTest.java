package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ConvoyTest {
    private static final long MILLI = 1_000_000;

    private Convoy convoy = new Convoy(true);
    private final Convoy.Caller first = new Convoy.Caller();
    private final Convoy.Caller second = new Convoy.Caller();
    private long now = 1000;
    private long position;

    @Test
    void oneCommitIsUnderWayAtATime() {
        assertThat(mayStart()).isTrue();
        start();
        now += 60_000 * MILLI;
        convoy.watch(position - 1, now);
        assertThat(mayStart()).isFalse();
        end();
        assertThat(mayStart()).isTrue();
    }

    @Test
    void callersThatTookTurnsEndUpInOneCommit() {
        convoy.called(first, now);
        int turns = 0;
        for (; mayStart() && turns < 100; turns++) {
            start();
            convoy.called(turns % 2 == 0 ? second : first, now);
            end();
        }
        assertThat(turns).isEqualTo(2 * Convoy.HABIT + 1);

        convoy.called(first, now);
        assertThat(mayStart()).isTrue();
        start();
        end();
        convoy.called(first, now);
        assertThat(mayStart()).isFalse();
        convoy.called(second, now);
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
        for (int call = 0; call <= Convoy.HABIT; call++) {
            commit(first);
        }
        convoy.called(second, now);
        assertThat(convoy.patienceLeft(now)).isEqualTo(3 * MILLI);
        now += 3 * MILLI;
        commit(second);
        commit(second);
    }

    @Test
    void aFileStoreWaitsNoLongerThanItsLastSyncTook() {
        convoy = new Convoy(false);
        for (int call = 0; call <= Convoy.HABIT; call++) {
            commit(first);
        }
        convoy.called(second, now);
        assertThat(convoy.patienceLeft(now)).isEqualTo(MILLI);
    }

    @Test
    void aFileStoreDoesNotWaitForACallerThatTakesLongerThanASync() {
        convoy = new Convoy(false);
        for (int call = 0; call < 100; call++) {
            now += MILLI;
            commit(first);
        }
        commit(second);
    }

    @Test
    void aCallerThatHasLeftIsNotWaitedFor() {
        for (int call = 0; call <= Convoy.HABIT; call++) {
            commit(first);
        }
        convoy.forget(first);
        commit(second);
    }

    private void commit(Convoy.Caller caller) {
        convoy.called(caller, now);
        assertThat(mayStart()).isTrue();
        start();
        end();
    }

    private boolean mayStart() {
        return !convoy.isUnderWay() && convoy.patienceLeft(now) == 0;
    }

    private void start() {
        convoy.started(++position, now);
    }

    private void end() {
        now += MILLI;
        convoy.watch(position, now);
    }
}
