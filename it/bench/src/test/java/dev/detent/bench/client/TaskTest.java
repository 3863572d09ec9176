package dev.detent.bench.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Shape;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TaskTest {
    @Test
    void aTaskTakesOnlyItsOwnParametersAndIsNamedByThoseThatChanged() {
        Shape options =
                Shape.of(Parameter.SIZE, 64).with(Parameter.PRODUCERS, 1).with(Parameter.DEPTH, 7);

        assertThat(new Task(Scenario.DURABLE_1).overriddenBy(options)).hasToString("durable-1 size=64");
        assertThat(new Task(Scenario.DEEP_PROPERTY).overriddenBy(options)).hasToString("deep-property size=64 depth=7");
    }

    @Test
    void refusesABodyWithoutRoomForItsStamp() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Shape.of(Parameter.SIZE, 15))
                .withMessage("--size must be at least 16");
    }

    @Test
    void aFeatureIsComparedWithThePlainCaseOfTheSameShape() {
        Task large = Feature.SELECTOR.smallAndLarge().get(1);

        assertThat(Feature.SELECTOR.plain(large.shape()).orElseThrow()).hasToString("stream consumers=16");
    }

    @Test
    void noTwoRowsOfTheSurveyShareADestination() {
        assertThat(Stream.of(Feature.values()).flatMap(feature -> feature.smallAndLarge().stream()))
                .extracting(Task::destination)
                .doesNotHaveDuplicates();
    }
}
