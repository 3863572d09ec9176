package dev.detent.it.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.conditions.ArchConditions.accessTargetWhere;
import static com.tngtech.archunit.lang.conditions.ArchConditions.dependOnClassesThat;
import static com.tngtech.archunit.lang.conditions.ArchConditions.have;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.lang.ArchCondition;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.InstantSource;
import java.util.Calendar;
import java.util.Date;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.Timer;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** What the core must do without, so that the same commands always lead to the same state. */
enum CoreRule {
    CLOCK {
        @Override
        ArchCondition<JavaClass> offence() {
            return dependOnClassesThat(belongToAnyOf(Clock.class, InstantSource.class, Date.class, Calendar.class))
                    .or(uses("java\\.lang\\.System\\.(currentTimeMillis|nanoTime)|java\\.time\\..*\\.now"));
        }
    },
    RANDOMNESS {
        @Override
        ArchCondition<JavaClass> offence() {
            return dependOnClassesThat(belongToAnyOf(Random.class, SplittableRandom.class, SecureRandom.class)
                            .or(resideInAnyPackage("java.util.random")))
                    .or(uses("java\\..*\\.(random|randomUUID|shuffle|identityHashCode)"));
        }
    },
    THREADS {
        @Override
        ArchCondition<JavaClass> offence() {
            return dependOnClassesThat(belongToAnyOf(Thread.class, ThreadLocal.class, Timer.class)
                            .or(resideInAnyPackage("java.util.concurrent", "java.util.concurrent.atomic"))
                            .and(DescribedPredicate.not(belongToAnyOf(TimeUnit.class))))
                    .or(uses(".*\\.parallel\\w*|java\\..*\\.sleep"));
        }
    },
    LOCKS {
        @Override
        ArchCondition<JavaClass> offence() {
            return dependOnClassesThat(resideInAnyPackage("java.util.concurrent.locks"))
                    .or(have(describe("synchronized code", CoreRule::synchronizes)));
        }
    },
    LOGGING {
        @Override
        ArchCondition<JavaClass> offence() {
            return dependOnClassesThat(belongToAnyOf(System.Logger.class).or(resideInAnyPackage("java.util.logging")))
                    .or(uses(".*\\.printStackTrace"));
        }
    },
    INPUT_AND_OUTPUT {
        @Override
        ArchCondition<JavaClass> offence() {
            return dependOnClassesThat(resideInAnyPackage(
                                    "java.io", "java.net..", "java.nio.file..", "java.nio.channels..", "java.sql")
                            .or(belongToAnyOf(Runtime.class, ProcessBuilder.class))
                            .and(DescribedPredicate.not(belongToAnyOf(Serializable.class))))
                    .or(uses("java\\.lang\\.System\\.(in|out|err|exit|getenv|getProperty|getProperties)"));
        }
    };

    abstract ArchCondition<JavaClass> offence();

    void check(JavaClasses classes) {
        noClasses().should(offence()).check(classes);
    }

    /** Calls, method references and field accesses, by the target's class and name. */
    private static ArchCondition<JavaClass> uses(String pattern) {
        return accessTargetWhere(describe(
                "the target is " + pattern,
                access -> (access.getTargetOwner().getName() + "." + access.getName()).matches(pattern)));
    }

    /** ArchUnit does not see synchronized blocks, so this reads the bytecode. */
    private static boolean synchronizes(JavaClass type) {
        ClassNode code = new ClassNode();
        try {
            new ClassReader(type.getName()).accept(code, ClassReader.SKIP_DEBUG);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return code.methods.stream()
                .anyMatch(method -> (method.access & Opcodes.ACC_SYNCHRONIZED) != 0
                        || Stream.of(method.instructions.toArray())
                                .anyMatch(instruction -> instruction.getOpcode() == Opcodes.MONITORENTER));
    }
}
