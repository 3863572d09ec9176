package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INHIBITED;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static dev.detent.wire.Refusal.Code.IN_USE;
import static dev.detent.wire.Refusal.Code.LIMIT;
import static dev.detent.wire.Refusal.Code.NOT_AUTHORISED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What attributes do to traffic. */
class AttributesTest extends MachineFixture {
    private static final Address ALIAS = Address.queue("in");
    private static final Address COMMANDS = Address.queue("SYSTEM.ADMIN.COMMAND.QUEUE");

    @BeforeEach
    void startEngine() throws IOException {
        start();
        define(Subject.QUEUE, "orders");
        define(Subject.ALIAS, "in", "TARGET=orders");
    }

    @ParameterizedTest
    @CsvSource({"QUEUE, orders", "ENGINE, ''"})
    void theLongestMessageIsCountedWithoutItsHeader(Subject subject, String name) {
        alter(subject, name, "MAXMSGL=100");

        caller.succeeds(sendOf(note(QUEUE).body(100)));
        caller.isRefused(sendOf(note(QUEUE).body(101)), LIMIT, "MAXMSGL is 100");
        caller.isRefused(sendOf(note(ALIAS).body(100).with("a", 1)), LIMIT, "MAXMSGL");
    }

    @Test
    void aSenderIsToldNotToPipelineWhereALimitCouldRefuse() {
        caller.tell(send(QUEUE, 1));
        assertThat(caller.one(Response.Done.class).limited()).isFalse();
        caller.take(Response.RulesChanged.class);

        alter(Subject.QUEUE, "orders", "MAXDEPTH=5");

        caller.one(Response.RulesChanged.class);
        caller.tell(send(QUEUE, 1));
        assertThat(caller.one(Response.Done.class).limited()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"QUEUE, orders", "ALIAS, in"})
    void disabledPutsAreRefused(Subject subject, String name) {
        alter(subject, name, "PUT=DISABLED");
        caller.isRefused(send(ALIAS, 1), INHIBITED, "PUT(DISABLED)");

        alter(subject, name, "PUT=ENABLED");
        caller.succeeds(send(ALIAS, 1));
        assertThat(depthOf("orders")).isOne();
    }

    @ParameterizedTest
    @CsvSource({"QUEUE, orders", "ALIAS, in"})
    void disabledGetsStopOpenConsumersAndRefuseNewOnes(Subject subject, String name) {
        caller.consume(ALIAS);
        caller.take(Response.RulesChanged.class);
        alter(subject, name, "GET=DISABLED");
        caller.succeeds(send(QUEUE, 1));

        assertThat(caller.one(Response.RulesChanged.class).inhibited()).containsExactly(0);
        assertThat(caller.letters()).isEmpty();
        caller.isRefused(Caller.open(1, Source.of(ALIAS, null, false)), INHIBITED, "GET(DISABLED)");
        caller.isRefused(new Request.Browse(CALL, ALIAS, null, 0), INHIBITED, "GET(DISABLED)");

        alter(subject, name, "GET=ENABLED");
        assertThat(caller.letters()).containsExactly(0);
    }

    @Test
    void aConsumerThatReconnectsWhileGetsAreDisabledWaitsForThem() {
        Caller client = Caller.of(machine, IDENTITY);
        client.wire.cut();
        alter(Subject.QUEUE, "orders", "GET=DISABLED");
        caller.succeeds(send(QUEUE, 1));

        client = Caller.of(machine, IDENTITY);
        client.consume(QUEUE);
        client.tell(new Request.Restored());
        assertThat(client.letters()).isEmpty();

        alter(Subject.QUEUE, "orders", "GET=ENABLED");
        assertThat(client.letters()).containsExactly(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SHARE=NO", "DEFSOPT=EXCL"})
    void anUnsharedQueueHasOneConsumerAtATime(String attribute) {
        alter(Subject.QUEUE, "orders", attribute);
        caller.consume(QUEUE);

        caller.isRefused(Caller.open(1, Source.of(ALIAS, null, false)), IN_USE, "already has a consumer");
        caller.succeeds(new Request.CloseConsumer(CALL, new Mark(0, 0)));
        caller.succeeds(Caller.open(1, Source.of(ALIAS, null, false)));
    }

    @Test
    void fifoIgnoresPriorityAndNeverPassesWhatWasThere() {
        caller.succeeds(sendOf(note(QUEUE).priority(1)));
        caller.succeeds(sendOf(note(QUEUE).priority(2)));
        alter(Subject.QUEUE, "orders", "MSGDLVSQ=FIFO");
        caller.succeeds(sendOf(note(QUEUE).priority(0)));
        caller.succeeds(sendOf(note(QUEUE).priority(9)));

        assertThat(lettersOn("orders")).containsExactly(1, 0, 2, 3);
    }

    @Test
    void anAliasFollowsItsTargetAtOnce() {
        alter(Subject.ALIAS, "in", "TARGET=missing");
        caller.isRefused(send(ALIAS, 1), INVALID_DESTINATION, "TARGET(missing)");

        define(Subject.TOPIC, "NEWS", "TOPICSTR=news");
        alter(Subject.ALIAS, "in", "TARGET=NEWS", "TARGTYPE=TOPIC");
        caller.consume(TOPIC);
        caller.succeeds(send(ALIAS, 1));
        assertThat(caller.letters()).containsExactly(1);
        caller.isRefused(Caller.open(1, Source.of(ALIAS, null, false)), INVALID_DESTINATION, "alias of a topic");
    }

    @Test
    void aTopicInheritsFromTheNearestObjectThatHasAValue() {
        define(Subject.TOPIC, "DEV", "TOPICSTR=dev/", "PUB=DISABLED", "DURSUB=NO");
        define(Subject.TOPIC, "OPEN", "TOPICSTR=dev/open", "PUB=ENABLED");
        define(Subject.TOPIC, "SHUT", "TOPICSTR=dev/open/shut", "SUB=DISABLED");
        Address open = Address.topic("dev/open/x");

        caller.isRefused(send(Address.topic("dev/x"), 1), INHIBITED, "PUB(DISABLED)");
        caller.succeeds(send(Address.topic("device"), 1));
        caller.succeeds(send(Address.topic("dev/open/shut"), 1));
        caller.isRefused(Caller.open(0, new Source(open, null, false, "d", true, true)), INHIBITED, "DURSUB(NO)");
        caller.isRefused(
                Caller.open(0, Source.of(Address.topic("dev/open/shut/#"), null, false)), INHIBITED, "SUB(DISABLED)");
        caller.consume(open);

        assertThat(row(Subject.TOPIC_STATUS, "dev/+/x"))
                .containsAllEntriesOf(
                        Map.of("TOPICSTR", "dev/open/x", "PUB", "ENABLED", "DURSUB", "NO", "SUBCOUNT", "1"));
    }

    @Test
    void administeredSubscriptionsFillAQueueWithinItsLimit() throws IOException {
        alter(Subject.QUEUE, "orders", "MAXDEPTH=4");
        define(Subject.SUBSCRIPTION, "all", "TOPICSTR=news", "DEST=in");
        define(Subject.SUBSCRIPTION, "even", "TOPICSTR=#", "DEST=orders", "SELECTOR=" + Letter.EVEN);

        caller.succeeds(send(TOPIC, 1));
        caller.succeeds(send(TOPIC, 1));
        caller.isRefused(send(TOPIC, 1), LIMIT, "MAXDEPTH is 4");
        cutPowerAndStartAgain();

        assertThat(lettersOn("orders")).containsExactly(0, 0, 1);
        caller.isRefused(command(Verb.DELETE, Subject.ALIAS, "in"), IN_USE, "DEST");
        caller.isRefused(Caller.open(0, new Source(TOPIC, null, false, "all", true, true)), ILLEGAL_STATE, "queue in");
    }

    @Test
    void anAliasAsDestinationRefusesAndCapsAsItDoesForASender() {
        define(Subject.SUBSCRIPTION, "direct", "TOPICSTR=news", "DEST=orders");
        define(Subject.SUBSCRIPTION, "indirect", "TOPICSTR=news", "DEST=in");
        alter(Subject.ALIAS, "in", "PUT=DISABLED", "CAPEXPRY=10");

        caller.isRefused(send(TOPIC, 1), INHIBITED, "alias queue in has PUT(DISABLED)");
        assertThat(row(Subject.SUBSCRIPTION_STATUS, "direct")).containsEntry("NUMMSGS", "0");

        alter(Subject.ALIAS, "in", "PUT=ENABLED");
        caller.succeeds(send(TOPIC, 1));
        assertThat(browse("orders"))
                .extracting(message -> message.header().timeToLive())
                .containsExactlyInAnyOrder(0L, 1000L);
    }

    @Test
    void aDeadLetterPassesByAnAliasThatTakesNoMessages() {
        alter(Subject.ALIAS, "in", "PUT=DISABLED");
        define(Subject.QUEUE, "work", "BOTHRESH=1", "BOQNAME=in");
        caller.succeeds(send(Address.queue("work"), 1));
        caller.consume(Address.queue("work"));

        caller.rollBack(1);

        assertThat(lettersOn(DEAD_LETTERS.name())).containsExactly(0);
    }

    @Test
    void noCommandLeavesASubscriptionWithoutItsQueue() {
        define(Subject.QUEUE, "other");
        define(Subject.SUBSCRIPTION, "all", "TOPICSTR=news", "DEST=in");

        caller.isRefused(command(Verb.DELETE, Subject.QUEUE, "orders"), IN_USE, "DEST");
        caller.isRefused(command(Verb.ALTER, Subject.ALIAS, "in", "TARGET=missing"), INVALID_DESTINATION, "DEST in");
        caller.isRefused(command(Verb.ALTER, Subject.ALIAS, "in", "TARGTYPE=TOPIC"), INVALID_DESTINATION, "DEST in");
        caller.isRefused(
                command(Verb.ALTER, Subject.ALIAS, "in", "TARGET=" + COMMANDS.name()), INVALID_REQUEST, "command");

        alter(Subject.ALIAS, "in", "TARGET=other");
        caller.administer(command(Verb.DELETE, Subject.QUEUE, "orders"));
        caller.succeeds(send(TOPIC, 1));
        assertThat(depthOf("other")).isOne();
    }

    @Test
    void aSubscriptionMayNameOnlyThisEngineForItsDestination() {
        String own = engineRow().get("NAME");

        define(Subject.SUBSCRIPTION, "all", "TOPICSTR=news", "DEST=orders", "DESTQMGR=" + own);

        caller.isRefused(
                command(Verb.ALTER, Subject.SUBSCRIPTION, "all", "DEST=in", "DESTQMGR=QM2"), INVALID_REQUEST, own);
        assertThat(row(Subject.SUBSCRIPTION, "all")).containsEntry("DEST", "orders");
    }

    @Test
    void aSubscriptionWithoutADestinationWaitsForItsSubscriber() {
        define(Subject.SUBSCRIPTION, "all", "TOPICSTR=news");
        caller.succeeds(send(TOPIC, 1));
        define(Subject.SUBSCRIPTION, "all", "TOPICSTR=news", "REPLACE=YES");
        caller.isRefused(
                command(Verb.ALTER, Subject.SUBSCRIPTION, "all", "TOPICSTR=sport"), INVALID_REQUEST, "would lose");

        caller.consume(new Source(TOPIC, null, false, "all", true, true));

        assertThat(caller.letters()).containsExactly(0);
    }

    @Test
    void aSubscriptionIsBoundedByItsModel() {
        alter(Subject.MODEL, "SYSTEM.NDURABLE.MODEL.QUEUE", "MAXDEPTH=1");
        caller.succeeds(Caller.open(0, Source.of(TOPIC, null, false)));

        caller.succeeds(send(TOPIC, 1));
        caller.isRefused(send(TOPIC, 1), LIMIT, "subscription");
    }

    @ParameterizedTest
    @CsvSource({
        "'',      '',    SYSTEM.DEAD.LETTER.QUEUE",
        "'',      dead,  dead",
        "failed,  dead,  failed",
        "full,    dead,  dead",
        "full,    full,  SYSTEM.DEAD.LETTER.QUEUE",
        "SYSTEM.ADMIN.COMMAND.QUEUE, SYSTEM.DEFAULT.MODEL.QUEUE, SYSTEM.DEAD.LETTER.QUEUE"
    })
    void aPoisonMessageGoesToTheFirstQueueThatTakesIt(String own, String engines, String expected) {
        define(Subject.QUEUE, "full", "MAXDEPTH=0");
        alter(Subject.QUEUE, "orders", "BOTHRESH=1", "BOQNAME=" + own);
        alter(Subject.ENGINE, "", "DEADQ=" + engines);
        caller.succeeds(send(QUEUE, 1));
        caller.consume(QUEUE);

        caller.rollBack(1);

        assertThat(lettersOn(expected)).containsExactly(0);
        assertThat(engineRow()).containsEntry("MESSAGES", "1");
    }

    @Test
    void theEnginesDeadLetterQueueKeepsTrying() {
        alter(Subject.QUEUE, "orders", "BOTHRESH=1");
        alter(Subject.ENGINE, "", "DEADQ=in");
        caller.succeeds(send(QUEUE, 1));
        caller.consume(QUEUE);

        caller.rollBack(1);

        assertThat(caller.receipts()).extracting("deliveryCount").isEqualTo(List.of(1, 2));
    }

    @Test
    void onlyAnAdministratorReachesTheCommandQueueByAnyWay() {
        alter(Subject.ALIAS, "in", "TARGET=" + COMMANDS.name());

        caller.isRefused(send(COMMANDS, 1), NOT_AUTHORISED, "administrator");
        caller.isRefused(send(ALIAS, 1), NOT_AUTHORISED, "administrator");
        caller.isRefused(new Request.OpenConsumer(CALL, PLAIN, 0, Source.of(ALIAS, null, false)), NOT_AUTHORISED, "");
        caller.isRefused(new Request.Browse(CALL, COMMANDS, null, 0), NOT_AUTHORISED, "administrator");
        caller.isRefused(
                command(Verb.DEFINE, Subject.SUBSCRIPTION, "s", "TOPICSTR=news", "DEST=in"),
                INVALID_REQUEST,
                "command");
        caller.succeeds(send(QUEUE, 1));
        caller.isRefused(
                command(Verb.MOVE, Subject.QUEUE, "orders", "TOQLOCAL=" + COMMANDS.name()), NOT_AUTHORISED, "");
    }
}
