package dev.detent.server.cli;

import picocli.CommandLine.Command;

/** Gives the benchmark its line in the help. It is a program of its own, to keep other brokers off this class path. */
@Command(name = "bench", description = "Compare Detent's speed with other brokers'; see `detent bench --help`.")
final class BenchCommand implements Runnable {
    @Override
    public void run() {
        throw new Failure(
                Exit.USAGE,
                "The benchmark needs a checkout of the source, Maven and a JDK. Run `./detent bench` there.");
    }
}
