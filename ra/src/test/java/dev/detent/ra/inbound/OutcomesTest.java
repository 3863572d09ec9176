package dev.detent.ra.inbound;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class OutcomesTest {
    private final Outcomes outcomes = new Outcomes(3, 0);

    private boolean fail(long key) {
        return outcomes.failed(outcomes.begin(key), "down", true);
    }

    @Test
    void aSuccessEndsTheRun() {
        fail(1);
        fail(2);
        outcomes.succeeded(outcomes.begin(3));

        assertThat(fail(4)).isFalse();
        assertThat(fail(5)).isFalse();
        assertThat(fail(6)).isTrue();
    }

    @Test
    void aDeliveryThatBeganBeforeTheOutageProvesNothing() {
        Outcomes.Attempt failing = outcomes.begin(1);
        Outcomes.Attempt early = outcomes.begin(2);
        outcomes.failed(failing, "down", true);
        outcomes.succeeded(early);
        assertThat(outcomes.begin(1).counts()).isFalse();

        outcomes.succeeded(outcomes.begin(3));
        assertThat(outcomes.begin(1).counts()).isTrue();
    }

    @Test
    void evidenceAgainstAMessageIsGoodForOneFailure() {
        fail(1);
        outcomes.succeeded(outcomes.begin(2));
        assertThat(fail(1)).isFalse();

        assertThat(outcomes.begin(1).counts()).isFalse();
        assertThat(List.of(fail(1), fail(1), fail(1))).containsExactly(false, false, true);
    }

    @Test
    void noMessageIsBlamedWhileAnotherIsFailing() {
        fail(1);
        outcomes.succeeded(outcomes.begin(2));
        fail(3);

        assertThat(outcomes.begin(1).counts()).isFalse();
    }
}
