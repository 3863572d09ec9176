package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.TRANSACTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Mark;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.mq.TriggerMessage;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TriggersTest extends MachineFixture {
    private static final Address INITIATION = Address.queue("init");

    private Caller monitor;

    @BeforeEach
    void startAMonitor() throws IOException {
        start();
        define(Subject.PROCESS, "run", "APPLICID=report", "USERDATA=größe");
        define(Subject.QUEUE, "orders", "TRIGGER=YES", "INITQ=init", "PROCESS=run", "TRIGDATA=now");
        openMonitor();
    }

    @Test
    void theMessageHasMqsLayoutAndEachTextAsAProperty() {
        put();

        EncodedMessage message =
                new EncodedMessage(monitor.one(Response.Deliver.class).parcel().message());
        int body = message.bodyOffset();
        assertThat(message.bytes().length - body).isEqualTo(684);
        assertThat(new String(message.bytes(), body, 4, UTF_8)).isEqualTo("TM  ");
        assertThat(new String(message.bytes(), body + 8, 48, UTF_8)).isEqualTo("orders" + " ".repeat(42));
        assertThat(new String(message.bytes(), body + 172, 256, UTF_8).strip()).isEqualTo("report");
        assertThat(message.properties())
                .containsEntry(TriggerMessage.USER_DATA, "größe")
                .containsEntry(TriggerMessage.TRIGGER_DATA, "now");
        assertThat(message.header().persistent()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 3_600_000, -3_600_000, 400 * 86_400_000L})
    void firstFiresAgainOnlyOnAPutAfterTheIntervalWhateverTheWallClockDoes(long step) {
        alter(Subject.ENGINE, "", "TRIGINT=1000");
        put();
        assertThat(fired()).isOne();

        machine.wallOffset += step;
        machine.pass(999);
        put();
        machine.pass(1);
        assertThat(fired()).isZero();

        put();
        put();
        assertThat(fired()).isOne();
    }

    @Test
    void firstWaitsForTheLastConsumerToClose() {
        caller.consume(QUEUE);
        put();
        assertThat(fired()).isZero();

        caller.succeeds(new Request.CloseConsumer(CALL, new Mark(0, 0)));
        assertThat(fired()).isOne();
    }

    @Test
    void aMessageThatComesBackAfterItsConsumerHasClosedIsNotStranded() {
        caller.consume(QUEUE);
        put();
        caller.succeeds(new Request.CloseConsumer(CALL, new Mark(0, 1)));
        assertThat(fired()).isZero();

        caller.succeeds(new Request.CloseSession(CALL, Caller.PLAIN));
        assertThat(fired()).isOne();
    }

    @Test
    void everyFiresForEachCommittedMessageOfEnoughPriorityEvenWithAConsumer() {
        alter(Subject.QUEUE, "orders", "TRIGTYPE=EVERY", "TRIGMPRI=4");
        caller.consume(QUEUE);
        caller.succeeds(sendOf(note(QUEUE).priority(3)));
        caller.tell(pipeline(TRANSACTED, 1));
        caller.tell(pipeline(TRANSACTED, 1));
        assertThat(fired()).isZero();

        caller.succeeds(new Request.Commit(CALL, TRANSACTED, List.of()));
        assertThat(fired()).isEqualTo(2);
    }

    @Test
    void depthFiresOnceAndTurnsTriggeringOffForGood() throws IOException {
        alter(Subject.QUEUE, "orders", "TRIGTYPE=DEPTH", "TRIGDPTH=2", "TRIGMPRI=4");
        caller.succeeds(sendOf(note(QUEUE).priority(3)));
        put();
        assertThat(fired()).isZero();

        put();
        put();
        assertThat(fired()).isOne();
        cutPowerAndStartAgain();
        assertThat(queueRow()).containsEntry("TRIGGER", "NO");

        openMonitor();
        alter(Subject.QUEUE, "orders", "TRIGGER=YES");
        assertThat(fired()).isOne();
    }

    @Test
    void aDelayedMessageFiresWhenItCanBeDelivered() {
        caller.succeeds(sendOf(note(QUEUE).delay(500)));
        machine.pass(499);
        assertThat(fired()).isZero();

        machine.pass(1);
        assertThat(fired()).isOne();
    }

    @Test
    void aMonitorThatOpensLaterHearsOfWaitingMessages() throws IOException {
        cutPowerAndStartAgain();
        put();
        assertThat(depthOf("init")).isZero();

        openMonitor();
        assertThat(fired()).isOne();
    }

    @Test
    void nothingFiresUntilTheProcessIsDefinedAndGetsAreEnabled() {
        alter(Subject.QUEUE, "orders", "PROCESS=later", "GET=DISABLED");
        put();
        alter(Subject.QUEUE, "orders", "GET=ENABLED");
        assertThat(fired()).isZero();

        define(Subject.PROCESS, "later");
        assertThat(fired()).isOne();
        define(Subject.PROCESS, "unrelated");
        assertThat(fired()).isZero();
    }

    @Test
    void aFullInitiationQueueDelaysATriggerButLosesNone() {
        alter(Subject.QUEUE, "init", "MAXDEPTH=1");
        alter(Subject.QUEUE, "orders", "TRIGTYPE=EVERY");
        put();
        put();
        assertThat(fired()).isOne();

        monitor.tell(new Request.Acknowledge(new Mark(0, 1)));
        machine.pass(1000);
        assertThat(fired()).isOne();
    }

    private void openMonitor() {
        monitor = Caller.of(machine);
        monitor.consume(INITIATION);
    }

    private void put() {
        caller.succeeds(send(QUEUE, 1));
    }

    private int fired() {
        return monitor.take(Response.Deliver.class).size();
    }
}
