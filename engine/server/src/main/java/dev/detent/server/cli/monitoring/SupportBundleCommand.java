package dev.detent.server.cli.monitoring;

import static dev.detent.wire.AdminCommand.display;

import dev.detent.admin.Rows;
import dev.detent.admin.diagnosis.Diagnosis;
import dev.detent.admin.mqsc.Dump;
import dev.detent.jms.AdminClient;
import dev.detent.metrics.PrometheusPage;
import dev.detent.runtime.support.ProcessReport;
import dev.detent.runtime.support.Redaction;
import dev.detent.server.cli.Exit;
import dev.detent.server.cli.Failure;
import dev.detent.server.cli.Output;
import dev.detent.server.cli.Table;
import dev.detent.server.cli.Text;
import dev.detent.server.cli.access.AdminOptions;
import dev.detent.server.cli.store.Stores;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.RecentLines;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.settings.Settings;
import jakarta.jms.JMSException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "support-bundle",
        description = {
            "Write one zip with what is needed to look into an engine's trouble.",
            "It has no message bodies, property values, selector literals or secrets. It changes nothing."
        })
public final class SupportBundleCommand implements Callable<Integer> {
    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("'detent-support-'uuuuMMdd'T'HHmmss'Z.zip'", Locale.ROOT);

    /** A longer listing becomes several tables, so that its rows never stand in memory together. */
    private static final int TABLE_ROWS = 1000;

    private static final List<Subject> STATUS = List.of(
            Subject.ENGINE,
            Subject.USAGE,
            Subject.MEMBER,
            Subject.QUEUE_STATUS,
            Subject.SUBSCRIPTION_STATUS,
            Subject.TOPIC_STATUS,
            Subject.CHANNEL_STATUS,
            Subject.CONNECTION,
            Subject.QUEUE_HANDLE,
            Subject.HOLDER,
            Subject.STALLED_GROUP,
            Subject.PAUSED_ENDPOINT,
            Subject.BRANCH);
    private static final List<Subject> STATISTICS =
            List.of(Subject.QUEUE_STATISTICS, Subject.APPLICATION_STATISTICS, Subject.SELECTOR_STATISTICS);

    @Parameters(paramLabel = "FILE", arity = "0..1", description = "A new file. Default: detent-support-TIME.zip")
    private @Nullable Path file;

    @Option(
            names = "--log",
            paramLabel = "FILE",
            description = "A file with the engine's log, whose last lines to add.")
    private @Nullable Path log;

    @Mixin
    private AdminOptions engine = new AdminOptions();

    @Override
    public Integer call() throws IOException, JMSException {
        Path target = file != null ? file : Path.of(NAME.format(ZonedDateTime.now(ZoneOffset.UTC)));
        List<String> logged = log == null ? List.of() : lastLinesOf(log);
        try (AdminClient admin = reach();
                SupportBundle bundle = new SupportBundle(target)) {
            if (admin == null) {
                describeFolder(bundle);
            } else {
                describeEngine(bundle, admin);
            }
            if (log != null) {
                bundle.add("log-file.txt", logged::forEach);
            }
            bundle.notes().forEach(Output::line);
        }
        Output.line("Wrote " + Stores.name(target)
                + ". It has names of queues, users and hosts: read it before you pass it on.");
        return Exit.DONE.code;
    }

    /** Null if the folder's engine is stopped, hangs, or is in a group without an active member. */
    private @Nullable AdminClient reach() throws JMSException {
        try {
            AdminClient admin = engine.openIfRunning();
            if (admin == null && !Files.isDirectory(engine.data())) {
                throw new Failure(
                        Exit.UNREACHABLE, Stores.name(engine.data()) + " is not a folder. Name one with --data.");
            }
            return admin;
        } catch (Failure e) {
            if (engine.isRemote() || e.exit != Exit.UNREACHABLE || !Files.isDirectory(engine.data())) {
                throw e;
            }
            return null;
        }
    }

    private static void describeEngine(SupportBundle bundle, AdminClient admin) throws IOException {
        if (admin.referredTo() != null) {
            bundle.note("The member that was named is a standby, so this describes the active one.");
        }
        Administrator engine = Redaction.of(admin.administrator());
        addTexts(bundle, admin.administrator(), "jvm", "threads", "log", "files");
        bundle.add("settings.txt", out -> out.accept(tableOf(engine.execute(display(Subject.SETTING, "*")))));
        bundle.add("definitions.mqsc", out -> Dump.write(engine, false, out));
        bundle.add("findings.txt", out -> Diagnosis.of(engine).forEach(finding -> DiagnoseCommand.print(finding, out)));
        bundle.add("metrics.txt", out -> out.accept(PrometheusPage.of(engine)));
        addTables(bundle, engine, "status/", STATUS);
        addTables(bundle, engine, "statistics/", STATISTICS);
    }

    /** It does not open the store, since a recovery would change what may be the evidence. */
    private void describeFolder(SupportBundle bundle) throws IOException {
        bundle.note("No active engine answers on " + Stores.name(engine.data())
                + ", so this has only its files, the settings that a start would use, and this command's JVM.");
        ProcessReport here = new ProcessReport(engine.data());
        addTexts(bundle, commands -> commands.stream().map(here::answer).toList(), "jvm", "files");
        bundle.add(
                "settings.txt",
                out -> out.accept(tableOf(Settings.load(Map.of(), "the command line", engine.data()).list().stream()
                        .map(setting -> Redaction.row(Subject.SETTING, setting.row()))
                        .toList())));
    }

    private static void addTexts(SupportBundle bundle, Administrator source, String... parts) throws IOException {
        for (String part : parts) {
            bundle.add(
                    part + ".txt",
                    out -> source.execute(display(Subject.SUPPORT, part))
                            .forEach(row -> out.accept(row.getOrDefault(ProcessReport.TEXT, ""))));
        }
    }

    private static void addTables(SupportBundle bundle, Administrator engine, String folder, List<Subject> subjects)
            throws IOException {
        for (Subject subject : subjects) {
            bundle.add(
                    folder + subject.name().toLowerCase(Locale.ROOT).replace('_', '-') + ".txt",
                    out -> list(engine, subject, out));
        }
    }

    private static void list(Administrator engine, Subject subject, Consumer<String> out) throws IOException {
        List<Map<String, String>> page = new ArrayList<>();
        Rows.forEach(engine, display(subject, "*"), row -> {
            if (page.size() == TABLE_ROWS) {
                out.accept(tableOf(page) + "\n");
                page.clear();
            }
            page.add(row);
        });
        out.accept(page.isEmpty() ? "None." : tableOf(page));
    }

    private static String tableOf(List<Map<String, String>> rows) {
        return Table.of(
                rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList(), rows);
    }

    private static List<String> lastLinesOf(Path log) throws IOException {
        Deque<String> last = new ArrayDeque<>();
        try (BufferedReader in =
                new BufferedReader(new InputStreamReader(Files.newInputStream(log), StandardCharsets.UTF_8))) {
            Redaction.logLines(in.lines()).forEach(line -> {
                last.add(Text.line(line));
                if (last.size() > RecentLines.CAPACITY) {
                    last.remove();
                }
            });
        }
        return List.copyOf(last);
    }
}
