package dev.detent.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OutputLimitTest {
    private static final AdminCommand DISPLAY = AdminCommand.display(Subject.QUEUE, "*");

    private final ScriptedEngine engine = new ScriptedEngine();
    private final OutputLimit limited = new OutputLimit(engine);

    @Test
    void displaysShareOneLimitAndChangesGoOn() throws IOException {
        engine.queues.addAll(Collections.nCopies(150_000, Map.of("QUEUE", "Q")));

        assertThat(limited.execute(DISPLAY)).hasSize(150_000);
        assertThatThrownBy(() -> limited.execute(DISPLAY)).isInstanceOf(Refusal.class);
        limited.execute(new AdminCommand(Verb.CLEAR, Subject.QUEUE, "Q", Map.of()));
        assertThat(engine.changes).hasSize(1);
    }

    @Test
    void longValuesUseItUpToo() {
        engine.queues.addAll(Collections.nCopies(10_000, Map.of("QUEUE", "Q".repeat(1000))));

        assertThatThrownBy(() -> limited.execute(DISPLAY)).hasMessageContaining("narrower name");
    }
}
