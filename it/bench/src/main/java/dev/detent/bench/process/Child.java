package dev.detent.bench.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.admin.Progress;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running process. Its answers are kept, and whatever else it prints goes to standard error under its name. */
public final class Child {
    /** Starts a line of output that is an answer, as opposed to a log's or a profiler's. */
    public static final String ANSWER = "answer: ";

    private final String name;
    private final Process process;
    /** Empty marks the end of the output. */
    private final BlockingQueue<Optional<String>> answers = new LinkedBlockingQueue<>();

    private Child(String name, Process process) {
        this.name = name;
        this.process = process;
    }

    public static Child start(String name, ProcessBuilder command, Sandbox sandbox) throws IOException {
        Child child = new Child(name, sandbox.start(command.redirectErrorStream(true)));
        Thread reader = new Thread(child::readOutput, name);
        reader.setDaemon(true);
        reader.start();
        return child;
    }

    public String ask(String question, Duration limit) throws IOException, InterruptedException, TimeoutException {
        requireAlive();
        BufferedWriter input = process.outputWriter();
        input.write(question + "\n");
        input.flush();
        Optional<String> answer = answers.poll(limit.toMillis(), TimeUnit.MILLISECONDS);
        if (answer == null) {
            throw Waits.timeout(name, limit);
        }
        return answer.orElseThrow(this::ended);
    }

    public void requireAlive() {
        if (!process.isAlive()) {
            throw ended();
        }
    }

    /** Gives it no chance to tidy up. */
    public void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    public Duration cpuTime() {
        requireAlive();
        return process.info().totalCpuDuration().orElseThrow(this::ended);
    }

    /** Linux only. */
    public long residentBytes() throws IOException {
        String status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"));
        return 1024 * number("VmRSS:\\s+(\\d+) kB", status);
    }

    /** What a JVM's heap holds after a full collection, which this causes. */
    public long liveHeapBytes() throws IOException {
        Process histogram = new ProcessBuilder(
                        Path.of(Jvm.HOME, "bin", "jcmd").toString(), Long.toString(process.pid()), "GC.class_histogram")
                .redirectErrorStream(true)
                .start();
        return number(
                "(?m)^Total\\s+\\d+\\s+(\\d+)",
                new String(histogram.getInputStream().readAllBytes(), UTF_8));
    }

    private long number(String pattern, String text) throws IOException {
        Matcher matcher = Pattern.compile(pattern).matcher(text);
        if (!matcher.find()) {
            throw new IOException("cannot read the memory of " + name + " from: " + text);
        }
        return Long.parseLong(matcher.group(1));
    }

    private IllegalStateException ended() {
        return new IllegalStateException(name + " ended early; its output is above");
    }

    private void readOutput() {
        try {
            process.inputReader().lines().forEach(this::route);
        } finally {
            answers.add(Optional.empty());
        }
    }

    private void route(String line) {
        if (line.startsWith(ANSWER)) {
            answers.add(Optional.of(line.substring(ANSWER.length())));
        } else {
            Progress.aside(() -> System.err.println("[" + name + "] " + line));
        }
    }
}
