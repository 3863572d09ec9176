package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.BodyKind;
import dev.detent.wire.message.EncodedMessage;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CappedExpiryTest extends MachineFixture {
    private static final Address REPORTS = Address.queue("reports");
    private static final String REPORT = "JMS_IBM_Report_Expiration";

    @BeforeEach
    void startEngine() throws IOException {
        start();
        define(Subject.QUEUE, "orders");
        define(Subject.QUEUE, "reports");
    }

    @ParameterizedTest
    @CsvSource({
        "0,     NOLIMIT, NOLIMIT, 0",
        "0,     NOLIMIT, 600,     60000",
        "90000, NOLIMIT, 600,     60000",
        "500,   20,      600,     500",
        "90000, 20,      600,     2000",
        "0,     900,     600,     60000",
        "0,     900,     NOLIMIT, 90000"
    })
    void aLifetimeIsTheLeastOnThePath(long asked, String ofAlias, String ofQueue, long expected) {
        define(Subject.ALIAS, "in", "TARGET=orders", "CAPEXPRY=" + ofAlias);
        alter(Subject.QUEUE, "orders", "CAPEXPRY=" + ofQueue);
        caller.succeeds(sendOf(note(Address.queue("in")).lifetime(asked)));
        caller.consume(QUEUE);

        Response.Deliver delivery = caller.one(Response.Deliver.class);
        assertThat(delivery.lifetime()).isEqualTo(expected);
        assertThat(new EncodedMessage(delivery.parcel().message()).header().expiration())
                .isEqualTo(expected == 0 ? 0 : Note.SENT_AT + expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"CAPEXPRY=600", "CUSTOM=CAPEXPRY(600)", "CUSTOM= capexpry ( 600 ) "})
    void bothFormsSetOneCapForGoodAndLeaveQueuedMessagesAlone(String attribute) throws IOException {
        caller.succeeds(sendOf(note(QUEUE)));
        alter(Subject.QUEUE, "orders", attribute);
        cutPowerAndStartAgain();
        caller.succeeds(sendOf(note(QUEUE)));
        alter(Subject.QUEUE, "orders", "CAPEXPRY=NOLIMIT");

        machine.pass(59_999);
        assertThat(lettersOn("orders")).containsExactly(0, 1);
        machine.pass(1);
        assertThat(queueRow()).containsEntry("CURDEPTH", "1").containsEntry("EXPIRED", "1");
    }

    @ParameterizedTest
    @CsvSource({"CAPEXPRY=0, a number from 1", "CAPEXPRY=ASPARENT, Only a topic", "CUSTOM=COLOUR(RED), CAPEXPRY(600)"})
    void aBadCapIsRefused(String attribute, String words) {
        caller.isRefused(command(Verb.ALTER, Subject.QUEUE, "orders", attribute), INVALID_REQUEST, words);
    }

    @Test
    void expiryKeepsUpWithASenderThatFillsEveryTurn() {
        alter(Subject.QUEUE, "orders", "CAPEXPRY=1");
        for (int turn = 0; turn < 20; turn++) {
            IntStream.range(0, 1000)
                    .forEach(i -> caller.wire.write(new Request.Send(
                            0, false, Caller.PLAIN, note(QUEUE).nonPersistent().bytes())));
            caller.wire.carryToEngine(Integer.MAX_VALUE);
            machine.owner().broker().step();
            machine.scheduler.advanceTo(machine.now() + 100);
        }

        assertThat(machine.state().entries()).isEqualTo(1000);
    }

    @Test
    void aDelayBeyondTheCapFailsTheSend() {
        alter(Subject.QUEUE, "orders", "CAPEXPRY=10");

        caller.isRefused(sendOf(note(QUEUE).delay(1001)), INVALID_REQUEST, "CAPEXPRY gives it 1000 ms");
        assertThat(depthOf("orders")).isZero();
    }

    @ParameterizedTest
    @CsvSource({"sport, 5000", "news, 1000", "news/a/b, 1000", "news/long/b, 9000", "news/kept/b, 0"})
    void aTopicsCapComesFromTheNearestObjectThatHasOne(String topic, long expected) {
        alter(Subject.TOPIC, "SYSTEM.BASE.TOPIC", "CAPEXPRY=50");
        define(Subject.TOPIC, "NEWS", "TOPICSTR=news", "CAPEXPRY=10");
        define(Subject.TOPIC, "A", "TOPICSTR=news/a");
        define(Subject.TOPIC, "LONG", "TOPICSTR=news/long", "CAPEXPRY=90");
        define(Subject.TOPIC, "KEPT", "TOPICSTR=news/kept", "CAPEXPRY=NOLIMIT");
        caller.consume(Address.topic("#"));

        caller.succeeds(sendOf(note(Address.topic(topic))));

        assertThat(caller.one(Response.Deliver.class).lifetime()).isEqualTo(expected);
    }

    @Test
    void eachCopyOfALargePublicationGetsItsOwnQueuesCap() throws IOException {
        alter(Subject.QUEUE, "orders", "CAPEXPRY=10");
        define(Subject.SUBSCRIPTION, "capped", "TOPICSTR=news", "DEST=orders");
        define(Subject.SUBSCRIPTION, "free", "TOPICSTR=news", "DEST=reports");
        caller.tell(new Request.Piece(Caller.PLAIN, true, new byte[] {7}));
        caller.succeeds(sendOf(note(TOPIC)));
        assertThat(browse("orders").get(0).header().timeToLive()).isEqualTo(1000);

        machine.pass(1000);
        cutPowerAndStartAgain();
        machine.pass(1000);

        assertThat(depthOf("orders")).isZero();
        caller.consume(REPORTS);
        long key = caller.one(Response.Deliver.class).parcel().key();
        caller.tell(new Request.Fetch(CALL, 0, null, key, 0));
        assertThat(caller.one(Response.Piece.class).bytes()).containsExactly(7);
    }

    @Test
    void expiredMessagesGoToTheExpiryQueueFromDiskAndNeverExpireThere() throws IOException {
        alter(Subject.QUEUE, "orders", "CAPEXPRY=10", "EXPQNAME=expired");
        define(Subject.QUEUE, "expired", "CAPEXPRY=1");
        IntStream.range(0, 50).forEach(i -> caller.succeeds(send(QUEUE, 100)));
        cutPowerAndStartAgain();

        machine.pass(60_000);

        assertThat(queueRow()).containsEntry("CURDEPTH", "0").containsEntry("EXPIRED", "50");
        assertThat(browse("expired"))
                .hasSize(50)
                .allSatisfy(message -> assertThat(message.properties())
                        .containsEntry("JMS_Detent_DeadLetterOrigin", "queue orders")
                        .containsEntry("JMS_Detent_DeadLetterReason", "It expired"));
    }

    @Test
    void aQueueThatIsItsOwnExpiryQueueDoesNotGetItsExpiredMessagesBack() {
        alter(Subject.QUEUE, "orders", "CAPEXPRY=10", "EXPQNAME=orders");
        caller.succeeds(send(QUEUE, 100));

        machine.pass(2000);

        assertThat(queueRow()).containsEntry("CURDEPTH", "0").containsEntry("EXPIRED", "1");
        assertThat(browse("SYSTEM.DEAD.LETTER.QUEUE")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"2097152, NONE, 0", "6291456, BYTES, 100", "14680064, BYTES, 300"})
    void aSenderCanAskForAReport(int option, BodyKind kind, int bodyBytes) throws IOException {
        Note note =
                note(QUEUE).lifetime(1000).replyTo(REPORTS).with(REPORT, option).body(300);
        caller.succeeds(sendOf(note));
        caller.succeeds(sendOf(note(QUEUE).lifetime(1000).replyTo(REPORTS)));
        cutPowerAndStartAgain();

        machine.pass(1000);

        assertThat(browse("reports")).singleElement().satisfies(report -> {
            assertThat(report.header().correlationText()).isEqualTo(note.id().toString());
            assertThat(report.header().kind()).isEqualTo(kind);
            assertThat(report.bytes().length - report.bodyOffset()).isEqualTo(bodyBytes);
            assertThat(report.properties())
                    .containsEntry("JMS_IBM_Feedback", 258)
                    .containsEntry("JMS_IBM_MsgType", 4)
                    .doesNotContainKey(REPORT);
        });
    }

    @Test
    void whatExpiresInAClientsBufferIsReportedToo() {
        caller.succeeds(sendOf(note(QUEUE).lifetime(1000).replyTo(REPORTS).with(REPORT, 2097152)));
        caller.consume(QUEUE);

        machine.pass(1000);
        caller.tell(new Request.Expired(new Mark(0, 1)));

        assertThat(depthOf("reports")).isOne();
        assertThat(queueRow()).containsEntry("EXPIRED", "1");
    }

    @Test
    void aReportThatCannotBeDeliveredIsCountedAndHoldsUpNothing() {
        Address commands = Address.queue("SYSTEM.ADMIN.COMMAND.QUEUE");
        caller.succeeds(sendOf(note(QUEUE).lifetime(1).replyTo(commands).with(REPORT, 14680064)));

        machine.pass(1);

        assertThat(engineRow()).containsEntry("DROPPEDEVENTS", "1").containsEntry("MESSAGES", "0");
    }
}
