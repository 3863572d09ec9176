package dev.detent.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.detent.admin.Progress.Style;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProgressTest {
    private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
    private final PrintStream err = new PrintStream(shown, true, UTF_8);
    private long now;

    @ParameterizedTest
    @EnumSource(names = {"LIVE", "PLAIN", "OFF"})
    void aQuickJobShowsNothing(Style style) {
        try (Progress progress = start(style)) {
            progress.stage("Copying", 10, "messages");
            progress.advance(10);
            pass(Duration.ofMillis(900), progress);
        }
        assertThat(text()).isEmpty();
    }

    @Test
    void aLogGetsALineNowAndThen() {
        try (Progress progress = start(Style.PLAIN)) {
            progress.stage("Copying", 20_000, "messages");
            for (int second = 0; second < 30; second++) {
                progress.advance(1000);
                pass(Duration.ofSeconds(1), progress);
            }
        }
        assertThat(text().lines())
                .containsExactly(
                        "[0:05] Copying: 5,000 of 20,000 messages (25%)",
                        "[0:15] Copying: 15,000 of 20,000 messages (75%)", "[0:25] Copying: 25,000 messages");
    }

    @Test
    void aTerminalGetsOneLineThatMakesWayAndLeavesNoTrace() {
        Progress progress = start(Style.LIVE);
        progress.stage("Reading");
        pass(Duration.ofSeconds(61), progress);
        progress.stage("Go");
        pass(Duration.ofSeconds(1), progress);
        Progress.aside(() -> err.print("news\n"));
        pass(Duration.ofSeconds(1), progress);
        progress.close();
        pass(Duration.ofSeconds(1), progress);

        String blank = " ".repeat("[1:02] Go".length());
        assertThat(text().split("\r", -1))
                .containsExactly("[1:01] Reading", "[1:02] Go     ", blank, "news\n[1:03] Go", blank, "");
    }

    @Test
    void aLongNameDoesNotWrap() {
        try (Progress progress = start(Style.LIVE)) {
            progress.stage("q".repeat(200));
            pass(Duration.ofSeconds(1), progress);
            assertThat(text()).startsWith("[0:01] qq").hasSize(80);
        }
    }

    @Test
    void theEnvironmentChoosesTheStyle() {
        assertThat(Style.of(null, true)).isEqualTo(Style.LIVE);
        assertThat(Style.of("", false)).isEqualTo(Style.PLAIN);
        assertThat(Style.of("off", true)).isEqualTo(Style.OFF);
        assertThatIllegalArgumentException().isThrownBy(() -> Style.of("yes", true));
    }

    private Progress start(Style style) {
        return new Progress(style, err, () -> now);
    }

    private void pass(Duration time, Progress progress) {
        now += time.toNanos();
        progress.tick();
    }

    private String text() {
        return shown.toString(UTF_8);
    }
}
