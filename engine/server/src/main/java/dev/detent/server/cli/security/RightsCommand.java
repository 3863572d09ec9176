package dev.detent.server.cli.security;

import static dev.detent.wire.AdminCommand.Subject.AUTHREC;
import static dev.detent.wire.admin.Option.AUTHADD;
import static dev.detent.wire.admin.Option.AUTHRMV;
import static dev.detent.wire.admin.Option.OBJTYPE;

import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Table;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.Entity;
import dev.detent.wire.admin.ObjectType;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rights",
        description = "Grant, revoke or list rights. A secured engine denies all that is not granted.",
        footer = {
            "%nExamples:",
            "  detent rights grant put,get --queue 'orders.**' --principal orders-app",
            "  detent rights grant monitor --engine --group monitoring"
        })
public final class RightsCommand {

    private static final List<String> COLUMNS = List.of(OBJTYPE, "PROFILE", "ENTTYPE", "ENTITY", "AUTHLIST");
    private static final String RIGHTS = "With commas between them: put, get, browse, pub, sub, alladm and others.";

    static final class Target {
        @Option(
                names = {"-q", "--queue"},
                paramLabel = "PROFILE",
                description = "These queues. ?, * and ** are wildcards.")
        private @Nullable String queue;

        @Option(
                names = {"-t", "--topic"},
                paramLabel = "PROFILE",
                description = "These topics, and all below them.")
        private @Nullable String topic;

        @Option(names = "--channel", paramLabel = "PROFILE", description = "These channels.")
        private @Nullable String channel;

        @Option(names = "--engine", description = "The engine itself.")
        private boolean engine;

        AdminCommand command(Verb verb) {
            ObjectType type = engine
                    ? ObjectType.QMGR
                    : queue != null ? ObjectType.QUEUE : topic != null ? ObjectType.TOPICSTR : ObjectType.CHANNEL;
            String profile = queue != null ? queue : topic != null ? topic : channel != null ? channel : "";
            return new AdminCommand(verb, AUTHREC, profile, Map.of(OBJTYPE, type.name()));
        }
    }

    static final class Holder {
        @Option(names = "--principal", paramLabel = "NAME", description = "This user.")
        private @Nullable String user;

        @Option(names = "--group", paramLabel = "NAME", description = "The users in this group.")
        private @Nullable String group;

        @Option(names = "--subject", paramLabel = "DN", description = "Clients whose certificate has this subject.")
        private String subject = "";

        Entity entity() {
            return user != null
                    ? new Entity(Entity.Kind.PRINCIPAL, user)
                    : group != null ? new Entity(Entity.Kind.GROUP, group) : new Entity(Entity.Kind.SUBJECT, subject);
        }
    }

    @Command(description = "Add rights to an authority record, as SET AUTHREC with AUTHADD does.")
    void grant(
            @Parameters(paramLabel = "RIGHTS", description = RIGHTS) String rights,
            @ArgGroup(multiplicity = "1") Target target,
            @ArgGroup(multiplicity = "1") Holder holder,
            @Mixin AdminOptions engine)
            throws JMSException {
        set(target.command(Verb.SET).with(AUTHADD, rights), holder.entity(), engine);
    }

    @Command(description = "Take rights out of an authority record, also from open connections.")
    void revoke(
            @Parameters(paramLabel = "RIGHTS", description = RIGHTS) String rights,
            @ArgGroup(multiplicity = "1") Target target,
            @ArgGroup(multiplicity = "1") Holder holder,
            @Mixin AdminOptions engine)
            throws JMSException {
        set(target.command(Verb.SET).with(AUTHRMV, rights), holder.entity(), engine);
    }

    @Command(description = "Show the authority records.")
    void list(@Mixin AdminOptions engine, @Mixin JsonOption json) throws JMSException {
        json.printOrTabulate(COLUMNS, engine.execute(AdminCommand.display(AUTHREC, "")));
    }

    /** It shows all of the entity's records, since another of them may still grant what was revoked. */
    private static void set(AdminCommand command, Entity entity, AdminOptions engine) throws JMSException {
        String kind = entity.kind().name();
        List<Map<String, String>> records = engine.connect(Verb.SET, admin -> {
            admin.execute(command.with(kind, entity.name()));
            return admin.execute(AdminCommand.display(AUTHREC, "").with(kind, entity.name()));
        });
        Output.line(Table.of(COLUMNS, records));
    }
}
