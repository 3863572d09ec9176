package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.STOPPING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is kept for a client that has vanished, and for how long. */
class AccountsTest extends MachineFixture {
    private static final long LINGER = 10_000;
    private static final long LEASE = 15 * 60_000;
    private static final Address REPLIES = new Address(Address.Kind.TEMPORARY_QUEUE, "replies");

    private Caller client;

    @BeforeEach
    void connect() throws IOException {
        start();
        client = Caller.of(machine, IDENTITY);
    }

    @Test
    void aReturnEndsTheOldConnectionAndListsTheUnconfirmedCalls() {
        assertThat(client.welcome.past()).isNull();
        client.succeeds(new Request.SetClientId(CALL, "desk"));
        client.succeeds(new Request.Commit(2, PLAIN, List.of()));
        client.tell(new Request.Confirm(3));
        client.succeeds(new Request.Send(3, true, PLAIN, letter(QUEUE, 0, 1)));
        client.tell(new Request.Send(4, false, PLAIN, letter(QUEUE, 0, 1)));
        client.isRefused(new Request.DeleteTemporary(5, REPLIES), INVALID_DESTINATION, "deleted");

        Caller again = Caller.of(machine, IDENTITY);
        client.wasDropped(STOPPING, "newer connection");
        assertThat(again.welcome.past().completed()).containsExactly(3L);
        assertThat(again.welcome.past().lastPipelined()).isEqualTo(4);
        again.succeeds(new Request.SetClientId(CALL, "desk"));
    }

    @Test
    void outcomesLastForTheLease() {
        client.succeeds(send(QUEUE, 1));
        assertThat(returnAfter(LEASE - 1).completed()).containsExactly(CALL);
        assertThat(returnAfter(LEASE - 1).completed()).containsExactly(CALL);
        assertThat(returnAfter(LEASE)).isNull();
    }

    @Test
    void aClientThatMissesTheNewsOfItsLapseCanStillTell() throws IOException {
        long first = client.welcome.accountOpenedAt();
        client.succeeds(send(QUEUE, 1));
        cutPowerAndStartAgain();
        returnAfter(0);
        assertThat(client.welcome.accountOpenedAt()).isEqualTo(first);

        assertThat(returnAfter(LEASE)).isNull();
        assertThat(returnAfter(0).completed()).isEmpty();
        assertThat(client.welcome.accountOpenedAt()).isNotEqualTo(first);
    }

    @Test
    void outcomesOutliveTheLogThatFirstHeldThem() throws IOException {
        client.succeeds(send(QUEUE, 1));
        caller.succeeds(send(QUEUE, 3 * SEGMENT_BYTES));
        assertThat(machine.census.counts()).containsKey(Census.Event.CHECKPOINT);
        cutPowerAndStartAgain();
        assertThat(returnAfter(0).completed()).containsExactly(CALL);
    }

    @Test
    void theEnginesDowntimeEndsNoLease() throws IOException {
        client.succeeds(send(QUEUE, 1));
        machine.kill();
        machine.pass(2 * LEASE);
        startAgain();
        assertThat(returnAfter(LEASE - 1).completed()).containsExactly(CALL);
    }

    @Test
    void aTemporaryQueueLingersWithItsMessages() {
        client.succeeds(new Request.CreateTemporary(CALL, REPLIES, ""));
        client.wire.cut();
        caller.succeeds(send(REPLIES, 1));
        returnAfter(LINGER - 1);
        client.succeeds(new Request.CreateTemporary(CALL, REPLIES, ""));
        client.consume(REPLIES);
        assertThat(client.letters()).containsExactly(0);

        returnAfter(LINGER);
        caller.isRefused(send(REPLIES, 1), INVALID_DESTINATION, "deleted");
        assertThat(engineRow()).containsEntry("DISCARDED", "1");
    }

    @ParameterizedTest
    @ValueSource(longs = {LINGER - 1, LINGER})
    void aNonDurableSubscriptionLingersToo(long absence) {
        client.consume(TOPIC);
        client.wire.cut();
        caller.succeeds(send(TOPIC, 1));
        returnAfter(absence);
        client.consume(TOPIC);
        assertThat(client.letters()).hasSize(absence < LINGER ? 1 : 0);
    }

    @Test
    void aSubscriptionThatIsNotOpenedAgainEndsWithTheReconnection() {
        client.consume(TOPIC);
        returnAfter(1);
        assertThat(engineRow()).containsEntry("SUBSCRIPTIONS", "1");
        client.tell(new Request.Restored());
        assertThat(engineRow()).containsEntry("SUBSCRIPTIONS", "0");
    }

    @Test
    void nothingIsKeptAfterAGoodbye() {
        client.succeeds(new Request.CreateTemporary(CALL, REPLIES, ""));
        client.succeeds(new Request.Goodbye(CALL));
        caller.isRefused(send(REPLIES, 1), INVALID_DESTINATION, "deleted");
        assertThat(returnAfter(0)).isNull();
    }

    private Response.Welcome.Past returnAfter(long millis) {
        client.wire.cut();
        machine.pass(millis);
        client = Caller.of(machine, IDENTITY);
        return client.welcome.past();
    }
}
