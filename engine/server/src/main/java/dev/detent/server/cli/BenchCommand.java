package dev.detent.server.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/** Gives the benchmark its line in the help. It is a program of its own, to keep other brokers off this class path. */
@Command(name = "bench", description = "Compare Detent's speed with other brokers'; see `detent bench --help`.")
final class BenchCommand implements Runnable {
    /** Whatever the options, the answer is the same. */
    @Unmatched
    List<String> options = new ArrayList<>();

    @Override
    public void run() {
        throw new Failure(
                Exit.USAGE,
                "The benchmark needs a checkout of the source, Maven and a JDK. Run `./detent bench` there.");
    }
}
