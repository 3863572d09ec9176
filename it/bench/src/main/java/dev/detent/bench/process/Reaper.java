package dev.detent.bench.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * Reads process IDs until its input ends, then ends those processes and removes a folder. It is a process of its own
 * because the input also ends when the benchmark dies by {@code kill -9}.
 */
final class Reaper {
    /** Time for a JVM to stop by itself, which is when a profiler writes its report. */
    private static final Duration GRACE = Duration.ofSeconds(20);

    private static final Duration PAUSE = Duration.ofMillis(20);

    private final Deque<ProcessHandle> newestFirst = new ConcurrentLinkedDeque<>();
    private final Path folder;

    private Reaper(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] arguments) {
        Reaper reaper = new Reaper(Path.of(arguments[0]));
        // A hook, because Ctrl-C reaches this process too.
        Runtime.getRuntime().addShutdownHook(new Thread(reaper::cleanUp));
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(id -> ProcessHandle.of(Long.parseLong(id)).ifPresent(reaper.newestFirst::push));
    }

    private void cleanUp() {
        newestFirst.forEach(Reaper::end);
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException e) {
            System.err.println("Could not remove " + folder + ": " + e);
        }
    }

    private static void end(ProcessHandle process) {
        List<ProcessHandle> family =
                Stream.concat(Stream.of(process), process.descendants()).toList();
        family.forEach(ProcessHandle::destroy);
        try {
            Waits.until(
                    "process " + process.pid() + " to stop",
                    GRACE,
                    PAUSE,
                    () -> family.stream().noneMatch(Reaper::isRunning));
        } catch (InterruptedException | TimeoutException e) {
            System.err.println(e.getMessage() + "; killing it");
            family.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** An orphan that nobody has reaped still counts as alive, but has no command. */
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}
