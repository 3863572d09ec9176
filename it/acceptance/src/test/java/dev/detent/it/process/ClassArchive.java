package dev.detent.it.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The classes that {@code ./detent demo} loads, parsed and verified once for the hundreds of JVMs that tests start. */
final class ClassArchive {
    /** A JVM that cannot use the archive does without, and must not say so in the output that tests read. */
    static final String OPTIONS = "-Xlog:cds*=off -XX:SharedArchiveFile=" + write();

    private ClassArchive() {}

    private static Path write() {
        try {
            // Not in target, whose path may have a space: JAVA_OPTS is split into words.
            Path archive = Files.createTempFile("detent", ".jsa");
            archive.toFile().deleteOnExit();
            Run.launcherWith("-XX:ArchiveClassesAtExit=" + archive, archive.getParent(), "demo")
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start()
                    .onExit()
                    .join();
            return archive;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
