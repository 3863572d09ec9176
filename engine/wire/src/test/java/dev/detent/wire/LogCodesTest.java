package dev.detent.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Keeps the log calls of all modules, their codes and the troubleshooting page in step. */
class LogCodesTest {
    private static final Path ROOT = Path.of("../..");
    private static final Set<String> NOT_THE_PRODUCT = Set.of("it", "examples", "test", "target", ".git");
    private static final Map<Path, String> SOURCES = new TreeMap<>();

    @BeforeAll
    static void readSources() throws IOException {
        Files.walkFileTree(ROOT, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return NOT_THE_PRODUCT.contains(folder.getFileName().toString())
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (file.toString().endsWith(".java") && !file.endsWith("Logbook.java")) {
                    SOURCES.put(file, Files.readString(file));
                }
                return FileVisitResult.CONTINUE;
            }
        });
    }

    @Test
    void eachCodeIsUsedOnceAndExplainedOnce() throws IOException {
        List<String> used = SOURCES.values().stream()
                .flatMap(source -> find("\"(DET\\d\\w*)\"", source))
                .toList();
        String page = Files.readString(ROOT.resolve("docs/troubleshooting.md"));
        List<String> explained =
                find("(?m)^\\| (DET\\w+) \\| .+ \\| .+ \\|$", page).toList();

        assertThat(used).isNotEmpty().allMatch(code -> code.matches("DET\\d{4}[IWE]"));
        assertThat(used.stream().map(code -> code.substring(0, 7))).doesNotHaveDuplicates();
        assertThat(explained).containsExactlyInAnyOrderElementsOf(used).isSorted();
        assertThat(used).containsAll(find("(DET\\d{4}[IWE])", page).toList());
    }

    @Test
    void onlyLinesBelowInfoGoWithoutACode() {
        String uncoded =
                "((?:\\b(?:LOG|LOGGER|log|logger)|getLogger\\(.*\\))\\s*\\.log\\((?!\\s*[\\w.]*(?:DEBUG|TRACE),)\\s*.*"
                        + "|LOG\\.write\\(\\s*\"(?!DET).*)";

        assertThat(SOURCES.entrySet().stream()
                        .filter(source -> source.getValue().contains("LOG")
                                || source.getValue().contains("Logger"))
                        .flatMap(source -> find(uncoded, source.getValue()).map(call -> source.getKey() + ": " + call)))
                .isEmpty();
    }

    @Test
    void aLineHasItsCodesLevelAndItsCallerAndCannotBeBroken() {
        List<String> lines = new ArrayList<>();
        Logger backend = Logger.getLogger(LogCodesTest.class.getName());
        backend.setFilter(entry -> !lines.add(describe(entry)));
        Logbook log = Logbook.of(LogCodesTest.class);

        log.write("DET0001I", "it's {0}");
        log.write("DET0002W", "a\nDET0003E forged");
        log.write("DET0003E", "failed", new IOException("disk"));

        assertThat(lines)
                .containsExactly(
                        "INFO DET0001I it's {0} null",
                        "WARNING DET0002W a\\nDET0003E forged null",
                        "SEVERE DET0003E failed java.io.IOException: disk");
        backend.setFilter(null);
    }

    private static String describe(LogRecord entry) {
        assertThat(entry.getSourceClassName()).isEqualTo(LogCodesTest.class.getName());
        return entry.getLevel() + " " + entry.getMessage() + " " + entry.getThrown();
    }

    private static Stream<String> find(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
    }
}
