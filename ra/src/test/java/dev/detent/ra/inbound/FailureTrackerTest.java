package dev.detent.ra.inbound;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FailureTrackerTest {
    private final FailureTracker tracker = new FailureTracker(3, 0);

    private boolean fail(long key) {
        return tracker.failed(tracker.begin(key), "down", true);
    }

    @Test
    void aSuccessEndsTheRun() {
        fail(1);
        fail(2);
        tracker.succeeded(tracker.begin(3));

        assertThat(fail(4)).isFalse();
        assertThat(fail(5)).isFalse();
        assertThat(fail(6)).isTrue();
    }

    @Test
    void aDeliveryThatBeganBeforeTheOutageProvesNothing() {
        FailureTracker.Attempt failing = tracker.begin(1);
        FailureTracker.Attempt early = tracker.begin(2);
        tracker.failed(failing, "down", true);
        tracker.succeeded(early);
        assertThat(tracker.begin(1).counts()).isFalse();

        tracker.succeeded(tracker.begin(3));
        assertThat(tracker.begin(1).counts()).isTrue();
    }

    @Test
    void evidenceAgainstAMessageIsGoodForOneFailure() {
        fail(1);
        tracker.succeeded(tracker.begin(2));
        assertThat(fail(1)).isFalse();

        assertThat(tracker.begin(1).counts()).isFalse();
        assertThat(List.of(fail(1), fail(1), fail(1))).containsExactly(false, false, true);
    }

    @Test
    void noMessageIsBlamedWhileAnotherIsFailing() {
        fail(1);
        tracker.succeeded(tracker.begin(2));
        fail(3);

        assertThat(tracker.begin(1).counts()).isFalse();
    }
}
