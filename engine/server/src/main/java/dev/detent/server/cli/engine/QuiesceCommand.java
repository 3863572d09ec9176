package dev.detent.server.cli.engine;

import static dev.detent.wire.AdminCommand.Subject.ENGINE;
import static dev.detent.wire.AdminCommand.Subject.MEMBER;
import static dev.detent.wire.AdminCommand.Subject.PENDING_WORK;
import static dev.detent.wire.AdminCommand.display;

import dev.detent.jms.AdminClient;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Table;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.access.EngineStatus;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.Form;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "quiesce",
        description = {
            "Stop new work on a running engine, and wait for what is in flight.",
            "The engine stays so until --undo, a restart or a takeover, also if this command is interrupted."
        })
public final class QuiesceCommand implements Callable<Integer> {
    private static final long POLL_MILLIS = 100;
    private static final Duration REMINDER = Duration.ofSeconds(5);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(60);
    private static final int MOST_SHOWN = 20;

    @Option(names = "--drain", description = "Also wait until consumers have emptied their queues.")
    private boolean drain;

    @Option(names = "--timeout", paramLabel = "TIME", description = "How long to wait. Default: 60s")
    private Duration timeout = Duration.ofSeconds(60);

    @Option(names = "--stop", description = "Then stop the engine. In a group, a standby takes over.")
    private boolean stop;

    @Option(names = "--handover", description = "Then hand over to a standby of its Raft group, and stay as one.")
    private boolean handover;

    @Option(names = "--force", description = "Stop or hand over also when the time is up. Open work rolls back.")
    private boolean force;

    @Option(names = "--undo", description = "Take new work again.")
    private boolean undo;

    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Override
    public Integer call() throws JMSException, InterruptedException {
        checkOptions();
        boolean quiet;
        try (AdminClient admin = engine.open()) {
            if (undo) {
                undo(admin);
                return Exit.DONE.code;
            }
            checkSuccessor(admin);
            admin.execute(command(Verb.SUSPEND).with(dev.detent.wire.admin.Option.DRAIN, drain ? Form.YES : Form.NO));
            quiet = awaitQuiet(admin);
            if (!quiet && !force) {
                throw new Failure(
                        Exit.UNFINISHED,
                        "The time is up, and the engine is still quiescing. Run this again to wait longer, or with"
                                + " --undo to take new work.");
            }
            Output.line(
                    quiet ? "The engine is quiesced." : "The time is up. What is listed rolls back or stays queued.");
            if (stop) {
                stop(admin);
            }
        }
        if (handover) {
            new RaftCommand().handover("", engine);
        }
        return quiet ? Exit.DONE.code : Exit.UNFINISHED.code;
    }

    private void checkOptions() {
        if (undo && (drain || stop || handover || force)) {
            throw new Failure(Exit.USAGE, "--undo goes with none of --drain, --stop, --handover and --force.");
        }
        if (stop && handover) {
            throw new Failure(Exit.USAGE, "Give either --stop or --handover. A member that stops hands over too.");
        }
        if (force && !stop && !handover) {
            throw new Failure(Exit.USAGE, "--force needs --stop or --handover.");
        }
    }

    /** Commands go to the active member, which someone who means to stop a standby does not expect. */
    private void checkSuccessor(AdminClient admin) throws JMSException {
        String active = admin.referredTo();
        if (active != null) {
            throw new Failure(
                    Exit.FAILED, "That member is a standby, so it has no work. The active one is at " + active + ".");
        }
        if (handover
                && admin.execute(display(MEMBER, "*")).stream().noneMatch(row -> "STANDBY".equals(row.get("ROLE")))) {
            throw new Failure(Exit.FAILED, "There is no standby to hand over to.");
        }
    }

    private static void undo(AdminClient admin) throws JMSException {
        if (isQuiescing(admin)) {
            admin.execute(command(Verb.RESUME));
            Output.line("The engine takes new work again.");
        } else {
            Output.line("The engine was not quiescing."); // To resume would release one that is held.
        }
    }

    private boolean awaitQuiet(AdminClient admin) throws JMSException, InterruptedException {
        long start = System.nanoTime();
        for (Duration nextReport = Duration.ZERO; ; Thread.sleep(POLL_MILLIS)) {
            List<Map<String, String>> pending = admin.execute(display(PENDING_WORK, "*"));
            if (!isQuiescing(admin)) {
                throw new Failure(Exit.FAILED, "Someone has undone the quiesce.");
            }
            if (pending.isEmpty()) {
                return true;
            }
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            boolean late = waited.compareTo(timeout) >= 0;
            if (late || waited.compareTo(nextReport) >= 0) {
                report(pending);
                nextReport = waited.plus(REMINDER);
            }
            if (late) {
                return false;
            }
        }
    }

    private static void report(List<Map<String, String>> pending) {
        int shown = Math.min(MOST_SHOWN, pending.size());
        Output.line("Waiting for:\n" + Table.of(List.of("KIND", "NAME", "MESSAGES", "WHERE"), pending.subList(0, shown))
                + (shown < pending.size() ? "\nand " + (pending.size() - shown) + " more" : "") + "\n");
    }

    /** The engine closes its connections after it has given up its store. */
    private static void stop(AdminClient admin) throws JMSException, InterruptedException {
        admin.execute(command(Verb.STOP));
        for (long start = System.nanoTime(); System.nanoTime() - start < STOP_PATIENCE.toNanos(); ) {
            Thread.sleep(POLL_MILLIS);
            try {
                admin.execute(display(ENGINE, ""));
            } catch (JMSException gone) {
                Output.line("The engine has stopped.");
                return;
            }
        }
        throw new Failure(Exit.FAILED, "The engine has not stopped within " + STOP_PATIENCE.toSeconds() + "s.");
    }

    private static boolean isQuiescing(AdminClient admin) throws JMSException {
        return !Form.NO.equals(EngineStatus.of(admin).get("QUIESCE"));
    }

    private static AdminCommand command(Verb verb) {
        return new AdminCommand(verb, ENGINE, "", Map.of());
    }
}
