package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static dev.detent.wire.Refusal.Code.INVALID_SELECTOR;
import static dev.detent.wire.Refusal.Code.IN_USE;
import static dev.detent.wire.Refusal.Code.NOT_EMPTY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TransfersTest extends MachineFixture {
    @BeforeEach
    void startEngine() throws IOException {
        start();
        define(Subject.QUEUE, "orders", "BOTHRESH=1");
        define(Subject.QUEUE, "other");
    }

    @Test
    void aMoveKeepsOrderPriorityLifetimeAndDelayAcrossAPowerCut() throws IOException {
        caller.succeeds(sendOf(note(QUEUE)));
        caller.succeeds(sendOf(note(QUEUE).lifetime(5000)));
        caller.succeeds(sendOf(note(QUEUE).priority(9)));
        caller.succeeds(sendOf(note(QUEUE).delay(6000)));

        assertThat(sum(caller.administer(move()), "MOVED")).isEqualTo(4);
        assertThat(queueRow()).containsEntry("MOVED", "4");
        cutPowerAndStartAgain();

        assertThat(depthOf("orders")).isZero();
        assertThat(lettersOn("other")).containsExactly(2, 0, 1);
        machine.pass(6000);
        assertThat(lettersOn("other")).containsExactly(2, 0, 3);
    }

    @Test
    void aMovedMessageThatWasSeenIsStillFlagged() throws IOException {
        alter(Subject.QUEUE, "orders", "BOTHRESH=0");
        caller.succeeds(send(QUEUE, 1));
        caller.succeeds(Caller.open(0, Source.of(QUEUE, null, false)));
        caller.grant(1);
        caller.one(Response.Deliver.class);
        caller.succeeds(new Request.CloseConsumer(CALL, new Mark(0, 1)));
        caller.succeeds(new Request.Rollback(CALL, Caller.PLAIN, List.of(new Mark(0, 1))));

        caller.administer(move());
        cutPowerAndStartAgain();

        caller.consume(Address.queue("other"));
        assertThat(caller.one(Response.Deliver.class).parcel().deliveryCount()).isEqualTo(2);
    }

    @Test
    void messagesFromAFifoQueueGetTheirPrioritiesBack() throws IOException {
        alter(Subject.QUEUE, "orders", "MSGDLVSQ=FIFO");
        caller.succeeds(sendOf(note(Address.queue("other")).priority(4)));
        caller.succeeds(sendOf(note(QUEUE).priority(1)));
        caller.succeeds(sendOf(note(QUEUE).priority(9)));
        cutPowerAndStartAgain();

        caller.administer(move("ADD=YES"));

        assertThat(lettersOn("other")).containsExactly(2, 0, 1);
    }

    @Test
    void aDeepColdQueueMovesBySelectorInSteps() throws IOException {
        IntStream.range(0, 6000).forEach(i -> caller.tell(pipeline(Caller.TRANSACTED, 400)));
        caller.succeeds(new Request.Commit(CALL, Caller.TRANSACTED, List.of()));
        cutPowerAndStartAgain();

        List<Map<String, String>> steps = caller.administer(move("SELECTOR=" + Letter.EVEN));

        assertThat(steps).hasSizeGreaterThan(2);
        assertThat(sum(steps, "MOVED")).isEqualTo(3000);
        assertThat(lettersOn("other")).startsWith(0, 2, 4);
        assertThat(lettersOn("orders")).startsWith(1, 3, 5);
    }

    @Test
    void aMoveIsRefusedBeforeItStartsIfItCouldSurprise() {
        caller.succeeds(send(QUEUE, 1));
        caller.succeeds(send(Address.queue("other"), 1));

        caller.isRefused(move(), NOT_EMPTY, "other");
        caller.isRefused(move("ADD=YES", "SELECTOR=a ="), INVALID_SELECTOR, "");
        caller.isRefused(move("COLOUR=red"), INVALID_REQUEST, "COLOUR");
        caller.isRefused(command(Verb.MOVE, Subject.QUEUE, "orders", "TOQLOCAL=orders"), INVALID_REQUEST, "another");
        caller.consume(QUEUE);
        caller.isRefused(move("ADD=YES"), IN_USE, "hold messages");
    }

    @Test
    void aMoveThatFillsItsTargetSaysHowFarItGot() {
        alter(Subject.QUEUE, "other", "MAXDEPTH=2");
        IntStream.range(0, 3).forEach(i -> caller.succeeds(send(QUEUE, 1)));

        AdminResult result = caller.administerAll(List.of(move())).get(0);

        assertThat(result.refusal()).hasMessageContaining("MAXDEPTH is 2");
        assertThat(sum(result.rows(), "MOVED")).isEqualTo(2);
        assertThat(lettersOn("orders")).containsExactly(2);
    }

    @Test
    void aDeadLetterGoesBackAsItWasAndFlaggedAsARepeat() throws IOException {
        Note chosen = note(QUEUE).with("a", 1);
        caller.succeeds(sendOf(chosen));
        caller.succeeds(sendOf(note(QUEUE)));
        failOn(Source.of(QUEUE, null, false), 2);

        assertThat(sum(redrive("SELECTOR=JMSMessageID = '" + chosen.id() + "'"), "MOVED"))
                .isOne();
        cutPowerAndStartAgain();

        assertThat(lettersOn(DEAD_LETTERS.name())).containsExactly(1);
        caller.consume(QUEUE);
        Response.Deliver delivery = caller.one(Response.Deliver.class);
        assertThat(delivery.parcel().message()).isEqualTo(chosen.bytes());
        assertThat(delivery.parcel().deliveryCount()).isEqualTo(2);
    }

    @Test
    void aSubscriptionsDeadLetterGoesBackToItAlone() {
        alter(Subject.MODEL, "SYSTEM.DURABLE.MODEL.QUEUE", "BOTHRESH=1");
        define(Subject.SUBSCRIPTION, "failing", "TOPICSTR=news");
        define(Subject.SUBSCRIPTION, "sound", "TOPICSTR=news");
        caller.succeeds(send(TOPIC, 1));
        failOn(new Source(TOPIC, null, false, "failing", true, true), 1);

        redrive();

        assertThat(caller.administer(AdminCommand.display(Subject.SUBSCRIPTION_STATUS, "*")))
                .extracting(row -> row.get("CURDEPTH"))
                .containsExactly("1", "1");
    }

    @Test
    void aDeadLetterIsNotStrandedInASubscriptionThatNowForwards() {
        alter(Subject.MODEL, "SYSTEM.DURABLE.MODEL.QUEUE", "BOTHRESH=1");
        define(Subject.SUBSCRIPTION, "failing", "TOPICSTR=news");
        caller.succeeds(send(TOPIC, 1));
        failOn(new Source(TOPIC, null, false, "failing", true, true), 1);
        caller.administer(command(Verb.DELETE, Subject.SUBSCRIPTION, "failing"));
        define(Subject.SUBSCRIPTION, "failing", "TOPICSTR=news", "DEST=other");

        assertThat(sum(redrive(), "SKIPPED")).isOne();
        assertThat(depthOf(DEAD_LETTERS.name())).isOne();
    }

    @Test
    void whatHasNowhereToGoBackToStaysAndIsCounted() {
        caller.succeeds(send(QUEUE, 1));
        failOn(Source.of(QUEUE, null, false), 1);
        alter(Subject.QUEUE, "orders", "PUT=DISABLED");
        caller.succeeds(send(DEAD_LETTERS, 1));
        caller.succeeds(
                sendOf(note(DEAD_LETTERS).with("JMS_Detent_DeadLetterOrigin", "queue SYSTEM.ADMIN.COMMAND.QUEUE")));

        assertThat(sum(redrive(), "SKIPPED")).isEqualTo(3);
        assertThat(depthOf(DEAD_LETTERS.name())).isEqualTo(3);
    }

    private void failOn(Source source, int deliveries) {
        caller.consume(source);
        caller.rollBack(deliveries);
        caller.succeeds(new Request.CloseConsumer(CALL, new Mark(0, deliveries)));
    }

    private List<Map<String, String>> redrive(String... options) {
        return caller.administer(command(Verb.REDRIVE, Subject.QUEUE, DEAD_LETTERS.name(), options));
    }

    private static AdminCommand move(String... options) {
        return command(Verb.MOVE, Subject.QUEUE, "orders", options).with("TOQLOCAL", "other");
    }

    private static int sum(List<Map<String, String>> rows, String key) {
        return rows.stream().mapToInt(row -> Integer.parseInt(row.get(key))).sum();
    }
}
