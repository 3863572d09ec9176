package dev.detent.server.cli;

import dev.detent.logging.Logging;
import dev.detent.server.cli.access.PasswordOptions;
import dev.detent.server.cli.admin.DumpCommand;
import dev.detent.server.cli.admin.MqscCommand;
import dev.detent.server.cli.admin.QueueCommand;
import dev.detent.server.cli.admin.XaCommand;
import dev.detent.server.cli.engine.QuiesceCommand;
import dev.detent.server.cli.engine.RaftCommand;
import dev.detent.server.cli.engine.ReinstateCommand;
import dev.detent.server.cli.engine.ReleaseCommand;
import dev.detent.server.cli.engine.SettingsCommand;
import dev.detent.server.cli.engine.StartCommand;
import dev.detent.server.cli.init.InitCommand;
import dev.detent.server.cli.messages.BrowseCommand;
import dev.detent.server.cli.messages.DeadLettersCommand;
import dev.detent.server.cli.messages.ExportCommand;
import dev.detent.server.cli.messages.ImportCommand;
import dev.detent.server.cli.messages.ReceiveCommand;
import dev.detent.server.cli.messages.SendCommand;
import dev.detent.server.cli.monitoring.ConsoleCommand;
import dev.detent.server.cli.monitoring.DiagnoseCommand;
import dev.detent.server.cli.monitoring.ExplainCommand;
import dev.detent.server.cli.monitoring.StatsCommand;
import dev.detent.server.cli.monitoring.StatusCommand;
import dev.detent.server.cli.monitoring.SupportBundleCommand;
import dev.detent.server.cli.security.AuditCommand;
import dev.detent.server.cli.security.BlockCommand;
import dev.detent.server.cli.security.RightsCommand;
import dev.detent.server.cli.security.UserCommand;
import dev.detent.server.cli.store.BackupCommand;
import dev.detent.server.cli.store.DdlCommand;
import dev.detent.server.cli.store.RestoreCommand;
import dev.detent.server.cli.store.VerifyCommand;
import dev.detent.server.cli.trigger.TriggerMonitorCommand;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
@Command(
        name = "detent",
        description = "A Jakarta Messaging provider and its messaging engine.",
        synopsisSubcommandLabel = "COMMAND",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        versionProvider = Version.class,
        scope = ScopeType.INHERIT)
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            InitCommand.class,
            StartCommand.class,
            SendCommand.class,
            ReceiveCommand.class,
            BrowseCommand.class,
            StatusCommand.class,
            ConsoleCommand.class,
            StatsCommand.class,
            DiagnoseCommand.class,
            ExplainCommand.class,
            SupportBundleCommand.class,
            SettingsCommand.class,
            MqscCommand.class,
            DumpCommand.class,
            QueueCommand.class,
            DeadLettersCommand.class,
            ExportCommand.class,
            ImportCommand.class,
            TriggerMonitorCommand.class,
            UserCommand.class,
            RightsCommand.class,
            BlockCommand.class,
            AuditCommand.class,
            XaCommand.class,
            RaftCommand.class,
            QuiesceCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            ReleaseCommand.class,
            ReinstateCommand.class,
            VerifyCommand.class,
            DdlCommand.class,
            ClasspathCommand.class,
            BridgeCommand.class,
            BenchCommand.class,
            RehearseCommand.class,
            HelpCommand.class);

    private Main() {}

    public static void main(String[] args) {
        run(() -> withCommandsFor(args), args);
    }

    /** Runs one more command in a program that is running, and returns its exit code. */
    static int execute(String... args) {
        return withConventions(withCommandsFor(args)).execute(args);
    }

    /** Reading the options of every command takes longer than most commands run, so it reads only the one that is named. */
    private static CommandLine withCommandsFor(String[] args) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(type -> args.length > 0
                        && !type.equals(HelpCommand.class)
                        && nameOf(type).equals(args[0]))
                .limit(1)
                .toList();
        CommandLine top = new CommandLine(new Main());
        (named.isEmpty() ? COMMANDS : named).forEach(top::addSubcommand);
        listExitCodes(top);
        return top;
    }

    private static void listExitCodes(CommandLine line) {
        Map<String, String> exitCodes = new LinkedHashMap<>();
        Arrays.stream(Exit.values()).forEach(exit -> exitCodes.put(String.valueOf(exit.code), exit.meaning));
        line.getCommandSpec()
                .usageMessage()
                .exitCodeListHeading("%nExit codes:%n")
                .exitCodeList(exitCodes);
    }

    private static String nameOf(Class<?> command) {
        return Objects.requireNonNull(command.getAnnotation(Command.class)).name();
    }

    /** Runs a command with the log, the errors and the exit codes that all of Detent's programs share, and exits. */
    public static void run(Supplier<CommandLine> command, String[] args) {
        Logging.install();
        if (Runtime.version().feature() >= 24) {
            // From here on the JVM warns of any use of Unsafe.
            System.getProperties().putIfAbsent("io.netty.noUnsafe", "true");
        }
        CommandLine line = withConventions(command.get());
        OutOfMemoryHandler.endsTheProgram(error -> report(Failure.of(error), line));
        int code = Exit.FAILED.code;
        try {
            code = line.execute(args);
        } catch (OutOfMemoryError e) {
            OutOfMemoryHandler.end(e);
        } finally {
            Logging.finish();
            Termination.decide(code);
        }
        System.exit(code);
    }

    private static CommandLine withConventions(CommandLine line) {
        line.setExpandAtFiles(false) // A message may start with @.
                .registerConverter(Duration.class, Converters::time)
                .setParameterExceptionHandler((mistake, args) -> explain(mistake))
                .setExecutionExceptionHandler((cause, command, parsed) -> report(Failure.of(cause), command));
        return line;
    }

    private static int explain(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        if (command.getParent() == null) {
            command.usage(command.getErr());
        }
        String help = command.getCommandSpec().qualifiedName() + " --help";
        return report(new Failure(Exit.USAGE, reasonFor(mistake) + ". See `" + help + "`."), command);
    }

    private static String reasonFor(ParameterException mistake) {
        boolean takesPassword = mistake.getCommandLine().getCommandSpec().optionsMap().keySet().stream()
                .anyMatch(option -> option.equals(PasswordOptions.OPTION) || option.equals("--set"));
        if (takesPassword && mistake instanceof UnmatchedArgumentException stray) {
            // What was not expected may be a password, so no more is repeated than the name of a long option.
            String first = stray.getUnmatched().get(0);
            return first.startsWith("--")
                    ? "Unknown option: '" + first.split("=", 2)[0] + "'"
                    : "An argument or option is not expected";
        }
        return String.valueOf(mistake.getMessage()).replaceFirst("^Error: ", "");
    }

    private static int report(Failure failure, CommandLine command) {
        Logging.flush();
        command.getErr().println("detent: " + Text.line(String.valueOf(failure.getMessage())));
        command.getErr().flush();
        return command.getCommand() instanceof MqscCommand ? MqscCommand.NOT_RUN : failure.exit.code;
    }
}
