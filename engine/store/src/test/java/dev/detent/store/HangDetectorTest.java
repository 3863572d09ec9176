package dev.detent.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HangDetectorTest {
    @Test
    void itIsLostAfterSixtyChecksWithoutAnAnswerAndReturnsWithOne() {
        Queue<Runnable> engine = new ArrayDeque<>();
        HangDetector detector = new HangDetector(engine::add);

        assertThat(Stream.generate(detector::isResponsive).limit(60)).containsOnly(true);
        assertThat(detector.isResponsive()).isFalse();
        assertThat(engine).hasSize(1);
        engine.remove().run();

        assertThat(detector.isResponsive()).isTrue();
    }
}
