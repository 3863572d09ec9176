package dev.detent.server.cli.engine;

import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.access.EngineStatus;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.JMSException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "reinstate",
        description = "Bring back the messages that are set aside because the clock jumped ahead during a reboot.")
public final class ReinstateCommand implements Callable<Integer> {
    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Override
    public Integer call() throws JMSException {
        Map<String, String> before = engine.connect(Verb.REINSTATE, admin -> {
            Map<String, String> facts = EngineStatus.of(admin);
            admin.execute(new AdminCommand(Verb.REINSTATE, Subject.ENGINE, "", Map.of()));
            return facts;
        });
        String seconds = before.get("DOUBTEDTIME");
        String messages = before.get("SETASIDE");
        Output.line(
                "0".equals(seconds) && "0".equals(messages)
                        ? "No downtime was in doubt, and no message was set aside."
                        : "Took back " + seconds + "s of downtime. Messages reinstated: " + messages + ".");
        return Exit.DONE.code;
    }
}
