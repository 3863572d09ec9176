package dev.detent.server.cli;

import static dev.detent.wire.AdminCommand.display;

import dev.detent.jms.AdminClient;
import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.JMSException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "status", description = "Show a running engine, its queues and its subscriptions.")
final class StatusCommand implements Callable<Integer> {
    private static final List<String> COUNTERS = List.of(
            "CURDEPTH", "HELD", "IPPROCS", "ENQUEUED", "ACKNOWLEDGED", "MOVED", "EXPIRED", "DEADLETTERED", "CLEARED");

    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Override
    public Integer call() throws JMSException {
        try (AdminClient admin = engine.open()) {
            List<List<String>> facts = new ArrayList<>();
            facts.add(List.of("URL", admin.url()));
            admin.execute(display(Subject.ENGINE, ""))
                    .get(0)
                    .forEach((name, value) -> facts.add(List.of(name, name.equals("UPTIME") ? value + "s" : value)));
            Output.line(Table.of(facts));
            if (facts.contains(List.of("HELD", "YES"))) {
                String held = engine.isRemote() ? Stores.held("--url " + admin.url()) : Stores.held(engine.data());
                Output.line("\nThe engine is held: " + Text.line(held));
            }
            List<Map<String, String>> queues = admin.execute(display(Subject.QUEUE_STATUS, "*"));
            list(queues.stream().filter(StatusCommand::isOfInterest).toList(), "QUEUE");
            list(admin.execute(display(Subject.SUBSCRIPTION_STATUS, "*")), "SUB", "CLIENTID", "TOPIC");
        }
        return Exit.DONE.code;
    }

    private static boolean isOfInterest(Map<String, String> queue) {
        return !LocalQueue.isBuiltIn(queue) || COUNTERS.stream().anyMatch(key -> !"0".equals(queue.get(key)));
    }

    private static void list(List<Map<String, String>> rows, String... names) {
        if (rows.isEmpty()) {
            return;
        }
        List<String> columns =
                Stream.concat(Stream.of(names), COUNTERS.stream()).toList();
        Output.line("\n" + Table.of(columns, rows));
    }
}
