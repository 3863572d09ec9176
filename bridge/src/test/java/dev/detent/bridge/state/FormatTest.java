package dev.detent.bridge.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.bridge.config.Side;
import dev.detent.bridge.xa.Coordinator;
import dev.detent.bridge.xa.Participant;
import dev.detent.wire.BranchId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The state that the first release wrote, Narayana's record of a decision included. */
class FormatTest {
    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void unpack() throws IOException {
        file = folder.resolve("state.db");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(FixtureWriter.FIXTURE))) {
            Files.copy(in, file);
        }
    }

    @Test
    void itOpensWhole() throws Exception {
        try (StateFile state = StateFile.own(folder)) {
            Broker source = new Broker(BranchId.parse(state.note("branch orders")));
            new Coordinator(state).recover("orders", List.of(new Participant(Side.DETENT.toString(), source)));
            assertThat(source.outcome).isEqualTo("committed");

            Ledger ledger = new Ledger(state);
            ledger.forRecovery().commit(FixtureWriter.COUNTED_LATER, false);
            Counts totals = ledger.totals().get("orders");
            assertThat(List.of(Count.TAKEN, Count.DELIVERED, Count.REFUSED, Count.ECHOES, Count.LATE))
                    .map(totals::get)
                    .containsExactly(10L, 18L, 14L, 12L, 8L);

            Requests requests = new Requests(state, 10);
            for (Side side : Side.values()) {
                assertThat(requests.find(side, "asked")).isEqualTo(FixtureWriter.REQUESTER);
                assertThat(requests.expectsReplies(side)).isTrue();
            }
            Subscriptions subscriptions = new Subscriptions(state);
            assertThatThrownBy(() -> subscriptions.declare(List.of(StateTest.news("a = 2"))))
                    .hasMessageContaining("where a = 1");
            subscriptions.declare(List.of(StateTest.news("a = 1")));
        }
    }

    @Test
    void aHigherVersionIsRefusedUntouched() throws Exception {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = database.createStatement()) {
            assertThat(statement.executeQuery("PRAGMA user_version").getInt(1)).isOne();
            statement.executeUpdate("PRAGMA user_version = 2");
        }
        byte[] before = Files.readAllBytes(file);

        assertThatIOException()
                .isThrownBy(() -> StateFile.own(folder))
                .withMessageContaining("state.db has format 2, but this release of Detent reads only up to format 1");
        assertThatIOException().isThrownBy(() -> StateFile.tryOpen(folder));

        assertThat(file).hasBinaryContent(before);
    }
}
