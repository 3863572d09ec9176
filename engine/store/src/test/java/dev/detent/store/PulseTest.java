package dev.detent.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PulseTest {
    @Test
    void itIsLostAfterSixtyChecksWithoutAnAnswerAndReturnsWithOne() {
        Queue<Runnable> engine = new ArrayDeque<>();
        Pulse pulse = new Pulse(engine::add);

        assertThat(Stream.generate(pulse::isFelt).limit(60)).containsOnly(true);
        assertThat(pulse.isFelt()).isFalse();
        assertThat(engine).hasSize(1);
        engine.remove().run();

        assertThat(pulse.isFelt()).isTrue();
    }
}
