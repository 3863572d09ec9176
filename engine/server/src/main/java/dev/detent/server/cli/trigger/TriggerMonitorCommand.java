package dev.detent.server.cli.trigger;

import dev.detent.jms.error.Failures;
import dev.detent.server.cli.Converters;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Termination;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.LocalQueue;
import dev.detent.server.cli.access.MessagingOptions;
import dev.detent.server.cli.access.PasswordOptions;
import dev.detent.server.json.BadFileException;
import dev.detent.wire.Address;
import dev.detent.wire.Logbook;
import dev.detent.wire.admin.SystemObject;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "trigger-monitor",
        description = {
            "Start a program for each trigger message on an initiation queue, until interrupted.",
            "Only programs on the allow-list are started, with its arguments and without a shell."
        },
        footer = {
            "%nAn allow-list maps each APPLICID to a command:",
            "  {\"billing\": [\"/opt/billing/run\", \"--once\"]}"
        })
public final class TriggerMonitorCommand implements Callable<Integer> {
    private static final Logbook LOG = Logbook.of(TriggerMonitorCommand.class);
    private static final long RETRY_SECONDS = 1;

    @Option(names = "--allow-list", paramLabel = "FILE", required = true, description = "The programs, in JSON.")
    private Path allowList = Path.of("");

    @Option(names = "--check", description = "Only check the allow-list, and print it.")
    private boolean checkOnly;

    @Option(
            names = {"-q", "--queue"},
            paramLabel = "NAME",
            description = "The initiation queue. Default: ${DEFAULT-VALUE}")
    private String queue = SystemObject.INITIATION_QUEUE.objectName();

    @Option(
            names = "--dead-letter-queue",
            paramLabel = "NAME",
            description = "Where a message goes that starts nothing. Default: ${DEFAULT-VALUE}")
    private String deadLetterQueue = SystemObject.DEAD_LETTER_QUEUE.objectName();

    @Option(
            names = "--max-running",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The most programs at a time. Further triggers wait. Default: 16")
    private long maxRunning = 16;

    @Option(names = "--pass-env", paramLabel = "NAME", description = "Pass this variable on to programs. Repeatable.")
    private List<String> passed = new ArrayList<>();

    @Option(
            names = "--stop-timeout",
            paramLabel = "TIME",
            description = "How long a stop waits for programs before it ends them. Default: 30s")
    private Duration stopTimeout = Duration.ofSeconds(30);

    @Mixin
    private MessagingOptions engine = new MessagingOptions();

    private boolean hasBeenOpen;
    private String lastProblem = "";

    @Override
    public Integer call() throws JMSException, IOException, InterruptedException {
        AllowList allowed = readAllowList();
        if (checkOnly) {
            allowed.commands().forEach(TriggerMonitorCommand::print);
            return Exit.DONE.code;
        }
        Address initiation = LocalQueue.addressOf(queue);
        Address deadLetters = LocalQueue.addressOf(deadLetterQueue);
        if (initiation.equals(deadLetters)) {
            throw new Failure(Exit.USAGE, "The initiation queue cannot be the dead-letter queue too.");
        }
        if (passed.contains(PasswordOptions.VARIABLE)) {
            throw new Failure(Exit.USAGE, PasswordOptions.VARIABLE + " is the monitor's own, and is not passed on.");
        }
        Programs programs = new Programs(allowed, passed, maxRunning);
        try {
            run(new TriggerMonitor(initiation, deadLetters, programs), initiation);
        } finally {
            programs.stop(stopTimeout);
        }
        LOG.write("DET5211I", "The trigger monitor has stopped");
        return Exit.DONE.code;
    }

    private AllowList readAllowList() throws IOException {
        try {
            return AllowList.read(allowList);
        } catch (BadFileException e) {
            throw new Failure(Exit.USAGE, Failure.clause(e) + ".");
        }
    }

    private static void print(String name, List<String> command) {
        Output.line(Text.escaped(
                name + ": " + command.stream().map(word -> "[" + word + "]").collect(Collectors.joining(" "))));
    }

    /** Connects anew each time, since an engine that is found by its folder has a new token after each start. */
    private void run(TriggerMonitor monitor, Address initiation)
            throws JMSException, IOException, InterruptedException {
        CountDownLatch stopped = new CountDownLatch(1);
        var unused = Termination.signalled().thenRun(() -> {
            stopped.countDown();
            monitor.stop();
        });
        do {
            try {
                engine.connectKeepingLog(connection -> monitor.serve(connection, () -> opened(initiation)));
            } catch (JMSException | Failure e) {
                if (!hasBeenOpen || isFinal(e)) {
                    throw e;
                }
                noteOutage(Failure.clause(e));
            }
        } while (!stopped.await(RETRY_SECONDS, TimeUnit.SECONDS));
    }

    /** A refused login, or an administrator's stopping of the connection. */
    private static boolean isFinal(Exception e) {
        return e instanceof Failure failure ? failure.exit != Exit.UNREACHABLE : Failures.isFinal(e);
    }

    private void opened(Address initiation) {
        if (hasBeenOpen) {
            LOG.write("DET5207I", "Monitoring the " + initiation + " again");
        } else {
            Output.line(Text.line("Monitoring the " + initiation));
        }
        hasBeenOpen = true;
        lastProblem = "";
    }

    private void noteOutage(String problem) {
        if (!problem.equals(lastProblem)) {
            LOG.write("DET5206W", problem + ". Trying again every second");
        }
        lastProblem = problem;
    }
}
