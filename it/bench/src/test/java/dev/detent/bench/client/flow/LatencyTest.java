package dev.detent.bench.client.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.bench.client.message.Bodies;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Shape;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class LatencyTest {
    @Test
    void aStallSkipsNoSendAndCountsAgainstEachThatItHeldUp() {
        Latency.Timetable timetable = new Latency.Timetable(Shape.of(Parameter.RATE, 1000), Duration.ofMillis(100));
        Bodies bodies = new Bodies(16);
        int sent = 0;
        while (timetable.awaitTurn(0, sent)) {
            sent++;
        }

        // Nothing arrives until the last is due, so the median message has waited for half of the round.
        for (int sequence = 0; sequence < sent; sequence++) {
            timetable.arrived(bodies.stamped(0, sequence));
        }

        assertThat(sent).isEqualTo(100);
        assertThat(timetable.percentiles().get(0).value()).isGreaterThanOrEqualTo(49_000);
        assertThat(timetable.percentiles().get(2).value()).isGreaterThanOrEqualTo(99_000);
    }
}
