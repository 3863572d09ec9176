package dev.detent.server.cli.security;

import static dev.detent.wire.AdminCommand.Subject.LOGIN_BLOCK;

import dev.detent.jms.AdminClient;
import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.wire.AdminCommand;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "block", description = "List or lift the blocks that failed logins have caused.")
public final class BlockCommand {
    @Command(description = "Show each blocked address and user, and the seconds that are left.")
    void list(@Mixin AdminOptions engine, @Mixin JsonOption json) throws JMSException {
        try (AdminClient admin = engine.open()) {
            json.printOrTabulate(
                    List.of("ADDRESS", "USER", "FAILURES", "SECONDS"),
                    admin.execute(AdminCommand.display(LOGIN_BLOCK, "*")));
        }
    }

    @Command(description = "Forget the failed logins from an address, or with '*' from all.")
    void lift(@Parameters(paramLabel = "ADDRESS") String address, @Mixin AdminOptions engine) throws JMSException {
        try (AdminClient admin = engine.open()) {
            admin.execute(new AdminCommand(AdminCommand.Verb.DELETE, LOGIN_BLOCK, address, Map.of()));
        }
        Output.line("Lifted the blocks of " + Text.line(address) + ".");
    }
}
