package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static dev.detent.runtime.Caller.TRANSACTED;
import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.LIMIT;
import static dev.detent.wire.Refusal.Code.PROTOCOL;
import static dev.detent.wire.Refusal.Code.ROLLED_BACK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Bounds;
import dev.detent.wire.Mark;
import dev.detent.wire.Receipt;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each limit refuses by name, and lets go again. */
class LimitsTest extends MachineFixture {
    private static final long SMALL_HEAP_BYTES = 1 << 20;

    @Test
    void messageSize() throws IOException {
        start("limits.message-size", "1MiB");
        int largestBody = (1 << 20) - letter(QUEUE, 0, 0).length;
        caller.isRefused(send(QUEUE, largestBody + 1), LIMIT, "limits.message-size");
        caller.succeeds(send(QUEUE, largestBody));
        caller.tell(send(QUEUE, 2 << 20));
        caller.wasDropped(PROTOCOL, "did not come in pieces");
    }

    @Test
    void connections() throws IOException {
        start("limits.connections", "1");
        Caller second = new Caller(machine);
        second.tell(new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, null, null));
        second.wasDropped(LIMIT, "limits.connections");
        caller.wire.cut();
        Caller.of(machine).succeeds(send(QUEUE, 1));
    }

    @Test
    void sessions() throws IOException {
        start("limits.sessions", "2");
        caller.succeeds(new Request.CloseSession(CALL, TRANSACTED));
        caller.tell(new Request.OpenSession(3, false));
        caller.succeeds(send(QUEUE, 1));
        caller.tell(new Request.OpenSession(4, false));
        caller.wasDropped(LIMIT, "limits.sessions");
    }

    @Test
    void consumers() throws IOException {
        start("limits.consumers", "1");
        caller.consume(QUEUE);
        Request second = new Request.OpenConsumer(CALL, PLAIN, 1, Source.of(QUEUE, null, false));
        caller.isRefused(second, LIMIT, "limits.consumers");
        caller.succeeds(new Request.CloseConsumer(CALL, new Mark(0, 0)));
        caller.succeeds(second);
    }

    @Test
    void destinations() throws IOException {
        start("limits.destinations", "1");
        Address temporary = new Address(Address.Kind.TEMPORARY_TOPIC, "replies");
        caller.succeeds(new Request.CreateTemporary(CALL, temporary, ""));
        caller.isRefused(send(QUEUE, 1), LIMIT, "limits.destinations");
        caller.succeeds(new Request.DeleteTemporary(CALL, temporary));
        caller.succeeds(send(QUEUE, 1));
    }

    @Test
    void temporaries() throws IOException {
        start("limits.temporaries", "1");
        Address first = new Address(Address.Kind.TEMPORARY_TOPIC, "first");
        Request second = new Request.CreateTemporary(CALL, new Address(Address.Kind.TEMPORARY_QUEUE, "second"), "");
        caller.succeeds(new Request.CreateTemporary(CALL, first, ""));
        caller.succeeds(new Request.CreateTemporary(CALL, first, "")); // As after a reconnection.
        caller.isRefused(second, LIMIT, "limits.temporaries");
        caller.succeeds(new Request.DeleteTemporary(CALL, first));
        caller.succeeds(second);
    }

    @Test
    void aTransactionWithTooManySendsRollsBackWhole() throws IOException {
        start("limits.transaction-sends", "1");
        Request commit = new Request.Commit(CALL, TRANSACTED, List.of());
        caller.tell(pipeline(TRANSACTED, 1));
        caller.tell(pipeline(TRANSACTED, 1));
        caller.isRefused(commit, ROLLED_BACK, "limits.transaction-sends");
        caller.succeeds(new Request.Rollback(CALL, TRANSACTED, List.of()));
        caller.tell(pipeline(TRANSACTED, 1));
        caller.succeeds(commit);
        assertThat(queueRow()).containsEntry("CURDEPTH", "1");
    }

    @Test
    void depthCountsUncommittedSends() throws IOException {
        start();
        caller.administer(onQueue(Verb.DEFINE, Map.of("MAXDEPTH", "1")));
        caller.tell(pipeline(TRANSACTED, 1));
        caller.isRefused(send(QUEUE, 1), LIMIT, "MAXDEPTH");
        caller.isRefused(pipeline(PLAIN, 1), LIMIT, "MAXDEPTH");
        caller.succeeds(new Request.Rollback(CALL, TRANSACTED, List.of()));
        caller.succeeds(send(QUEUE, 1));
    }

    /** Each receipt takes a delivery's number, so after a refusal the two sides would mean different messages by one. */
    @Test
    void staleReceiptsThatMemoryCannotHoldEndTheirConnection() throws IOException {
        start(SMALL_HEAP_BYTES, Map.of());
        caller.succeeds(Caller.open(0, Source.of(QUEUE, null, false)));
        List<Receipt> stale = Collections.nCopies(Receipt.MAX_PER_FRAME, new Receipt(1, 1));

        for (int sent = 0; sent < SMALL_HEAP_BYTES / Long.BYTES && !caller.wire.isClosed(); sent += stale.size()) {
            caller.tell(new Request.Reclaim(CALL, 0, stale));
            caller.take(Response.Reclaimed.class);
        }

        caller.wasDropped(LIMIT, "no room for more stale receipts");
        assertThat(machine.owner().broker().ledger().memory().isAmple()).isTrue();
        assertThat(Caller.of(machine).reclaim(QUEUE, stale)).hasSameSizeAs(stale);
    }

    @Test
    void aBackupIsGivenUpWhenMemoryCannotHoldWhatHasChangedSince() throws IOException {
        start(SMALL_HEAP_BYTES, Map.of());
        Caller consumer = Caller.of(machine);
        consumer.succeeds(Caller.open(0, Source.of(QUEUE, null, false)));
        do {
            caller.tell(send(QUEUE, 1));
        } while (!caller.take(Response.Done.class).isEmpty());
        assertThat(caller.one(Response.Failed.class).reason()).contains("memory has no room");
        String token = machine.owner().terms().adminToken();
        caller.tell(new Request.Backup(CALL, token, 0));
        caller.one(Response.Piece.class);

        consumer.grant(Integer.MAX_VALUE); // Each delivery is counted in the index.
        assertThat(consumer.letters()).isNotEmpty();

        caller.isRefused(new Request.Backup(CALL, token, 1), ILLEGAL_STATE, "no memory for the changes");
        assertThat(machine.owner().broker().ledger().memory().footprint().supersededBytes())
                .isZero();
    }

    @Test
    void undefinedQueuesWithoutAutoCreation() throws IOException {
        start("queues.auto-create", "false");
        caller.isRefused(send(QUEUE, 1), INVALID_DESTINATION, "queues.auto-create");
        caller.administer(onQueue(Verb.DEFINE, Map.of()));
        caller.succeeds(send(QUEUE, 1));
    }

    @Test
    void aFullDiskRefusesSendsWhileConsumersDrainIt() throws IOException {
        start(1 << 20, Map.of());
        machine.disk.limitCapacity(20L * SEGMENT_BYTES);
        int bodyBytes = 1000;
        for (int i = 0; i < 2000; i++) {
            caller.tell(send(QUEUE, bodyBytes));
        }
        int accepted = caller.take(Response.Done.class).size();
        assertThat(caller.take(Response.Failed.class)).hasSize(2000 - accepted);
        caller.isRefused(send(QUEUE, bodyBytes), LIMIT, "store is full");

        cutPowerAndStartAgain();
        caller.consume(QUEUE);
        assertThat(caller.take(Response.Deliver.class)).isNotEmpty().hasSize(accepted);
        caller.succeeds(new Request.Commit(CALL, PLAIN, List.of(new Mark(0, accepted))));
        machine.pass(2000);
        caller.succeeds(send(QUEUE, bodyBytes));
    }

    @Test
    void aMessageInPiecesCountsAsAWhole() throws IOException {
        start("limits.message-size", "1MiB");
        for (int i = 0; i < 3; i++) {
            caller.tell(new Request.Piece(PLAIN, true, new byte[400_000]));
        }
        assertThat(machine.state().messages().size()).isZero();
        caller.isRefused(send(QUEUE, 1), LIMIT, "limits.message-size");
        caller.tell(new Request.Piece(PLAIN, true, new byte[600_000]));
        caller.isRefused(send(QUEUE, 600_000), LIMIT, "limits.message-size");
        caller.succeeds(send(QUEUE, 600_000));
        assertThat(machine.state().messages().size()).isOne();
    }

    @Test
    void aFrameLongerThanAnyRequest() throws IOException {
        start();
        caller.tell(send(QUEUE, Bounds.REQUEST_BYTES));
        caller.wasDropped(PROTOCOL, "over the limit");
    }

    @Test
    void unconfirmedCalls() throws IOException {
        start(1 << 20, HEAP_BYTES, Map.of());
        Caller client = Caller.of(machine, IDENTITY);
        for (int call = 1; call <= Bounds.UNCONFIRMED_CALLS; call++) {
            client.wire.write(new Request.Commit(call, PLAIN, List.of()));
        }
        Request oneMore = new Request.Commit(Bounds.UNCONFIRMED_CALLS + 1, PLAIN, List.of());
        client.isRefused(oneMore, LIMIT, "calls open");
        assertThat(client.take(Response.Done.class)).hasSize(Bounds.UNCONFIRMED_CALLS);
        client.tell(new Request.Confirm(2));
        client.succeeds(oneMore);
    }
}
