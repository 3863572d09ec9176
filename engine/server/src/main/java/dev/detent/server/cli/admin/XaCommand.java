package dev.detent.server.cli.admin;

import static dev.detent.wire.AdminCommand.Subject.BRANCH;

import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Verb;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "xa", description = "List XA branches, or decide one whose transaction manager will not come back.")
public final class XaCommand {
    private static final List<String> COLUMNS = List.of("XID", "STATE", "ORIGIN", "AGE", "SENT", "RECEIVED");

    @Command(description = "Show each branch, with its age in seconds.")
    void list(@Mixin AdminOptions engine, @Mixin JsonOption json) throws JMSException {
        json.printOrTabulate(COLUMNS, engine.execute(AdminCommand.display(BRANCH, "*")));
    }

    @Command(description = "Commit a prepared branch heuristically.")
    void commit(@Parameters(paramLabel = "XID") String xid, @Mixin AdminOptions engine) throws JMSException {
        decide(engine, Verb.COMMIT, xid, "Committed");
    }

    @Command(description = "Roll back an active branch, or a prepared one heuristically.")
    void rollback(@Parameters(paramLabel = "XID") String xid, @Mixin AdminOptions engine) throws JMSException {
        decide(engine, Verb.ROLLBACK, xid, "Rolled back");
    }

    @Command(description = "Drop a branch that is over. No transaction manager will then be told how it ended.")
    void forget(@Parameters(paramLabel = "XID") String xid, @Mixin AdminOptions engine) throws JMSException {
        engine.execute(new AdminCommand(Verb.FORGET, BRANCH, xid, Map.of()));
        Output.line("Forgot the branch " + xid + ".");
    }

    private static void decide(AdminOptions engine, Verb verb, String xid, String done) throws JMSException {
        engine.execute(new AdminCommand(verb, BRANCH, xid, Map.of()));
        Output.line(done + " the branch " + xid
                + ". It stays listed until its transaction manager, or `xa forget`, forgets it.");
    }
}
