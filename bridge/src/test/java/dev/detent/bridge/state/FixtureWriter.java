package dev.detent.bridge.state;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.detent.bridge.broker.Correlation;
import dev.detent.bridge.broker.PortableDestination;
import dev.detent.bridge.config.Side;
import dev.detent.bridge.state.Requests.Requester;
import dev.detent.bridge.xa.BatchTransaction;
import dev.detent.bridge.xa.Coordinator;
import dev.detent.bridge.xa.Participant;
import dev.detent.bridge.xa.TransactionFailure;
import dev.detent.wire.Address;
import dev.detent.wire.BranchId;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes the state of a bridge that stopped between a decision and its commit. No build runs it: see docs/records.md. */
class FixtureWriter {
    static final Path FIXTURE = Path.of("src/test/formats/state-1.db.gz");
    static final Xid COUNTED_LATER = BranchId.parse("1:01:02");
    static final Requester REQUESTER = new Requester(
            new Correlation("ID:01", true), new PortableDestination(Address.Kind.TEMPORARY_QUEUE, "replies", "far"));

    @Test
    void write(@TempDir Path folder) throws Exception {
        try (StateFile state = StateFile.own(folder)) {
            Ledger ledger = new Ledger(state);
            Counts batch = new Counts();
            for (Count count : Count.values()) {
                batch.add(count, count.name().length());
            }
            try (BatchTransaction transaction =
                    new Coordinator(state).begin("orders", new Participant(Side.DETENT.toString(), new Broker(null)))) {
                transaction.enlist(new Participant("counts", ledger.entry("orders", batch)));
                assertThatExceptionOfType(TransactionFailure.class).isThrownBy(transaction::commit);
            }
            XAResource prepared = ledger.entry("orders", batch);
            prepared.prepare(COUNTED_LATER);
            Requests requests = new Requests(state, 10);
            for (Side side : Side.values()) {
                requests.put(side, "asked", REQUESTER);
                requests.expectReplies(side);
            }
            new Subscriptions(state).declare(List.of(StateTest.news("a = 1")));
        }
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(FIXTURE))) {
            Files.copy(folder.resolve("state.db"), out);
        }
    }
}
