package dev.detent.server.cli;

import static dev.detent.wire.AdminCommand.display;

import dev.detent.jms.AdminClient;
import dev.detent.server.RunningEngine;
import dev.detent.wire.AdminCommand.Subject;
import jakarta.jms.JMSException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Show a running engine, its queues and its subscriptions.")
final class StatusCommand implements Callable<Integer> {
    private static final List<String> COUNTERS =
            List.of("CURDEPTH", "HELD", "IPPROCS", "ENQUEUED", "ACKNOWLEDGED", "EXPIRED", "DEADLETTERED", "CLEARED");

    @Option(names = "--data", paramLabel = "DIR", description = "The engine's data folder. Default: ./data")
    private Path data = DataFolder.DEFAULT;

    @Override
    public Integer call() throws JMSException {
        RunningEngine engine = DataFolder.engineOf(data);
        try (AdminClient admin = new AdminClient(engine.url(), engine.token())) {
            List<List<String>> facts = new ArrayList<>();
            facts.add(List.of("URL", engine.url()));
            admin.execute(display(Subject.ENGINE, ""))
                    .get(0)
                    .forEach((name, value) -> facts.add(List.of(name, name.equals("UPTIME") ? value + "s" : value)));
            Output.line(Table.of(facts));
            if (facts.contains(List.of("HELD", "YES"))) {
                Output.line("\nThe engine is held: " + Stores.held(data));
            }
            list(admin.execute(display(Subject.QUEUE_STATUS, "*")), "QUEUE");
            list(admin.execute(display(Subject.SUBSCRIPTION_STATUS, "*")), "SUB", "CLIENTID", "TOPIC");
        }
        return Exit.DONE.code;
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
