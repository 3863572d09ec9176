package dev.detent.admin.mqsc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.admin.mqsc.syntax.ScriptLines;
import dev.detent.admin.mqsc.syntax.ScriptReader;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Logbook;
import dev.detent.wire.Printable;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Option;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A script that is applied at every start. A fault in its text prevents the start, since it shows the first time and
 * may leave out a restriction. A refusal by the engine does not: that depends on the day, and an engine with a full
 * disk must still start, or nothing could drain it.
 */
public final class StartupScript {
    private static final Logbook LOG = Logbook.of(StartupScript.class);
    private static final int MAX_BYTES = 64 * 1024 * 1024;
    private static final int MAX_FAULTS_SHOWN = 5;

    private final Path file;
    private final List<Plan> plans;

    private StartupScript(Path file, List<Plan> plans) {
        this.file = file;
        this.plans = plans;
    }

    /**
     * Reads the script that the settings name, which is an empty one if they name none.
     *
     * @throws IllegalArgumentException if it cannot be read, or has a command that could never be applied safely
     */
    public static StartupScript of(Settings settings) {
        String name = settings.get(Registry.STARTUP_SCRIPT);
        Path file = Path.of(name).toAbsolutePath();
        List<Plan> plans = name.isEmpty() ? List.of() : plansIn(file);
        List<String> faults = new ArrayList<>();
        for (Plan plan : plans) {
            Reply forecast = plan.forecast();
            if (forecast.outcome() != Outcome.DONE) {
                faults.addAll(forecast.lines());
            } else if (!plan.commands().stream().allMatch(StartupScript::isSafe)) {
                faults.add(
                        "Line " + plan.statement().lineOf(0) + ": A start-up script only defines, alters, displays"
                                + " and deletes, without PURGE or DELETE SUB, and starts and stops channels. Run this command with `detent mqsc`.");
            }
        }
        if (!faults.isEmpty()) {
            int shown = Math.min(faults.size(), MAX_FAULTS_SHOWN);
            throw new IllegalArgumentException(Printable.line("The start-up script " + file + " cannot be applied. "
                    + String.join(" ", faults.subList(0, shown))
                    + (shown < faults.size() ? " There are " + (faults.size() - shown) + " more faults." : "")));
        }
        return new StartupScript(file, plans);
    }

    public void applyTo(Administrator engine) throws IOException {
        if (plans.isEmpty()) {
            return;
        }
        Batch batch = new Batch();
        Set<String> ignored = new TreeSet<>();
        for (Plan plan : plans) {
            ignored.addAll(plan.ignored());
            if (plan.commands().stream().anyMatch(command -> command.verb() != Verb.DISPLAY)) {
                batch.add(plan);
            }
        }
        batch.run(engine, this::report);
        LOG.write(
                "DET2401I",
                "Applied the start-up script " + file + "."
                        + (ignored.isEmpty() ? "" : " " + Messages.ignored(ignored)));
    }

    private void report(Plan plan, Reply reply) {
        Refusal refusal = reply.refusal();
        if (refusal != null && !isAsWanted(plan.commands().get(0), refusal)) {
            LOG.write(
                    "DET2402W",
                    "Line " + plan.statement().lineOf(0) + " of the start-up script " + file + " failed. "
                            + reply.text());
        }
    }

    private static boolean isAsWanted(AdminCommand command, Refusal refusal) {
        return command.verb() == Verb.DEFINE
                ? refusal.code() == Refusal.Code.EXISTS
                : command.verb() == Verb.DELETE && refusal.code() == Refusal.Code.INVALID_DESTINATION;
    }

    private static boolean isSafe(AdminCommand command) {
        return switch (command.verb()) {
            case DEFINE, ALTER, DISPLAY, SET -> true;
            case START, STOP -> command.subject() == Subject.CHANNEL;
            case DELETE ->
                command.subject() != Subject.SUBSCRIPTION
                        && !command.attributes().containsKey(Option.PURGE);
            default -> false;
        };
    }

    private static List<Plan> plansIn(Path file) {
        try {
            if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
                throw new IOException("it must be a file, of up to " + (MAX_BYTES >> 20) + " MiB");
            }
            try (InputStream in = Files.newInputStream(file)) {
                return Translator.plans(new ScriptReader(ScriptLines.of(in, UTF_8)));
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    Printable.line("Cannot read the start-up script " + file + ": " + e.getMessage()), e);
        }
    }
}
