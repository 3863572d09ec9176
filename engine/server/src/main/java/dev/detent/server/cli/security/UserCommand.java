package dev.detent.server.cli.security;

import static dev.detent.wire.AdminCommand.Subject.USER;

import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.access.PasswordOptions;
import dev.detent.server.cli.access.PasswordSource;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.admin.Form;
import jakarta.jms.JMSException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "user", description = "Add, change, remove or list users. The first user secures the engine.")
public final class UserCommand {
    private static final AdminCommand ALL = AdminCommand.display(USER, "*");
    private static final String ADMIN = "ADMIN";
    private static final String GROUPS = "GROUPS";

    static final class NewPassword {
        private static final String OPTION = "--new-password-file";
        private static final String VARIABLE = "DETENT_NEW_PASSWORD";

        @Option(
                names = OPTION,
                paramLabel = "FILE",
                description = "A file that holds the user's new password. Default: the variable " + VARIABLE
                        + "; without --url and --user, what " + PasswordOptions.OPTION + " says; or else a prompt")
        private @Nullable Path file;

        /** An administrator's own password must never become another user's. */
        AdminCommand command(Verb verb, String name, AdminOptions engine) {
            PasswordSource own = new PasswordSource(OPTION, file, VARIABLE);
            PasswordOptions spare = own.isGiven() ? null : engine.sparePassword();
            String password = (spare == null ? own : spare.source()).readNew(name);
            return new AdminCommand(verb, USER, name, Map.of("HASH", PasswordHash.of(password)));
        }
    }

    @Command(description = "Add a user. After the first, clients must log in and queues must be defined.")
    void add(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--admin", description = "Make the user an administrator.") boolean administrator,
            @Option(
                            names = "--group",
                            paramLabel = "NAME",
                            split = ",",
                            description = "Put the user in this group. It can be repeated.")
                    @Nullable
                    List<String> groups,
            @Mixin AdminOptions engine,
            @Mixin NewPassword password)
            throws JMSException {
        AdminCommand define = password.command(Verb.DEFINE, name, engine)
                .with(ADMIN, administrator ? Form.YES : Form.NO)
                .with(GROUPS, listOf(groups));
        boolean first = engine.addingUser().connect(Verb.DEFINE, admin -> {
            admin.execute(define);
            return admin.execute(ALL).size() == 1;
        });
        Output.line("Added the " + (administrator ? "administrator " : "user ") + Text.line(name) + ".");
        if (first) {
            Output.line(
                    "This first user secures the engine: clients must log in, they may do only what"
                            + " `detent rights grant` allows, and queues must be defined with `detent queue define`, unless security.anonymous or queues.auto-create is set to true.");
        }
    }

    @Command(description = "Change a user's password. Open connections stay open.")
    void passwd(@Parameters(paramLabel = "NAME") String name, @Mixin AdminOptions engine, @Mixin NewPassword password)
            throws JMSException {
        engine.execute(password.command(Verb.ALTER, name, engine));
        Output.line("Changed the password of " + Text.line(name) + ".");
    }

    @Command(description = "Make a user an administrator.")
    void promote(@Parameters(paramLabel = "NAME") String name, @Mixin AdminOptions engine) throws JMSException {
        engine.execute(new AdminCommand(Verb.ALTER, USER, name, Map.of(ADMIN, Form.YES)));
        Output.line(Text.line(name) + " is an administrator.");
    }

    @Command(description = "Withdraw a user's right to administer, also on open connections.")
    void demote(@Parameters(paramLabel = "NAME") String name, @Mixin AdminOptions engine) throws JMSException {
        engine.execute(new AdminCommand(Verb.ALTER, USER, name, Map.of(ADMIN, Form.NO)));
        Output.line(Text.line(name) + " is not an administrator.");
    }

    @Command(description = "Put a user in these groups, and in no others.")
    void groups(
            @Parameters(index = "0", paramLabel = "NAME") String name,
            @Parameters(index = "1..*", paramLabel = "GROUP") @Nullable List<String> groups,
            @Mixin AdminOptions engine)
            throws JMSException {
        engine.execute(new AdminCommand(Verb.ALTER, USER, name, Map.of(GROUPS, listOf(groups))));
        Output.line(
                Text.line(name + (groups == null ? " is in no group." : " is in " + String.join(", ", groups) + ".")));
    }

    @Command(description = "Remove a user with their authority records, and close their connections.")
    void remove(@Parameters(paramLabel = "NAME") String name, @Mixin AdminOptions engine) throws JMSException {
        engine.execute(new AdminCommand(Verb.DELETE, USER, name, Map.of()));
        Output.line("Removed the user " + Text.line(name) + ".");
    }

    @Command(description = "Show each user, who is an administrator, and their groups.")
    void list(@Mixin AdminOptions engine, @Mixin JsonOption json) throws JMSException {
        json.printOrTabulate(List.of("USER", ADMIN, GROUPS), engine.execute(ALL));
    }

    private static String listOf(@Nullable List<String> groups) {
        return groups == null ? "" : String.join(",", groups);
    }
}
