package dev.detent.server.cli.engine;

import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.access.EngineStatus;
import dev.detent.wire.AdminCommand;
import jakarta.jms.JMSException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "release", description = "Let clients use an engine that is held after a restore or salvage.")
public final class ReleaseCommand implements Callable<Integer> {
    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Override
    public Integer call() throws JMSException {
        boolean wasHeld = engine.connect(AdminCommand.Verb.RESUME, admin -> {
            boolean held = "YES".equals(EngineStatus.of(admin).get("HELD"));
            if (held) { // Otherwise to resume could only undo someone's quiesce.
                admin.execute(new AdminCommand(AdminCommand.Verb.RESUME, AdminCommand.Subject.ENGINE, "", Map.of()));
            }
            return held;
        });
        Output.line(wasHeld ? "Released the engine. Clients can connect." : "The engine was not held.");
        return Exit.DONE.code;
    }
}
