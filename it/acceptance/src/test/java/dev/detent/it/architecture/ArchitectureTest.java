package dev.detent.it.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.detent");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wire    | java javax.net javax.security.auth.x500 javax.naming javax.crypto javax.management javax.transaction.xa
            store   | java javax.crypto javax.net javax.naming javax.sql dev.detent.wire org.apache.ratis
            core    | java javax.transaction.xa dev.detent.wire it.unimi.dsi.fastutil
            admin   | java javax.management dev.detent.wire
            runtime | java javax.naming javax.net javax.security.auth dev.detent.admin dev.detent.wire dev.detent.core dev.detent.store it.unimi.dsi.fastutil
            jms     | java javax.net javax.naming javax.transaction.xa dev.detent.wire jakarta.jms
            server  | java dev.detent.core dev.detent.logging dev.detent.metrics javax.crypto javax.net dev.detent.authority dev.detent.admin dev.detent.wire dev.detent.store dev.detent.runtime dev.detent.jms jakarta.jms io.netty picocli org.jline com.fasterxml.jackson.core
            ra      | java javax dev.detent.wire dev.detent.core.selector dev.detent.runtime.embedded dev.detent.server dev.detent.jms jakarta
            """)
    void aModuleDependsOnlyOnWhatLiesBelowIt(String module, String below) {
        String own = "dev.detent." + module;
        String[] allowed = Stream.of((below + " org.jspecify " + own).split(" "))
                .map(name -> name + "..")
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage(own + "..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(PRODUCT);
    }

    @Test
    void modulesFormNoCycle() {
        slices().matching("dev.detent.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theCoreKnowsNothingOfTheProtocol() {
        noClasses()
                .that()
                .resideInAPackage("dev.detent.core..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.detent.wire.frame..")
                .check(PRODUCT);
    }

    /** The adapter's archive leaves them out. */
    @Test
    void onlyTheCommandLineNeedsItsClassesOrPicocli() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.detent.server.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.detent.server.cli..", "picocli..")
                .check(PRODUCT);
    }

    @Test
    void theEngineNeverDeserialisesAnObject() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.detent.jms..")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(ObjectInputStream.class)
                .check(PRODUCT);
    }

    @ParameterizedTest
    @EnumSource
    void theCoreDoesWithout(CoreRule rule) {
        rule.check(PRODUCT.that(JavaClass.Predicates.resideInAPackage("dev.detent.core..")));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            CLOCK,            java.time.Instant.now
            CLOCK,            java.lang.System.nanoTime
            RANDOMNESS,       java.lang.Math.random
            THREADS,          java.lang.Thread
            LOCKS,            java.util.concurrent.locks.LockSupport
            LOCKS,            has synchronized code
            LOGGING,          java.lang.System$Logger
            INPUT_AND_OUTPUT, java.nio.file.Files
            INPUT_AND_OUTPUT, java.lang.System.out
            """)
    void aCoreRuleCatchesAnOffender(CoreRule rule, String offence) {
        JavaClasses offender = new ClassFileImporter().importClasses(Offender.class);

        assertThatThrownBy(() -> rule.check(offender))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(offence);
    }

    static final class Offender {
        LongSupplier offend() {
            synchronized (this) {
                System.out.println(Instant.now() + " " + Math.random() + " " + Files.exists(Path.of("file")));
            }
            LockSupport.unpark(Thread.currentThread());
            System.getLogger("offender").log(System.Logger.Level.INFO, "offended");
            return System::nanoTime;
        }
    }
}
