package dev.detent.it.rights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.detent.it.fixtures.Ports;
import dev.detent.it.fixtures.Run;
import dev.detent.it.rights.Doors.Answer;
import dev.detent.it.rights.Doors.Verdict;
import dev.detent.it.rights.Operation.Door;
import dev.detent.server.api.Api;
import dev.detent.server.http.Callers;
import dev.detent.server.http.Routes;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import jakarta.jms.Connection;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tries each operation of the {@link Table} on each interface that has it: as nobody, as a user who lacks one right, and
 * as that user with it. Each command line costs three processes, so {@code -Ddetent.rights.commands=true} adds those
 * that only pass on a command which is tried anyway.
 */
class RightsTableTest {
    private static final boolean ALL_COMMANDS = Boolean.getBoolean("detent.rights.commands");

    @TempDir
    static Path folder;

    private static Bank bank;
    private static Connection connection;
    private static Session session;
    private static int cases;

    @BeforeAll
    static void start() throws Exception {
        int port = Ports.reserve();
        bank = new Bank(folder.resolve("data"), "http.port", Integer.toString(port), "queues.auto-create", "true");
        connection = bank.factory.createConnection("", bank.server.access().token());
        session = connection.createSession();
        bank.mqsc("SET AUTHREC PROFILE(SYSTEM.ADMIN.COMMAND.QUEUE) OBJTYPE(QUEUE) GROUP('pcf') AUTHADD(PUT)");
    }

    @AfterAll
    static void stop() throws Exception {
        connection.close();
        bank.close();
    }

    @TestFactory
    Stream<DynamicTest> eachOperationNeedsItsRightOnEachInterface() {
        return Table.all().stream()
                .flatMap(operation -> Stream.of(Door.values())
                        .filter(operation::goesThrough)
                        .filter(door -> door != Door.COMMAND_LINE || ALL_COMMANDS || operation.alwaysOnCommandLine)
                        .map(door -> dynamicTest(operation.title + " by " + door, () -> {
                            try {
                                check(operation, door);
                            } finally {
                                bank.mqsc("RESUME QMGR");
                                bank.closeClients();
                            }
                        })));
    }

    @Test
    void everyCommandThatTheEngineKnowsHasARow() throws IOException {
        List<Operation> table = Table.all();
        List<String> missing = new ArrayList<>();
        for (Subject subject : Subject.values()) {
            for (Verb verb : Verb.values()) {
                if (table.stream().noneMatch(row -> row.verb == verb && row.subject == subject)
                        && isKnown(verb, subject)) {
                    missing.add(verb + " " + subject);
                }
            }
        }

        assertThat(missing).isEmpty();
        assertThat(table).extracting(row -> row.verb).contains(Verb.values());
        assertThat(table)
                .filteredOn(row -> row.verb == Verb.DISPLAY)
                .extracting(row -> row.subject)
                .contains(Subject.values());
    }

    @Test
    void everyRouteOfTheApiHasARow() {
        Callers callers = new Callers(bank.server::engine, System::nanoTime);
        Routes routes = new Routes(callers, "/none");
        Api.addTo(routes, callers, bank.server::engine, "BANK", System::nanoTime);
        List<String> tried = Table.all().stream()
                .filter(row -> row.goesThrough(Door.HTTP))
                .map(row -> row.texts.getOrDefault(Door.HTTP, "POST commands").split("[ ?]", -1))
                .map(words -> words[0] + " /api/v1/" + words[1])
                .toList();

        // These are about signing in, or show only what the manual does.
        assertThat(routes.list())
                .filteredOn(route -> !route.matches(".*/(session|sign-in-codes|attributes)"))
                .isNotEmpty()
                .isSubsetOf(tried);
    }

    private static void check(Operation operation, Door door) throws Exception {
        Scene scene = new Scene(bank, session, ++cases);
        Doors doors = new Doors(bank, folder);
        String title = operation.title + " by " + door;
        String user = "user-" + scene.name;
        String[] grants = operation.grants.stream().map(scene::fill).toArray(String[]::new);
        operation.setup.run(scene);
        bank.addUser(user, "GROUPS", door == Door.PCF ? "pcf" : "");
        bank.grant(user, List.of(grants).subList(0, grants.length - 1).toArray(String[]::new));
        String before = operation.effect == null ? null : scene.look(operation.effect);

        for (String denied : List.of("", user)) {
            Answer answer = doors.ask(door, operation, scene, denied);

            assertThat(answer.verdict())
                    .as("%s as '%s': %s", title, denied, answer)
                    .isEqualTo(Verdict.DENIED);
            assertThat(answer.text()).as(title).doesNotContain(Scene.BODY);
            if (before != null) {
                assertThat(scene.look(operation.effect)).as(title).isEqualTo(before);
            }
        }
        bank.grant(user, grants[grants.length - 1]);
        Answer answer = doors.ask(door, operation, scene, user);

        assertThat(answer.verdict())
                .as("%s: %s", title, answer)
                .isEqualTo(operation.failsAnyway ? Verdict.FAILED : Verdict.DONE);
        if (operation.shows != null) {
            assertThat(answer.text()).as(title).contains(scene.fill(operation.shows));
        }
        if (before != null) {
            assertThat(scene.look(operation.effect)).as(title).isNotEqualTo(before);
        }
        // The log folds a flood of refusals from one host, so a test of its own looks for those.
        if (operation.viewsBody || (operation.verb != null && operation.verb != Verb.DISPLAY)) {
            assertAudited(title, user, operation.viewsBody ? "view" : "change");
        }
    }

    private static void assertAudited(String title, String user, String kind) {
        await().atMost(Run.PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .pollInSameThread()
                .untilAsserted(() -> assertThat(bank.server.engine().auditLog().latest(12))
                        .as(title)
                        .anyMatch(entry ->
                                entry.contains("\"kind\":\"" + kind) && entry.contains("\"who\":\"user:" + user))
                        .noneMatch(entry -> entry.contains(Scene.BODY) || entry.contains(Bank.HASH)));
    }

    /** The engine's other parts answer for some subjects, and word that in their own way. */
    private static boolean isKnown(Verb verb, Subject subject) throws IOException {
        Refusal refusal = bank.admin()
                .exchange(List.of(new AdminCommand(verb, subject, "none", Map.of())))
                .get(0)
                .refusal();
        return refusal == null
                || !(refusal.reason().contains("does not apply")
                        || List.of(Subject.SETTING, Subject.MEMBER, Subject.LOGIN_BLOCK, Subject.USAGE, Subject.SUPPORT)
                                .contains(subject));
    }
}
