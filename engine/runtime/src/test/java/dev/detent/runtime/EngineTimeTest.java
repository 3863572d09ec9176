package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EngineTimeTest extends MachineFixture {
    private static final long MINUTE = 60_000;
    private static final long YEAR = 365 * 24 * 60 * MINUTE;

    @BeforeEach
    void sendOneThatLivesForAnHour() throws IOException {
        start();
        caller.succeeds(new Request.Send(Caller.CALL, true, Caller.PLAIN, letter(QUEUE, 60 * MINUTE, 1)));
    }

    @ParameterizedTest
    @ValueSource(longs = {YEAR, -YEAR})
    void aMessageExpiresOnTimeWhateverTheWallClockDoes(long step) {
        machine.wallOffset += step;
        machine.pass(60 * MINUTE - 1);
        assertThat(queueRow()).containsEntry("CURDEPTH", "1");
        machine.pass(1);
        assertThat(queueRow()).containsEntry("CURDEPTH", "0").containsEntry("EXPIRED", "1");
    }

    @ParameterizedTest
    @ValueSource(longs = {YEAR, -YEAR})
    void downtimeCountsWithinOneBoot(long step) throws IOException {
        machine.pass(10 * MINUTE + 1);
        machine.kill();
        machine.wallOffset += step;
        machine.pass(20 * MINUTE);
        startAgain();
        assertThat(lifetimeLeft()).isEqualTo(30 * MINUTE - 1);
    }

    @Test
    void aRebootWithTheClockBehindMakesAMessageYoungerByAMinuteAtMost() throws IOException {
        machine.pass(10 * MINUTE + 30_000);
        machine.wallOffset -= YEAR;
        cutPowerAndStartAgain();

        assertThat(lifetimeLeft()).isBetween(49 * MINUTE + 30_000, 50 * MINUTE + 30_000);
    }

    @Test
    void aCleanStopRecordsTheTimeExactly() throws IOException {
        machine.pass(30_000);
        machine.stop();
        cutPowerAndStartAgain();
        assertThat(lifetimeLeft()).isEqualTo(60 * MINUTE - 30_000);
    }

    private long lifetimeLeft() {
        caller.consume(QUEUE);
        return caller.one(Response.Deliver.class).lifetime();
    }
}
