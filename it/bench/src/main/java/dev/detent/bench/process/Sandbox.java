package dev.detent.bench.process;

import java.io.BufferedWriter;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A scratch folder and child processes, all gone once this is closed or this JVM dies. */
public final class Sandbox implements AutoCloseable {
    private static final Duration CLEAN_UP_LIMIT = Duration.ofMinutes(5);

    private final Path folder;
    private final Process reaper;
    private final BufferedWriter processIds;

    public Sandbox(Path parent) throws IOException {
        folder = Files.createTempDirectory(Files.createDirectories(parent.toAbsolutePath()), "bench-");
        reaper = Jvm.command(List.of("-Xmx32m"), Jvm.CLASS_PATH, Reaper.class, folder.toString())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT)
                .start();
        processIds = reaper.outputWriter();
    }

    public Path folder() {
        return folder;
    }

    public Process start(ProcessBuilder command) throws IOException {
        Process process = command.start();
        adopt(process.toHandle());
        return process;
    }

    void adopt(ProcessHandle process) throws IOException {
        try {
            processIds.write(process.pid() + "\n");
            processIds.flush();
        } catch (IOException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    @Override
    public void close() throws IOException, InterruptedException, TimeoutException {
        processIds.close();
        if (!reaper.waitFor(CLEAN_UP_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
            throw Waits.timeout("the removal of " + folder, CLEAN_UP_LIMIT);
        }
    }
}
