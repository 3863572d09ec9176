package dev.detent.runtime;

import static dev.detent.wire.Refusal.Code.LIMIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.frame.Request;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Performance events, and the statistics that go with them. */
class EventsTest extends MachineFixture {
    private static final String EVENTS = "SYSTEM.ADMIN.PERFM.EVENT";
    private static final int HIGH = 2224;
    private static final int LOW = 2225;
    private static final int FULL = 2053;
    private static final int SERVICE_HIGH = 2226;
    private static final int SERVICE_OK = 2227;
    private static final long HOUR = 3_600_000;

    private int got;

    @BeforeEach
    void enableEvents() throws IOException {
        start();
        alter(Subject.ENGINE, "", "PERFMEV=ENABLED");
        define(Subject.QUEUE, "orders");
        caller.consume(QUEUE);
    }

    @Test
    void eachDepthEventDisarmsItselfAndArmsTheOthers() throws IOException {
        alter(Subject.QUEUE, "orders", "MAXDEPTH=5", "QDPHIEV=ENABLED");
        put(3);
        assertThat(reasons()).isEmpty();
        put(2);
        caller.isRefused(send(QUEUE, 1), LIMIT, "full");
        caller.isRefused(send(QUEUE, 1), LIMIT, "full");
        get(3);
        assertThat(reasons()).containsExactly(HIGH, FULL);

        get(2);
        assertThat(reasons()).containsExactly(HIGH, FULL, LOW);
        cutPowerAndStartAgain();
        assertThat(queueRow())
                .containsAllEntriesOf(Map.of("QDPHIEV", "ENABLED", "QDPLOEV", "DISABLED", "QDPMAXEV", "ENABLED"));
    }

    @Test
    void anEventNamesItsQueueAndCarriesTheStatistics() {
        alter(Subject.QUEUE, "orders", "MAXDEPTH=5", "QDPHIEV=ENABLED");
        put(2);
        get(1);
        machine.pass(7000);
        put(3);

        ByteBuffer event = bodyOf(browse(EVENTS).get(0));
        assertThat(IntStream.of(0, 12, 32).map(event::getInt)).containsExactly(7, 45, 6);
        assertThat(event.getInt(36 + 68 + 8)).isEqualTo(2002);
        assertThat(event.get(36 + 68 + 20)).isEqualTo((byte) 'o');
        assertThat(IntStream.range(0, 4).map(i -> event.getInt(36 + 2 * 68 + 16 * i + 12)))
                .containsExactly(7, 4, 5, 1);
    }

    @Test
    void noneIsRaisedWithoutTheEnginesSwitch() {
        alter(Subject.ENGINE, "", "PERFMEV=DISABLED");
        alter(Subject.QUEUE, "orders", "MAXDEPTH=1", "QDPHIEV=ENABLED");
        put(1);

        assertThat(reasons()).isEmpty();
        assertThat(queueRow()).containsEntry("QDPHIEV", "ENABLED");
    }

    @Test
    void anEventThatItsQueueRefusesIsCounted() {
        alter(Subject.QUEUE, EVENTS, "MAXDEPTH=0");
        alter(Subject.QUEUE, "orders", "MAXDEPTH=1", "QDPHIEV=ENABLED");
        put(1);

        assertThat(engineRow()).containsEntry("DROPPEDEVENTS", "1");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, HOUR, -HOUR, 9000 * HOUR})
    void theServiceIntervalKeepsItsLengthAcrossAClockStep(long step) {
        alter(Subject.QUEUE, "orders", "QSVCINT=1000", "QSVCIEV=HIGH");
        machine.pass(5000);
        put(4);
        machine.wallOffset += step;
        machine.pass(1000);
        get(1);
        machine.pass(1000);
        assertThat(reasons()).isEmpty();

        machine.pass(1);
        assertThat(reasons()).containsExactly(SERVICE_HIGH);
        get(1);
        assertThat(reasons()).containsExactly(SERVICE_HIGH);

        machine.wallOffset -= 2 * step;
        machine.pass(1000);
        get(2);
        machine.pass(5000);
        assertThat(reasons()).containsExactly(SERVICE_HIGH, SERVICE_OK);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3000})
    void aMessageHasNoAgeUntilItsDeliveryDelayIsOver(int scheduled) {
        for (int i = 0; i < scheduled; i++) {
            caller.tell(new Request.Send(
                    0, false, Caller.TRANSACTED, note(QUEUE).delay(HOUR).bytes()));
        }
        caller.succeeds(new Request.Commit(Caller.CALL, Caller.TRANSACTED, List.of()));
        machine.pass(HOUR - 5000);
        assertThat(queueRow()).containsEntry("MSGAGE", "0").containsEntry("DELAYED", "" + scheduled);

        put(1);
        machine.pass(2000);
        assertThat(queueRow()).containsEntry("MSGAGE", "2");
        get(1);
        machine.pass(5000);
        assertThat(queueRow()).containsEntry("MSGAGE", "2").containsEntry("DELAYED", "0");
        get(1);
        assertThat(queueRow()).containsEntry("QTIME", "2000000, 2000000");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, HOUR, -HOUR, 9000 * HOUR})
    void agesAndQueueTimesAreTrueAcrossAClockStep(long step) {
        assertThat(queueRow()).containsAllEntriesOf(Map.of("QTIME", "", "LASTPUT", "", "MSGAGE", "0"));
        put(1);
        machine.pass(1400);
        caller.succeeds(sendOf(note(QUEUE).priority(9)));
        String putAt = Instant.ofEpochMilli(machine.wallMillis()).toString();
        machine.wallOffset += step;
        machine.pass(1600);
        assertThat(queueRow()).containsEntry("MSGAGE", "3");

        get(1);
        assertThat(queueRow()).containsEntry("QTIME", "3000000, 3000000").containsEntry("MSGAGE", "1");
        get(1);
        assertThat(queueRow())
                .containsEntry("QTIME", "2912500, 2994531")
                .containsEntry("LASTPUT", putAt)
                .containsEntry(
                        "LASTGET", Instant.ofEpochMilli(machine.wallMillis()).toString());
    }

    @Test
    void aMessageKeepsItsAgeAcrossARestart() throws IOException {
        put(1);
        machine.pass(4000);
        machine.kill();
        machine.pass(3000);
        startAgain();

        assertThat(queueRow()).containsEntry("MSGAGE", "7");
    }

    @Test
    void resettingReturnsThePeriodAndStartsAnother() {
        put(3);
        get(2);
        machine.pass(2000);

        assertThat(reset())
                .containsAllEntriesOf(Map.of("RESETINT", "2", "HIQDEPTH", "3", "MSGSIN", "3", "MSGSOUT", "2"));
        assertThat(reset())
                .containsAllEntriesOf(Map.of("RESETINT", "0", "HIQDEPTH", "1", "MSGSIN", "0", "MSGSOUT", "0"));
    }

    private Map<String, String> reset() {
        return caller.administer(command(Verb.RESET, Subject.QUEUE_STATUS, "ord*"))
                .get(0);
    }

    private void put(int count) {
        IntStream.range(0, count).forEach(i -> caller.succeeds(send(QUEUE, 1)));
    }

    private void get(int count) {
        got += count;
        caller.tell(new Request.Acknowledge(new Mark(0, got)));
    }

    private List<Integer> reasons() {
        return browse(EVENTS).stream().map(event -> bodyOf(event).getInt(28)).toList();
    }

    private static ByteBuffer bodyOf(EncodedMessage message) {
        return ByteBuffer.wrap(message.bytes()).position(message.bodyOffset()).slice();
    }
}
