package dev.detent.it.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.it.fixtures.Run;
import dev.detent.it.process.EngineProcess;
import dev.detent.it.recovery.Coordinator.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kills the engine, or Narayana, while a transaction stands at each step of two-phase commit with a database. */
class TwoPhaseKillTest {
    @TempDir
    Path folder;

    private EngineProcess engine;

    @BeforeEach
    void startEngineAndDatabases() throws Exception {
        engine = EngineProcess.start(folder);
        try (Observer observer = observe()) {
            for (Transfer transfer : Transfer.ALL) {
                observer.put(transfer.in(), "payment");
                try (Connection database = transfer.database(folder).getConnection();
                        Statement statement = database.createStatement()) {
                    statement.execute("CREATE TABLE transfers (text VARCHAR)");
                }
            }
        }
    }

    @AfterEach
    void stopEngine() {
        engine.close();
    }

    @Test
    void theTransactionManagerDies() throws Exception {
        coordinator(Role.HALT, "").endsWith(Coordinator.HALTED);
        try (Observer observer = observe()) {
            assertThat(observer.openBranches()).as("branches left to recover").isNotEmpty();
        }

        coordinator(Role.RECOVER, "").endsWith(0);

        assertAgreement(Transfer::isDecided);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "and is back in time for the calls, '', false",
        "and stays away until the calls time out, ?call.timeout=2s, true",
        "and the clients do not reconnect, ?reconnect.timeout=0, true"
    })
    void theEngineDies(String description, String options, boolean staysAway) throws Exception {
        try (Run coordinator = coordinator(Role.CARRY_ON, options)) {
            coordinator.awaitOutput(Coordinator.STANDING);

            engine.close();
            coordinator.input("");
            if (staysAway) {
                coordinator.awaitOutput(Coordinator.FINISHED);
            }
            engine = engine.restart(folder);

            coordinator.endsWith(0);
            for (Transfer transfer : Transfer.ALL) {
                assertThat(coordinator.out())
                        .contains(transfer.name() + " committed: " + transfer.isPreparedInEngine());
            }
        }
        assertAgreement(Transfer::isPreparedInEngine);
    }

    private Run coordinator(Role role, String options) throws IOException {
        return Run.java(folder, Coordinator.class, role.name(), engine.url() + options);
    }

    private Observer observe() throws Exception {
        return new Observer(folder.resolve("data"));
    }

    private void assertAgreement(Predicate<Transfer> commits) throws Exception {
        try (Observer observer = observe()) {
            assertThat(observer.openBranches()).isEmpty();
            for (Transfer transfer : Transfer.ALL) {
                List<String> done = commits.test(transfer) ? List.of("payment") : List.of();
                List<String> undone = commits.test(transfer) ? List.of() : List.of("payment");
                assertThat(List.of(observer.drain(transfer.in()), rowsOf(transfer), observer.drain(transfer.out())))
                        .as("the input, rows and output of %s", transfer.name())
                        .containsExactly(undone, done, done);
            }
        }
    }

    private List<String> rowsOf(Transfer transfer) throws SQLException {
        try (Connection database = transfer.database(folder).getConnection();
                Statement statement = database.createStatement();
                ResultSet rows = statement.executeQuery("SELECT text FROM transfers")) {
            List<String> texts = new ArrayList<>();
            while (rows.next()) {
                texts.add(rows.getString(1));
            }
            return texts;
        }
    }
}
