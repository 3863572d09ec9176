package dev.detent.server.cli.monitoring;

import dev.detent.jms.AdminClient;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.JsonOption;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Table;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.Figure;
import jakarta.jms.JMSException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "stats", description = "Show what gets have asked for and cost, by queue, application and selector.")
public final class StatsCommand implements Callable<Integer> {
    @Option(names = "--recent", description = "Show the last one to two minutes, not all since the last reset.")
    private boolean recent;

    @Option(names = "--reset", description = "Start all of the counts again, after showing them.")
    private boolean reset;

    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    public Integer call() throws JMSException {
        try (AdminClient admin = engine.open()) {
            List<Map<String, String>> queues = rows(admin, Subject.QUEUE_STATISTICS);
            List<Map<String, String>> applications = rows(admin, Subject.APPLICATION_STATISTICS);
            List<Map<String, String>> selectors = rows(admin, Subject.SELECTOR_STATISTICS);
            if (json.isWanted()) {
                json.print(JsonOption.object(
                        "queues",
                        JsonOption.rows(queues),
                        "applications",
                        JsonOption.rows(applications),
                        "selectors",
                        JsonOption.rows(selectors)));
            } else {
                Output.line(String.join(
                        "\n\n",
                        table(queues, "QUEUE"),
                        table(applications, "APPLTAG"),
                        table(selectors, "QUEUE", "APPLTAG", "SELECTOR")));
            }
        }
        return Exit.DONE.code;
    }

    private List<Map<String, String>> rows(AdminClient admin, Subject subject) throws JMSException {
        return admin.execute(new AdminCommand(reset ? Verb.RESET : Verb.DISPLAY, subject, "*", Map.of()));
    }

    /** It leaves out the rows and the figures that are all zero. */
    private String table(List<Map<String, String>> rows, String... names) {
        List<Figure> figures = Stream.of(Figure.values())
                .filter(figure -> rows.stream().anyMatch(row -> isCounted(figure, row)))
                .toList();
        List<List<String>> lines = new ArrayList<>();
        lines.add(Stream.concat(Stream.of(names), figures.stream().map(Figure::name))
                .toList());
        for (Map<String, String> row : rows) {
            if (figures.stream().anyMatch(figure -> isCounted(figure, row))) {
                lines.add(Stream.concat(Stream.of(names), figures.stream().map(this::keyOf))
                        .map(key -> row.getOrDefault(key, ""))
                        .toList());
            }
        }
        return Table.of(lines);
    }

    private boolean isCounted(Figure figure, Map<String, String> row) {
        return !"0".equals(row.get(keyOf(figure)));
    }

    private String keyOf(Figure figure) {
        return recent ? figure.recent() : figure.name();
    }
}
