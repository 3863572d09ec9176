package dev.detent.server.cli.monitoring;

import static dev.detent.wire.AdminCommand.display;

import dev.detent.jms.AdminClient;
import dev.detent.jms.error.NoActiveMember;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Table;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.access.EngineStatus;
import dev.detent.server.cli.access.LocalQueue;
import dev.detent.server.cli.store.Stores;
import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.JMSException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "status", description = "Show a running engine, its group, queues, subscriptions and links.")
public final class StatusCommand implements Callable<Integer> {
    public static final List<String> MEMBER_COLUMNS = List.of("MEMBER", "ADDRESS", "ROLE", "LAG", "MAXFORMAT");

    private static final List<String> COUNTERS = List.of(
            "CURDEPTH", "HELD", "IPPROCS", "ENQUEUED", "ACKNOWLEDGED", "MOVED", "EXPIRED", "DEADLETTERED", "CLEARED");

    private static final List<String> LINK_COLUMNS =
            List.of("CHANNEL", "CHLTYPE", "STATUS", "RQMNAME", "CONNAME", "XMITQ", "XQMSGSA", "INDOUBT", "MSGS");
    private static final Set<String> IN_SECONDS = Set.of("UPTIME", "DOUBTEDTIME");

    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    public Integer call() throws JMSException {
        try (AdminClient admin = engine.open()) {
            Status status = Status.of(admin);
            if (json.isWanted()) {
                json.print(status.toJson());
            } else {
                print(status);
            }
        } catch (Failure e) {
            if (e.getCause() instanceof NoActiveMember standby
                    && !standby.members().isEmpty()) {
                printStandby(standby.members());
            }
            throw e;
        }
        return Exit.DONE.code;
    }

    /** @param active the active member's URL, if a standby was asked */
    private record Status(
            String url,
            @Nullable String active,
            List<Map<String, String>> members,
            Map<String, String> engine,
            List<Map<String, String>> queues,
            List<Map<String, String>> subscriptions,
            List<Map<String, String>> links) {
        static Status of(AdminClient admin) throws JMSException {
            List<Map<String, String>> members = admin.execute(display(Subject.MEMBER, "*"));
            return new Status(
                    admin.url(),
                    admin.referredTo(),
                    members,
                    EngineStatus.of(admin),
                    admin.execute(display(Subject.QUEUE_STATUS, "*")),
                    admin.execute(display(Subject.SUBSCRIPTION_STATUS, "*")),
                    admin.execute(display(Subject.CHANNEL_STATUS, "*")));
        }

        String role() {
            return active == null ? "ACTIVE" : "STANDBY";
        }

        Object toJson() {
            Map<String, @Nullable Object> all = JsonOption.object("url", url, "role", role(), "active", active);
            all.put("engine", JsonOption.row(engine));
            all.put("members", JsonOption.rows(members));
            all.put("queues", JsonOption.rows(queues));
            all.put("subscriptions", JsonOption.rows(subscriptions));
            all.put("links", JsonOption.rows(links));
            return all;
        }
    }

    private void print(Status status) {
        List<List<String>> facts = new ArrayList<>();
        facts.add(List.of("URL", status.url));
        if (!status.members.isEmpty()) {
            facts.add(List.of("ROLE", status.role()));
        }
        if (status.active != null) {
            facts.add(List.of("ACTIVE", status.active));
        }
        status.engine.forEach(
                (name, value) -> facts.add(List.of(name, IN_SECONDS.contains(name) ? value + "s" : value)));
        Output.line(Table.of(facts));
        listMembers(status.members);
        explain(status.engine, engine.isRemote() ? "--url " + status.url : "--data " + Stores.name(engine.data()));
        list(status.queues.stream().filter(StatusCommand::isOfInterest).toList(), "QUEUE");
        list(status.subscriptions, "SUB", "CLIENTID", "TOPIC");
        listLinks(status.links);
    }

    private void printStandby(List<Map<String, String>> members) {
        if (json.isWanted()) {
            json.print(JsonOption.object("role", "STANDBY", "members", JsonOption.rows(members)));
        } else {
            Output.line(Table.of(List.of(List.of("ROLE", "STANDBY"))));
            listMembers(members);
        }
    }

    private static void listMembers(List<Map<String, String>> members) {
        if (!members.isEmpty()) {
            Output.line("\n" + Table.of(MEMBER_COLUMNS, members));
        }
    }

    private static void explain(Map<String, String> row, String engineOption) {
        if ("YES".equals(row.get("HELD"))) {
            Output.line("\nThe engine is held: " + Text.line(Stores.held(engineOption)));
        }
        if (!"0".equals(row.get("CLOCKSTEPS"))) {
            Output.line(
                    "\nThe host's clock has been stepped since the engine started, as its log shows. Nothing needs doing.");
        }
        if (!"0".equals(row.get("SETASIDE"))) {
            Output.line("\nMessages are set aside: " + row.get("SETASIDE")
                    + ". They have expired only if the engine was"
                    + " really down for " + row.get("DOUBTEDTIME")
                    + "s, as the host's clock says.\nIf the clock is wrong,"
                    + " correct it or run `detent reinstate " + Text.line(engineOption) + "`, and they come back."
                    + " Otherwise they expire a day after that downtime ended.");
        }
    }

    private static void listLinks(List<Map<String, String>> links) {
        if (!links.isEmpty()) {
            Output.line("\n" + Table.of(LINK_COLUMNS, links));
        }
        for (Map<String, String> link : links) {
            String problem = link.getOrDefault("LASTERROR", "");
            if (!problem.isEmpty()) {
                Output.line("\n" + Text.line(link.get("CHANNEL") + ": " + problem));
            }
        }
    }

    private static boolean isOfInterest(Map<String, String> queue) {
        return !LocalQueue.isBuiltIn(queue)
                || !"0".equals(queue.get("SETASIDE"))
                || COUNTERS.stream().anyMatch(key -> !"0".equals(queue.get(key)));
    }

    private static void list(List<Map<String, String>> rows, String... names) {
        if (rows.isEmpty()) {
            return;
        }
        List<String> columns = new ArrayList<>(List.of(names));
        columns.addAll(COUNTERS);
        if (rows.stream().anyMatch(row -> !"0".equals(row.get("SETASIDE")))) {
            columns.add("SETASIDE");
        }
        Output.line("\n" + Table.of(columns, rows));
    }
}
