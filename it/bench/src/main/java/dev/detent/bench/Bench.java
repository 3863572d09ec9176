package dev.detent.bench;

import static java.util.Objects.requireNonNullElse;

import dev.detent.admin.Progress;
import dev.detent.bench.client.Scenario;
import dev.detent.bench.process.Jvm;
import dev.detent.bench.scale.Finding;
import dev.detent.bench.scale.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The benchmark's command line. */
@Command(
        name = "detent bench",
        sortOptions = false,
        description = "Measures Detent beside Artemis and ActiveMQ Classic, and alone at scale. Prints Markdown.")
public final class Bench implements Callable<Integer> {
    private static final int KILLS = 7;
    private static final int QUICK_KILLS = 2;
    private static final List<Object> ALL = Stream.<Object>concat(
                    Stream.of(Scenario.values()), Stream.of(Trial.values()))
            .toList();

    @Parameters(
            paramLabel = "NAME",
            converter = Names.class,
            completionCandidates = Names.class,
            description = "Scenarios and trials: any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Object> chosen = ALL;

    @Option(
            names = "--providers",
            split = ",",
            paramLabel = "NAME",
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all that run on this machine.")
    private @Nullable List<Provider> providers;

    @Option(
            names = "--quick",
            description = "Warm up for 5 s, measure one round of 3 s, and time two takeovers. Not for reporting.")
    private boolean quick;

    @Option(names = "--warmup", paramLabel = "SECONDS", description = "Each provider's warm-up. Default: 30.")
    private @Nullable Duration warmUp;

    @Option(names = "--seconds", paramLabel = "SECONDS", description = "The length of a round. Default: 8.")
    private @Nullable Duration roundLength;

    @Option(names = "--rounds", paramLabel = "N", description = "Rounds for each provider. Default: 3.")
    private @Nullable Integer rounds;

    @Option(names = "--messages", paramLabel = "N", description = "The depth of the backlog trial. Default: 10000000.")
    private int backlog = Trial.FULL_BACKLOG;

    @Option(
            names = "--tls",
            description = "In the scenarios, have Detent use TLS on every connection. The peers do not.")
    private boolean tls;

    @Option(
            names = "--broker-opts",
            split = " ",
            paramLabel = "FLAG",
            description = "More JVM flags for each broker, in one quoted argument.")
    private List<String> brokerFlags = new ArrayList<>();

    @Option(
            names = "--client-opts",
            split = " ",
            paramLabel = "FLAG",
            description = "The same for each client and application server.")
    private List<String> clientFlags = new ArrayList<>();

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "Where the stores' scratch folders go. Default: it/bench/target/stores.")
    private @Nullable Path stores;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .registerConverter(Provider.class, name -> named(name, Provider.values()))
                .registerConverter(Duration.class, Bench::seconds)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    boolean misuse = failure instanceof IllegalArgumentException;
                    command.getErr().println("detent bench: " + (misuse ? failure.getMessage() : failure));
                    return misuse ? ExitCode.USAGE : ExitCode.SOFTWARE;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (backlog < 1) {
            throw new IllegalArgumentException("--messages must be at least 1");
        }
        Contest contest = contest();
        runScenarios(contest, chosen(Scenario.class));
        runTrials(contest, chosen(Trial.class));
        return ExitCode.OK;
    }

    private static void runScenarios(Contest contest, List<Scenario> scenarios)
            throws IOException, InterruptedException, TimeoutException {
        List<Result> results = new ArrayList<>();
        try (Progress progress = Progress.shown()) {
            for (Scenario scenario : scenarios) {
                results.add(contest.run(scenario, place("Scenario", scenario, scenarios), progress));
            }
        } finally {
            // A late failure does not cost the scenarios that finished.
            if (!results.isEmpty()) {
                System.out.print(new Report(contest.providers(), contest.plan(), results)
                        .toMarkdown(Machine.describe(contest.stores())));
                if (contest.setup().tls()) {
                    System.out.println("\nDetent used TLS, and the peers did not.");
                }
            }
        }
    }

    private void runTrials(Contest contest, List<Trial> trials) throws Exception {
        Trial.Size size = new Trial.Size(backlog, quick ? QUICK_KILLS : KILLS);
        Map<Trial, List<Finding>> findings = new LinkedHashMap<>();
        try (Progress progress = Progress.shown()) {
            for (Trial trial : trials) {
                progress.stage(place("Trial", trial, trials));
                List<String> flags = Jvm.withHeap(trial.heap(), brokerFlags);
                findings.put(trial, Solo.run(trial, size, contest.setup().checkout(), flags, contest.stores()));
            }
        } finally {
            if (!findings.isEmpty()) {
                System.out.print("\n" + Report.toMarkdown(findings, Machine.describe(contest.stores())));
            }
        }
    }

    private static <T> String place(String kind, T one, List<T> all) {
        return kind + " " + (all.indexOf(one) + 1) + " of " + all.size() + ", " + one;
    }

    private <T> List<T> chosen(Class<T> kind) {
        return chosen.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private Contest contest() {
        Checkout checkout =
                new Checkout(Path.of(System.getProperty("detent.home", "")).toAbsolutePath());
        Plan base = quick ? Plan.QUICK : Plan.FULL;
        Plan plan = new Plan(
                requireNonNullElse(warmUp, base.warmUp()),
                requireNonNullElse(roundLength, base.roundLength()),
                requireNonNullElse(rounds, base.rounds()));
        List<Provider> rivals = providers != null
                ? providers.stream().distinct().toList()
                : Stream.of(Provider.values())
                        .filter(provider -> provider.runsHere(checkout))
                        .toList();
        return new Contest(
                rivals,
                plan,
                new Contender.Setup(checkout, brokerFlags, Jvm.withHeap("2g", clientFlags), tls),
                requireNonNullElse(stores, checkout.target().resolve("stores")));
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
