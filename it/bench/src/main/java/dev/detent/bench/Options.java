package dev.detent.bench;

import static java.util.Objects.requireNonNullElse;

import dev.detent.bench.client.Job;
import dev.detent.bench.client.round.Parameter;
import dev.detent.bench.client.round.Shape;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that the scenarios and the survey share. */
final class Options {
    private final Map<Parameter, Integer> parameters = new EnumMap<>(Parameter.class);
    private final Checkout checkout =
            new Checkout(Path.of(System.getProperty("detent.home", "")).toAbsolutePath());

    @Option(
            names = "--providers",
            split = ",",
            paramLabel = "NAME",
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all that run on this machine.")
    private @Nullable List<Provider> providers;

    @Option(names = "--quick", description = "A short run, which is not for reporting.")
    boolean quick;

    @Option(
            names = "--warmup",
            paramLabel = "SECONDS",
            description = "Each provider's warm-up. Default: 30, or in the survey 15.")
    private @Nullable Duration warmUp;

    @Option(
            names = "--seconds",
            paramLabel = "SECONDS",
            description = "The length of a round. Default: 8, or in the survey 1.5.")
    private @Nullable Duration roundLength;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Rounds for each provider. Default: 3, or in the survey 1.")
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
            names = "--save",
            paramLabel = "FILE",
            description = "Where the results go, as JSON. Default: a new file in it/bench/target/results.")
    private @Nullable Path file;

    @Option(names = "--size", paramLabel = "BYTES", description = "The size of a body.")
    void size(int value) {
        parameters.put(Parameter.SIZE, value);
    }

    @Option(names = "--producers", paramLabel = "N", description = "Producers, or XA workers.")
    void producers(int value) {
        parameters.put(Parameter.PRODUCERS, value);
    }

    @Option(names = "--consumers", paramLabel = "N", description = "Consumers or subscribers.")
    void consumers(int value) {
        parameters.put(Parameter.CONSUMERS, value);
    }

    @Option(names = "--depth", paramLabel = "N", description = "Messages on the queue, or queues to administer.")
    void depth(int value) {
        parameters.put(Parameter.DEPTH, value);
    }

    @Option(names = "--fields", paramLabel = "N", description = "Properties, or entries of a map, stream or object.")
    void fields(int value) {
        parameters.put(Parameter.FIELDS, value);
    }

    @Option(names = "--batch", paramLabel = "N", description = "Messages for each commit or acknowledgement.")
    void batch(int value) {
        parameters.put(Parameter.BATCH, value);
    }

    @Option(names = "--window", paramLabel = "N", description = "How far producers may lead consumers.")
    void window(int value) {
        parameters.put(Parameter.WINDOW, value);
    }

    @Option(names = "--rate", paramLabel = "N", description = "Sends a second, where latency is measured.")
    void rate(int value) {
        parameters.put(Parameter.RATE, value);
    }

    Plan plan(Plan base) {
        return new Plan(
                requireNonNullElse(warmUp, base.warmUp()),
                requireNonNullElse(roundLength, base.roundLength()),
                requireNonNullElse(rounds, base.rounds()));
    }

    /** Refuses a parameter that none of the jobs takes. */
    Setup setup(List<? extends Job> jobs, boolean tls, Duration syncDelay) {
        for (Parameter parameter : parameters.keySet()) {
            if (jobs.stream().noneMatch(job -> job.shape().has(parameter))) {
                throw new IllegalArgumentException("nothing that was chosen takes --" + parameter);
            }
        }
        List<Provider> chosen = providers != null
                ? providers.stream().distinct().toList()
                : Stream.of(Provider.values())
                        // Its syncs are made by native code, which the agent cannot delay.
                        .filter(provider -> provider != Provider.ARTEMIS_AIO || syncDelay.isZero())
                        .filter(provider -> provider.runsHere(checkout))
                        .toList();
        return new Setup(
                checkout,
                chosen,
                new Shape(parameters),
                brokerFlags,
                clientFlags,
                tls,
                syncDelay,
                requireNonNullElse(stores, checkout.target().resolve("stores")));
    }

    Path file() {
        String now = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").format(LocalDateTime.now(ZoneId.systemDefault()));
        return requireNonNullElse(file, checkout.target().resolve("results/" + now + ".json"));
    }
}
