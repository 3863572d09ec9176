package dev.detent.admin.jmx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.detent.admin.ScriptedEngine;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OperationsTest {
    @Test
    void nullArgumentsCountAsEmpty() throws IOException {
        ScriptedEngine engine = new ScriptedEngine();
        Operations operations = new Operations(login -> {
            assertThat(login.user()).isEmpty();
            return engine;
        });

        operations.resume(null, "token");
        operations.reinstate(null, "token");
        operations.redrive(null, "token", "dead", null);

        assertThat(engine.changes)
                .containsExactly(
                        new AdminCommand(Verb.RESUME, Subject.ENGINE, "", Map.of()),
                        new AdminCommand(Verb.REINSTATE, Subject.ENGINE, "", Map.of()),
                        new AdminCommand(Verb.REDRIVE, Subject.QUEUE, "dead", Map.of()));
    }

    @Test
    void aMoveThatIsRefusedHalfwaySaysHowFarItGot() {
        Iterator<AdminResult> steps = List.of(
                        new AdminResult(List.of(Map.of("MOVED", "5", "SKIPPED", "0")), null, "5"),
                        new AdminResult(List.of(Map.of("MOVED", "2", "SKIPPED", "1")), null, "8"),
                        AdminResult.refused(new Refusal(Refusal.Code.LIMIT, "Full")))
                .iterator();
        Administrator engine = commands -> List.of(steps.next());

        assertThatIllegalStateException()
                .isThrownBy(() -> new Operations(login -> engine).move("", "", "a", "b", "", true))
                .withMessageContainingAll("LIMIT: Full", "MOVED=7", "SKIPPED=1");
    }
}
