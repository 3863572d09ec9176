package dev.detent.server.cli;

import static dev.detent.wire.AdminCommand.Subject.USER;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.PasswordHash;
import jakarta.jms.JMSException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "user", description = "Add, change, remove or list users. The first user secures the engine.")
final class UserCommand {
    private static final AdminCommand ALL = AdminCommand.display(USER, "*");

    @Command(description = "Add a user. After the first, clients must log in and queues must be defined.")
    void add(@Parameters(paramLabel = "NAME") String name, @Mixin AdminOptions engine, @Mixin PasswordOptions password)
            throws JMSException {
        AdminCommand define = withPassword(Verb.DEFINE, name, password);
        boolean first = engine.connect(Verb.DEFINE, admin -> {
            admin.execute(define);
            return admin.execute(ALL).size() == 1;
        });
        Output.line("Added the user " + Text.line(name) + ".");
        if (first) {
            Output.line("This first user secures the engine: new connections must log in, and queues must be defined"
                    + " with `detent queue define`, unless security.anonymous or queues.auto-create is set to true.");
        }
    }

    @Command(description = "Change a user's password. Open connections stay open.")
    void passwd(
            @Parameters(paramLabel = "NAME") String name, @Mixin AdminOptions engine, @Mixin PasswordOptions password)
            throws JMSException {
        engine.execute(withPassword(Verb.ALTER, name, password));
        Output.line("Changed the password of " + Text.line(name) + ".");
    }

    @Command(description = "Remove a user. Open connections stay open.")
    void remove(@Parameters(paramLabel = "NAME") String name, @Mixin AdminOptions engine) throws JMSException {
        engine.execute(new AdminCommand(Verb.DELETE, USER, name, Map.of()));
        Output.line("Removed the user " + Text.line(name) + ".");
    }

    @Command(description = "Print each user's name.")
    void list(@Mixin AdminOptions engine) throws JMSException {
        engine.execute(ALL).forEach(row -> Output.line(Text.line(row.getOrDefault("USER", ""))));
    }

    private static AdminCommand withPassword(Verb verb, String name, PasswordOptions password) {
        return new AdminCommand(verb, USER, name, Map.of("HASH", PasswordHash.of(password.chosen(name))));
    }
}
