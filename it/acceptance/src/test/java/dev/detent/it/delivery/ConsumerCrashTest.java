package dev.detent.it.delivery;

import static dev.detent.it.delivery.FragileConsumer.POISON;
import static dev.detent.it.delivery.Post.DEAD_LETTERS;
import static dev.detent.it.delivery.Post.QUEUE;
import static dev.detent.it.delivery.Post.count;
import static dev.detent.it.delivery.Post.define;
import static dev.detent.it.delivery.Post.patiently;
import static dev.detent.it.delivery.Post.send;
import static dev.detent.it.delivery.Post.take;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsumerCrashTest extends ServerFixture {
    private static final int THRESHOLD = 2;

    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(ints = {Session.AUTO_ACKNOWLEDGE, Session.SESSION_TRANSACTED})
    void onlyTheMessageThatKillsItsConsumersIsDeadLettered(int mode) throws Exception {
        define(data, Map.of("BOTHRESH", String.valueOf(THRESHOLD)));
        List<String> innocent = IntStream.range(0, 99).mapToObj(String::valueOf).toList();
        List<String> all = new ArrayList<>(innocent);
        all.add(40, POISON);
        send(connection, all.toArray(String[]::new));

        List<String> seen = new ArrayList<>();
        for (int lives = 0; count(data, QUEUE, "CURDEPTH") > 0; lives++) {
            // The first death is nobody's fault yet, and the last life finishes the work.
            assertThat(lives).as("consumers that saw %s", seen).isLessThan(THRESHOLD + 2);
            try (Run consumer = new Run(consumer(mode), scratch)) {
                patiently().until(() -> !consumer.isAlive() || count(data, QUEUE, "CURDEPTH") == 0);
                seen.addAll(consumer.out().lines().toList());
            }
        }

        assertThat(seen).filteredOn(text -> !text.equals(POISON)).containsExactlyElementsOf(innocent);
        assertThat(count(data, QUEUE, "DEADLETTERED")).isOne();
        assertThat(take(transacted().createConsumer(DEAD_LETTERS), 1)).containsExactly(POISON);
    }

    private ProcessBuilder consumer(int mode) {
        return new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                FragileConsumer.class.getName(),
                server.url(),
                String.valueOf(mode));
    }
}
