package dev.detent.it.distribution;

import dev.detent.it.fixtures.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;

/** Runs programs in a folder, with no input, with both outputs joined, and with time for a build. */
final class Programs {
    private static final String SMALL = "-Xmx256m -XX:TieredStopAtLevel=1";
    private static final String LEAST_RUNTIME = "--limit-modules java.se,jdk.unsupported,jdk.crypto.ec,jdk.management";

    private Programs() {}

    static Run start(Path folder, Map<String, String> environment, Object... command) throws IOException {
        ProcessBuilder builder =
                Run.program(folder, Stream.of(command).map(String::valueOf).toList());
        builder.environment().put("JAVA_OPTS", SMALL);
        builder.environment().putAll(environment);
        return new Run(builder.redirectErrorStream(true), folder)
                .allowing(Duration.ofMinutes(10))
                .input("");
    }

    /** Returns the output of a program that succeeds. */
    static String run(Path folder, Object... command) throws IOException, InterruptedException {
        return start(folder, Map.of(), command).endsWith(0).out();
    }

    /** Starts an engine on {@code data} in the folder, with none of the JDK's tools in its reach. */
    static Run engine(Path folder, Path launcher) throws IOException {
        Map<String, String> environment = Map.of("JAVA_OPTS", SMALL + " " + LEAST_RUNTIME);
        return start(folder, environment, launcher, "start", "--port", 0, "--http-port", 0);
    }
}
