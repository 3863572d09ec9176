package dev.detent.it.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the gauges of a JVM from outside, so that it needs no port or thread for being watched. */
record Probe(Run process, Path data, Path scratch) implements Callable<Map<Gauge, Long>> {
    private static final String JCMD = Path.of(Run.JAVA).resolveSibling("jcmd").toString();

    @Override
    public Map<Gauge, Long> call() throws IOException, InterruptedException {
        Path commands = Files.writeString(scratch.resolve("commands"), "GC.class_histogram\nVM.native_memory\n");
        String report = new Run(
                        new ProcessBuilder(
                                JCMD, "-J-XX:TieredStopAtLevel=1", "" + process.pid(), "-f", commands.toString()),
                        scratch)
                .exitsWith(0)
                .out();
        Path proc = Path.of("/proc", "" + process.pid());
        return Map.of(
                Gauge.HEAP, figure(report, "(?m)^Total +\\d+ +(\\d+)") >> 10,
                // Unlike the JVM's buffer pools, this counts what Netty allocates too.
                Gauge.DIRECT, figure(report, "Other \\(reserved=(\\d+)KB"),
                Gauge.THREADS, entries(proc.resolve("task")),
                Gauge.FILES, entries(proc.resolve("fd")),
                Gauge.DISK, bytes(data.toFile()) >> 10);
    }

    private static long figure(String report, String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(report);
        assertThat(found.find()).as("%s is in %s", pattern, report).isTrue();
        return Long.parseLong(found.group(1));
    }

    private static long entries(Path folder) {
        return folder.toFile().list().length;
    }

    /** A file that goes meanwhile counts as empty. */
    private static long bytes(File file) {
        File[] inside = file.listFiles();
        return inside == null
                ? file.length()
                : Stream.of(inside).mapToLong(Probe::bytes).sum();
    }
}
