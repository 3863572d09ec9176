package dev.detent.it.joram;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The Joram conformance suite, whole and unchanged, over TCP. */
class JoramTest {
    private static final Logger ENGINE_LOG = Logger.getLogger("dev.detent");

    @BeforeAll
    static void hideEachStartAndStop() {
        ENGINE_LOG.setLevel(Level.WARNING);
    }

    @AfterAll
    static void restoreLog() {
        ENGINE_LOG.setLevel(null);
    }

    static List<TestCase> suite() {
        List<TestCase> tests = new ClassFileImporter()
                .importPackages("org.objectweb.jtests.jms.conform").stream()
                        .filter(type -> type.isAssignableTo(TestCase.class))
                        .flatMap(type -> Collections.list(new TestSuite(type.reflect()).tests()).stream())
                        .map(TestCase.class::cast)
                        .sorted(comparing(TestCase::toString))
                        .toList();
        assertThat(tests).hasSize(196);
        return tests;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("suite")
    void passes(TestCase test, @TempDir Path folder) throws Throwable {
        JoramAdmin.folder = folder;
        test.runBare();
    }
}
