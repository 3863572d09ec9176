package dev.detent.bench;

import static java.util.Objects.requireNonNullElse;

import dev.detent.bench.client.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
        description = "Measures Detent beside Artemis and ActiveMQ Classic, and prints a Markdown table.")
public final class Bench implements Callable<Integer> {
    @Parameters(paramLabel = "SCENARIO", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Scenario> scenarios = List.of(Scenario.values());

    @Option(
            names = "--providers",
            split = ",",
            paramLabel = "NAME",
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all that run on this machine.")
    private @Nullable List<Provider> providers;

    @Option(names = "--quick", description = "Warm up for 5 s and measure one round of 3 s. Not for reporting.")
    private boolean quick;

    @Option(names = "--warmup", paramLabel = "SECONDS", description = "Each provider's warm-up. Default: 30.")
    private @Nullable Duration warmUp;

    @Option(names = "--seconds", paramLabel = "SECONDS", description = "The length of a round. Default: 8.")
    private @Nullable Duration roundLength;

    @Option(names = "--rounds", paramLabel = "N", description = "Rounds for each provider. Default: 3.")
    private @Nullable Integer rounds;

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
                .registerConverter(Scenario.class, name -> named(name, Scenario.values()))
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
    public Integer call() throws IOException, InterruptedException, TimeoutException {
        Contest contest = contest();
        List<Result> results = new ArrayList<>();
        try {
            for (Scenario scenario : scenarios) {
                results.add(contest.run(scenario));
            }
        } finally {
            // A late failure does not cost the scenarios that finished.
            if (!results.isEmpty()) {
                System.out.print(new Report(contest.providers(), contest.plan(), results)
                        .toMarkdown(Machine.describe(contest.stores())));
            }
        }
        return ExitCode.OK;
    }

    private Contest contest() {
        Checkout checkout =
                new Checkout(Path.of(System.getProperty("detent.home", "")).toAbsolutePath());
        Plan base = quick ? Plan.QUICK : Plan.FULL;
        Plan plan = new Plan(
                requireNonNullElse(warmUp, base.warmUp()),
                requireNonNullElse(roundLength, base.roundLength()),
                requireNonNullElse(rounds, base.rounds()));
        List<Provider> chosen = providers != null
                ? providers.stream().distinct().toList()
                : Stream.of(Provider.values())
                        .filter(provider -> provider.runsHere(checkout))
                        .toList();
        return new Contest(
                chosen,
                plan,
                new Contender.Setup(checkout, withHeap("4g", brokerFlags), withHeap("2g", clientFlags)),
                requireNonNullElse(stores, checkout.target().resolve("stores")));
    }

    private static List<String> withHeap(String size, List<String> flags) {
        return Stream.concat(Stream.of("-Xms" + size, "-Xmx" + size), flags.stream())
                .filter(flag -> !flag.isEmpty())
                .toList();
    }

    private static Duration seconds(String text) {
        try {
            return Duration.ofMillis(Math.round(Double.parseDouble(text) * 1000));
        } catch (NumberFormatException e) {
            throw new TypeConversionException("'" + text + "' is not a number of seconds");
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
