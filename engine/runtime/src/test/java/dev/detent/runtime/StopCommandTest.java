package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.runtime.admin.ProcessCommands;
import dev.detent.runtime.audit.AuditFiles;
import dev.detent.runtime.audit.AuditLog;
import dev.detent.runtime.audit.Auditor;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StopCommandTest extends MachineFixture {
    @Test
    void theEngineAnswersBeforeItStopsAlsoIfTheAuditLogHangs(@TempDir Path data) throws IOException {
        CompletableFuture<Void> auditDisk = new CompletableFuture<>();
        ScheduledExecutorService writer = Threads.newLoop();
        writer.execute(auditDisk::join);
        machine = new Machine(1, SEGMENT_BYTES, HEAP_BYTES, Map.of());
        machine.audit = new AuditLog(AuditFiles.of(data, Settings.DEFAULTS).orElseThrow(), Clock.systemUTC(), writer);
        try (ProcessCommands commands = new ProcessCommands(null)) {
            startAgain();
            commands.offerTo(machine.owner());
            commands.onStopCommand(machine.owner()::stop);

            caller.tell(new Request.Admin(
                    Caller.CALL,
                    machine.adminToken(),
                    List.of(command(Verb.SUSPEND, Subject.ENGINE, ""), command(Verb.STOP, Subject.ENGINE, ""))));
            machine.pass(Auditor.PATIENCE_MILLIS - 1);
            assertThat(caller.take(Response.Results.class)).isEmpty();
            assertThat(machine.owner().stopped()).isNotDone();

            machine.pass(1000);
            assertThat(caller.one(Response.Results.class).results())
                    .hasSize(2)
                    .allMatch(result -> result.refusal() == null);
            assertThat(machine.owner().stopped()).isCompleted();
        } finally {
            auditDisk.complete(null);
            machine.audit.close();
        }
    }
}
