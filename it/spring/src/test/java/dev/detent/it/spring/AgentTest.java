package dev.detent.it.spring;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link Traced} under OpenTelemetry's Java agent, which prints its spans and opens no connection. */
class AgentTest {
    private static final Pattern SPAN =
            Pattern.compile("'.*' : (\\p{XDigit}{32}) \\p{XDigit}{16} (\\w+) .*messaging.destination.name=(\\w+)");

    private record Span(String trace, String kind, String queue) {}

    @Test
    void eachMessageHasOneProducerAndOneConsumerSpanInOneTrace(@TempDir Path folder) throws Exception {
        String output = runTraced(folder.resolve("output"));

        Map<String, List<Span>> byQueue = SPAN.matcher(output)
                .results()
                .map(found -> new Span(found.group(1), found.group(2), found.group(3)))
                .collect(groupingBy(Span::queue));
        assertThat(byQueue).as(output).hasSize(9);
        SoftAssertions.assertSoftly(softly -> byQueue.forEach((queue, spans) -> {
            String trace = spans.get(0).trace;
            softly.assertThat(spans)
                    .containsExactly(new Span(trace, "PRODUCER", queue), new Span(trace, "CONSUMER", queue));
        }));
    }

    private static String runTraced(Path output) throws Exception {
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-javaagent:" + System.getProperty("agent.jar"),
                        "-Dotel.traces.exporter=logging",
                        "-Dotel.metrics.exporter=none",
                        "-Dotel.logs.exporter=none",
                        "-Dotel.java.enabled.resource.providers=none",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Traced.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        command.environment().keySet().removeIf(name -> name.startsWith("OTEL_"));
        Process process = command.start();
        try {
            int exit = process.waitFor();
            assertThat(exit).as(Files.readString(output)).isZero();
        } finally {
            process.destroyForcibly();
        }
        return Files.readString(output);
    }
}
