package dev.detent.runtime.support;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.Printable;
import dev.detent.wire.RecentLines;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadInfo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes this JVM and a data folder. It reads the disk, so it is not for the engine's loop. */
public record ProcessReport(@Nullable Path folder) {
    public static final String TEXT = "TEXT";

    private static final int MOST_ENTRIES = 2000;
    private static final int MOST_FRAMES = 40;
    private static final int FOLDER_DEPTH = 5;
    private static final List<String> PROPERTIES = List.of(
            "java.vendor",
            "java.runtime.version",
            "java.vm.name",
            "os.name",
            "os.version",
            "os.arch",
            "native.encoding");

    /** Answers a {@code DISPLAY} of one part, by its name. */
    public AdminResult answer(AdminCommand command) {
        Stream<String> entries = command.verb() != AdminCommand.Verb.DISPLAY ? null : part(command.name());
        return entries == null
                ? AdminResult.refused(new Refusal(
                        Refusal.Code.INVALID_REQUEST, "SUPPORT takes DISPLAY of jvm, threads, log or files"))
                : AdminResult.of(entries.limit(MOST_ENTRIES)
                        .map(entry -> Map.of(TEXT, entry))
                        .toList());
    }

    private @Nullable Stream<String> part(String name) {
        return switch (name) {
            case "jvm" -> jvm().stream().map(Printable::line);
            case "threads" ->
                Arrays.stream(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false, MOST_FRAMES))
                        .map(ProcessReport::describe);
            case "log" -> Redaction.logLines(RecentLines.all().stream());
            case "files" -> files().stream().map(Printable::line);
            default -> null;
        };
    }

    private static List<String> jvm() {
        Runtime runtime = Runtime.getRuntime();
        RuntimeMXBean jvm = ManagementFactory.getRuntimeMXBean();
        List<String> facts = new ArrayList<>();
        facts.add("detent: " + ProcessReport.class.getPackage().getImplementationVersion());
        PROPERTIES.forEach(name -> facts.add(name + ": " + System.getProperty(name)));
        facts.add("time: " + Printable.time(Instant.now(), ZoneId.systemDefault()));
        facts.add("uptime: " + jvm.getUptime() / 1000 + " s");
        facts.add("processors: " + runtime.availableProcessors());
        facts.add("load: " + ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
        facts.add("heap: " + (runtime.totalMemory() - runtime.freeMemory()) + " of " + runtime.maxMemory() + " bytes");
        ManagementFactory.getGarbageCollectorMXBeans()
                .forEach(collector -> facts.add("collector: " + collector.getName() + ", "
                        + collector.getCollectionCount() + " times, " + collector.getCollectionTime() + " ms"));
        jvm.getInputArguments().forEach(option -> facts.add("option: " + Redaction.jvmOption(option)));
        return facts;
    }

    private static String describe(ThreadInfo thread) {
        String holder = thread.getLockOwnerName() == null ? "" : ", held by " + thread.getLockOwnerName();
        String lock = thread.getLockName() == null ? "" : " on " + thread.getLockName() + holder;
        return Printable.line(thread.getThreadName() + ": " + thread.getThreadState() + lock)
                + Arrays.stream(thread.getStackTrace())
                        .map(frame -> "\n    at " + frame)
                        .collect(Collectors.joining());
    }

    private List<String> files() {
        if (folder == null) {
            return List.of("The engine has no data folder");
        }
        File disk = folder.toFile();
        List<String> lines = new ArrayList<>(List.of(folder.toAbsolutePath() + ": " + disk.getUsableSpace() + " of "
                + disk.getTotalSpace() + " bytes free"));
        try (Stream<Path> paths = Files.walk(folder.toRealPath(), FOLDER_DEPTH)) {
            Path root = folder.toRealPath();
            paths.filter(Files::isRegularFile)
                    .limit(MOST_ENTRIES)
                    .sorted()
                    .forEach(
                            path -> lines.add(Instant.ofEpochMilli(path.toFile().lastModified()) + " "
                                    + path.toFile().length() + " " + root.relativize(path)));
        } catch (IOException | UncheckedIOException e) {
            lines.add("The listing failed: " + e);
        }
        return lines;
    }
}
