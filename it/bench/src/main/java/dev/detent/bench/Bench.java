package dev.detent.bench;

import dev.detent.admin.Progress;
import dev.detent.bench.client.Feature;
import dev.detent.bench.client.Layout;
import dev.detent.bench.client.Scenario;
import dev.detent.bench.report.Result;
import dev.detent.bench.scale.Finding;
import dev.detent.bench.scale.Trial;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The benchmark's command line. */
@Command(
        name = "detent bench",
        sortOptions = false,
        subcommands = {SurveyCommand.class, ReportCommand.class},
        description = "Measures Detent beside Artemis and ActiveMQ Classic, and alone at scale. Prints Markdown.")
public final class Bench implements Callable<Integer> {
    private static final int KILLS = 7;
    private static final int QUICK_KILLS = 2;
    private static final List<Object> ALL = Stream.of(
                    List.of(Scenario.values()), List.of(Footprint.NAME), List.of(Trial.values()))
            .<Object>flatMap(List::stream)
            .toList();
    private static final List<Object> ON_A_SLOW_DISK =
            List.of(Scenario.DURABLE_1, Scenario.DURABLE_16, Scenario.TRANSACTED, Scenario.XA);

    @Parameters(
            paramLabel = "NAME",
            converter = Names.class,
            completionCandidates = Names.class,
            description = "Scenarios and trials: any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Object> chosen = List.of();

    @Mixin
    private Options options = new Options();

    @Option(names = "--messages", paramLabel = "N", description = "The depth of the backlog trial. Default: 10000000.")
    private int backlog = Trial.FULL_BACKLOG;

    @Option(
            names = "--tls",
            description = "In the scenarios, have Detent use TLS on every connection. The peers do not.")
    private boolean tls;

    @Option(
            names = "--sync-delay",
            paramLabel = "MILLISECONDS",
            description = "Make each broker's syncs take this much longer. "
                    + "The default scenarios are then durable-1, durable-16, transacted and xa.")
    private double syncDelay;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .registerConverter(Provider.class, name -> named(name, Provider.values()))
                .registerConverter(Feature.class, name -> named(name, Feature.values()))
                .registerConverter(Duration.class, Bench::seconds)
                .setExecutionStrategy(Bench::execute)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    boolean misuse = failure instanceof IllegalArgumentException;
                    command.getErr().println("detent bench: " + (misuse ? failure.getMessage() : failure));
                    return misuse ? ExitCode.USAGE : ExitCode.SOFTWARE;
                })
                .execute(arguments));
    }

    /** Whatever stood before a subcommand would be ignored. */
    private static int execute(ParseResult parsed) {
        if (parsed.hasSubcommand() && !parsed.matchedArgs().isEmpty()) {
            throw new ParameterException(
                    parsed.commandSpec().commandLine(),
                    parsed.subcommand().commandSpec().name() + " must come first");
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    @Override
    public Integer call() throws Exception {
        if (chosen.isEmpty()) {
            chosen = syncDelay == 0 ? ALL : ON_A_SLOW_DISK;
        }
        check();
        Setup setup = options.setup(
                chosen.stream()
                        .filter(Scenario.class::isInstance)
                        .map(Scenario.class::cast)
                        .toList(),
                tls,
                Duration.ofNanos(Math.round(syncDelay * 1e6)));
        Plan plan = options.plan(options.quick ? Plan.QUICK : Plan.FULL);
        try (ResultFile resultFile = new ResultFile(options.file(), setup.stores());
                Progress progress = Progress.shown()) {
            for (Object choice : chosen) {
                String place = (chosen.indexOf(choice) + 1) + " of " + chosen.size() + ", " + choice;
                if (choice instanceof Trial trial) {
                    progress.stage(place);
                    List<Finding> findings = TrialEngines.run(
                            trial, new Trial.Size(backlog, options.quick ? QUICK_KILLS : KILLS), setup);
                    resultFile.save(all -> all.trials().put(trial.toString(), findings));
                } else {
                    List<Result> rows = choice instanceof Scenario scenario
                            ? new ScenarioRun(setup, plan).run(scenario, place, progress)
                            : new Footprint(setup, plan.rounds()).run(place, progress);
                    resultFile.save(all -> rows.forEach(row -> all.scenarios().put(row.name(), row)));
                }
            }
        }
        return ExitCode.OK;
    }

    private void check() {
        if (backlog < 1) {
            throw new IllegalArgumentException("--messages must be at least 1");
        }
        if (syncDelay < 0) {
            throw new IllegalArgumentException("--sync-delay must not be negative");
        }
        for (Object choice : chosen) {
            boolean syncsInJava = choice instanceof Scenario scenario && scenario.layout() != Layout.DATABASE;
            if (syncDelay > 0 && !syncsInJava) {
                throw new IllegalArgumentException("--sync-delay does not apply to " + choice);
            }
        }
    }

    private static Duration seconds(String text) {
        try {
            return Duration.ofMillis(Math.round(Double.parseDouble(text) * 1000));
        } catch (NumberFormatException e) {
            throw new TypeConversionException("'" + text + "' is not a number of seconds");
        }
    }

    static final class Names implements Iterable<String>, CommandLine.ITypeConverter<Object> {
        @Override
        public Iterator<String> iterator() {
            return ALL.stream().map(Object::toString).iterator();
        }

        @Override
        public Object convert(String name) {
            return named(name, ALL.toArray());
        }
    }

    private static <T> T named(String name, T[] choices) {
        return Stream.of(choices)
                .filter(choice -> name.equals(String.valueOf(choice)))
                .findFirst()
                .orElseThrow(
                        () -> new TypeConversionException("'" + name + "' is not one of " + Arrays.toString(choices)));
    }
}
