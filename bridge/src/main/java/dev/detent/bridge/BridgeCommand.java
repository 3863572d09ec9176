package dev.detent.bridge;

import dev.detent.bridge.config.BridgeFile;
import dev.detent.bridge.config.Side;
import dev.detent.bridge.route.RouteContext;
import dev.detent.bridge.route.RouteStatus.Phase;
import dev.detent.bridge.state.Ledger;
import dev.detent.bridge.state.Requests;
import dev.detent.bridge.state.StateFile;
import dev.detent.bridge.state.Subscriptions;
import dev.detent.bridge.xa.Coordinator;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Main;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Table;
import dev.detent.server.cli.Termination;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
        name = "detent bridge",
        description = "Move messages between Detent and another JMS provider, once each and in order.",
        synopsisSubcommandLabel = "COMMAND",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Done.",
            "1:A route halted, a check was refused, or the state file failed.",
            "2:A bad option, or a mistake in the file.",
            "3:A broker cannot be reached.",
            "4:Another bridge or program has the state folder.",
            "5:A drain left messages behind, or set some aside."
        })
public final class BridgeCommand {
    private static final String FILE = "The file of routes.";
    private static final String REPORTED_REFUSALS = "reported refusals";

    /** How often an idle route renews its branch, and so the most that may be asked for. */
    private static final Duration MAX_IDLE = Duration.ofMinutes(1);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private BridgeCommand() {}

    public static void main(String[] args) {
        Main.run(() -> new CommandLine(new BridgeCommand()), args);
    }

    @Command(description = "Run the routes until SIGTERM or Ctrl-C.")
    void run(@Parameters(paramLabel = "FILE", description = FILE) Path path) throws Exception {
        operate(new BridgeFile(path), MAX_IDLE, false, Termination.signalled());
    }

    @Command(description = "Run the routes until their sources are empty.")
    void drain(
            @Parameters(paramLabel = "FILE", description = FILE) Path path,
            @Option(
                            names = "--idle",
                            paramLabel = "TIME",
                            defaultValue = "5s",
                            description = "How long a source must give nothing to count as empty. The default is 5s.")
                    Duration idle,
            @Option(
                            names = "--timeout",
                            paramLabel = "TIME",
                            description = "Give up after this long. The default is never.")
                    @Nullable
                    Duration timeout)
            throws Exception {
        if (idle.isZero() || idle.compareTo(MAX_IDLE) > 0) {
            throw new Failure(Exit.USAGE, "--idle must be above 0, and at most 1m.");
        }
        CompletableFuture<?> end = Termination.signalled();
        if (timeout != null) {
            end = end.completeOnTimeout(null, timeout.toMillis(), TimeUnit.MILLISECONDS);
        }
        operate(new BridgeFile(path), idle, true, end);
    }

    @Command(description = "Check the file, and connect to both brokers without moving anything.")
    void check(@Parameters(paramLabel = "FILE", description = FILE) Path path) {
        BridgeFile file = new BridgeFile(path);
        Brokers brokers = new Brokers(file);
        Output.line(Table.of(file.routes().stream()
                .map(route -> List.of(route.name(), "from " + route.from(), "to " + route.to()))
                .toList()));
        for (Side side : Side.values()) {
            brokers.check(side, file.routes());
        }
        Output.line("Both brokers answer, and offer XA.");
    }

    @Command(description = "Show the counts of a running or stopped bridge.")
    void status(@Parameters(paramLabel = "FILE", description = FILE) Path path) throws IOException {
        BridgeFile file = new BridgeFile(path);
        Path folder = file.stateFolder();
        if (!StateFile.existsIn(folder)) {
            throw new Failure(Exit.FAILED, "No bridge has run on " + folder + ".");
        }
        String report;
        try (StateFile state = StateFile.tryOpen(folder)) {
            report = state == null ? new StatusFile(folder).read() : reportAtRest(file, new Ledger(state));
        }
        Output.line(report);
    }

    private static String reportAtRest(BridgeFile file, Ledger ledger) {
        return Report.of(file.routes(), ledger.totals(), route -> ledger.isInDoubt(route) ? "in-doubt" : "stopped");
    }

    private static void operate(BridgeFile file, Duration idle, boolean drains, CompletableFuture<?> end)
            throws Exception {
        StateFile state = StateFile.own(file.stateFolder());
        Ledger ledger = new Ledger(state);
        StatusFile status = new StatusFile(file.stateFolder());
        // At once, or what a killed bridge last said would pass for this one's state.
        status.publish(Report.of(file.routes(), ledger.totals(), route -> Phase.CONNECTING.toString()));
        Coordinator coordinator = new Coordinator(state);
        Brokers brokers = new Brokers(file);
        Subscriptions subscriptions = new Subscriptions(state);
        subscriptions.declare(file.routes());
        Bridge bridge = new Bridge(new RouteContext(
                file,
                state.node(),
                brokers::on,
                brokers.objects,
                coordinator,
                ledger,
                new Requests(state, file.mappings()),
                subscriptions,
                idle,
                drains));
        Output.line("Bridge " + state.node() + " is running");

        bridge.runUntil(() -> end.isDone() || (drains && bridge.isDone()), brokers.provider.loader(), status);
        boolean hasStopped = bridge.stop();
        Output.line(bridge.report());
        status.publish(reportAtRest(file, ledger));
        Optional<Failure> failure = bridge.halt();
        if (drains) {
            failure = failure.or(bridge::unfinished).or(() -> newRefusals(bridge.refused(), state));
        }
        if (hasStopped) {
            state.close();
        } else {
            state.sync();
        }
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    /** Counts from the last finished drain, so that those of a killed run are not overlooked. */
    private static Optional<Failure> newRefusals(long refused, StateFile state) {
        long fresh = refused - Long.parseLong(Objects.requireNonNullElse(state.note(REPORTED_REFUSALS), "0"));
        state.setNote(REPORTED_REFUSALS, Long.toString(refused));
        return fresh == 0
                ? Optional.empty()
                : Optional.of(new Failure(
                        Exit.INCOMPLETE, "Of the messages taken, " + fresh + " could not cross and were set aside."));
    }
}
