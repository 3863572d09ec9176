package dev.detent.server.cli;

import dev.detent.jms.AdminClient;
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
final class StatsCommand implements Callable<Integer> {
    @Option(names = "--recent", description = "Show the last one to two minutes, not all since the last reset.")
    private boolean recent;

    @Option(names = "--reset", description = "Start all of the counts again, after showing them.")
    private boolean reset;

    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Override
    public Integer call() throws JMSException {
        try (AdminClient admin = engine.open()) {
            List<String> tables = List.of(
                    table(admin, Subject.QUEUE_STATISTICS, "QUEUE"),
                    table(admin, Subject.APPLICATION_STATISTICS, "APPLTAG"),
                    table(admin, Subject.SELECTOR_STATISTICS, "QUEUE", "APPLTAG", "SELECTOR"));
            Output.line(String.join("\n\n", tables));
        }
        return Exit.DONE.code;
    }

    /** It leaves out the rows and the figures that are all zero. */
    private String table(AdminClient admin, Subject subject, String... names) throws JMSException {
        List<Map<String, String>> rows =
                admin.execute(new AdminCommand(reset ? Verb.RESET : Verb.DISPLAY, subject, "*", Map.of()));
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
