package dev.detent.runtime;

import static dev.detent.wire.AdminCommand.Verb.ALTER;
import static dev.detent.wire.AdminCommand.Verb.DEFINE;
import static dev.detent.wire.AdminCommand.Verb.DELETE;
import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static dev.detent.wire.Refusal.Code.LIMIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.SystemObject;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DefinitionsTest extends MachineFixture {
    @BeforeEach
    void startEngine() throws IOException {
        start();
    }

    @Test
    void browsingAnUndefinedQueueFindsNothingAndCreatesNothing() {
        assertThat(browse("misspelt")).isEmpty();

        assertThat(caller.administer(AdminCommand.display(Subject.QUEUE, "misspelt")))
                .isEmpty();
    }

    @Test
    void whatIsLeftOutComesFromTheLikeObjectOrElseTheDefaultOne() {
        alter(Subject.QUEUE, "SYSTEM.DEFAULT.LOCAL.QUEUE", "MAXDEPTH=9");
        define(Subject.QUEUE, "pattern", "MAXDEPTH=nolimit", "BOTHRESH=003");
        define(Subject.QUEUE, "copy", "LIKE=pattern", "DESCR=Mine");
        define(Subject.QUEUE, "plain");
        caller.succeeds(send(QUEUE, 1));

        assertThat(row(Subject.QUEUE, "copy"))
                .containsAllEntriesOf(Map.of("MAXDEPTH", "NOLIMIT", "BOTHRESH", "3", "DESCR", "Mine"));
        assertThat(row(Subject.QUEUE, "plain")).containsEntry("MAXDEPTH", "9").containsEntry("BOTHRESH", "10");
        assertThat(queueRow()).containsEntry("MAXDEPTH", "9");
    }

    @Test
    void replacingResetsTheAttributesButKeepsTheMessagesAndTheCreationTime() {
        define(Subject.QUEUE, "orders", "MAXDEPTH=5", "DESCR=Old");
        String created = Instant.ofEpochMilli(machine.wallMillis()).toString();
        caller.succeeds(send(QUEUE, 1));
        machine.pass(1500);

        define(Subject.QUEUE, "orders", "REPLACE=YES", "DESCR=New");
        String altered = Instant.ofEpochMilli(machine.wallMillis()).toString();
        machine.pass(1500);
        define(Subject.QUEUE, "orders", "REPLACE=YES", "DESCR=New");

        assertThat(queueRow())
                .containsAllEntriesOf(Map.of(
                        "MAXDEPTH",
                        "NOLIMIT",
                        "DESCR",
                        "New",
                        "CURDEPTH",
                        "1",
                        "CREATED",
                        created,
                        "ALTERED",
                        altered));
    }

    @Test
    void everyKindOfObjectOutlivesAPowerCutAndACheckpoint() throws IOException {
        define(Subject.ALIAS, "in", "TARGET=orders");
        define(Subject.MODEL, "replies", "MAXDEPTH=4");
        define(Subject.TOPIC, "NEWS", "TOPICSTR=news", "DURSUB=NO");
        define(Subject.PROCESS, "run", "APPLICID=report");
        define(Subject.PROCESS, "gone");
        define(Subject.SUBSCRIPTION, "all", "TOPICOBJ=NEWS", "TOPICSTR=#");
        alter(Subject.ENGINE, "", "DEADQ=dead");
        caller.administer(command(DELETE, Subject.PROCESS, "gone"));
        List<Map<String, String>> before = configuration();

        cutPowerAndStartAgain();
        assertThat(configuration()).isEqualTo(before);

        forceACheckpoint();
        cutPowerAndStartAgain();
        assertThat(configuration()).isEqualTo(before);
        assertThat(engineRow()).containsEntry("DEADQ", "dead");
        assertThat(row(Subject.SUBSCRIPTION, "all")).containsEntry("TOPICSTR", "news/#");
    }

    @Test
    void queuesOfAllTypesShareOneNameSpace() {
        define(Subject.ALIAS, "orders");

        caller.isRefused(command(DEFINE, Subject.QUEUE, "orders", "REPLACE=YES"), INVALID_REQUEST, "QALIAS");
        caller.isRefused(command(DELETE, Subject.MODEL, "orders"), INVALID_REQUEST, "QALIAS");
        caller.isRefused(command(DEFINE, Subject.QUEUE, "copy", "LIKE=orders"), INVALID_REQUEST, "QALIAS");
        define(Subject.PROCESS, "orders");
    }

    @ParameterizedTest
    @EnumSource
    void aSystemObjectExistsAndCannotBeDeleted(SystemObject object) {
        assertThat(row(object.subject(), object.objectName())).containsAllEntriesOf(object.attributes());
        caller.isRefused(command(DELETE, object.subject(), object.objectName()), ILLEGAL_STATE, "every engine");
    }

    @Test
    void aTopicObjectHasAStringOfItsOwnForGood() {
        define(Subject.TOPIC, "NEWS", "TOPICSTR=news");

        caller.isRefused(command(DEFINE, Subject.TOPIC, "OTHER", "LIKE=NEWS"), INVALID_REQUEST, "needs a TOPICSTR");
        caller.isRefused(command(DEFINE, Subject.TOPIC, "OTHER", "TOPICSTR=news"), INVALID_REQUEST, "NEWS already");
        caller.isRefused(command(DEFINE, Subject.TOPIC, "OTHER", "TOPICSTR=news/#"), INVALID_REQUEST, "wildcard");
        caller.isRefused(command(ALTER, Subject.TOPIC, "NEWS", "TOPICSTR=sport"), INVALID_REQUEST, "cannot change");
    }

    @Test
    void purgingDeletesAQueueWithItsMessagesAndCountsThem() {
        caller.succeeds(send(QUEUE, 1));

        caller.administer(command(DELETE, Subject.QUEUE, "orders", "PURGE=YES"));

        assertThat(engineRow()).containsEntry("QUEUES", "0").containsEntry("DISCARDED", "1");
    }

    @Test
    void aTemporaryQueueHasTheAttributesOfItsModel() {
        Address first = new Address(Address.Kind.TEMPORARY_QUEUE, "first");
        Address second = new Address(Address.Kind.TEMPORARY_QUEUE, "second");
        alter(Subject.MODEL, "SYSTEM.DEFAULT.MODEL.QUEUE", "MAXDEPTH=7");
        define(Subject.MODEL, "small", "MAXDEPTH=0");

        caller.isRefused(new Request.CreateTemporary(Caller.CALL, first, "none"), INVALID_DESTINATION, "none");
        caller.succeeds(new Request.CreateTemporary(Caller.CALL, first, ""));
        caller.succeeds(new Request.CreateTemporary(Caller.CALL, second, "small"));

        assertThat(row(Subject.QUEUE, "first")).containsEntry("MAXDEPTH", "7").containsEntry("DEFTYPE", "TEMPDYN");
        caller.isRefused(send(second, 1), LIMIT, "MAXDEPTH is 0");
        caller.isRefused(send(Address.queue("small"), 1), INVALID_DESTINATION, "is a model");
    }

    @Test
    void aBatchGoesOnAfterARefusalAndALongListComesWholeAndInOrder() {
        List<String> names =
                IntStream.range(0, 4500).mapToObj(i -> "q" + (i * 7919 % 4500)).toList();
        List<AdminResult> results = caller.administerAll(IntStream.rangeClosed(0, names.size())
                .mapToObj(i -> command(DEFINE, Subject.QUEUE, names.get(Math.max(0, i - 1))))
                .toList());

        assertThat(results.get(1).refusal()).hasMessageContaining("already defined");
        assertThat(results).filteredOn(result -> result.refusal() == null).hasSameSizeAs(names);
        assertThat(caller.administer(AdminCommand.display(Subject.ANY_QUEUE, "q*")))
                .extracting(row -> row.get("QUEUE"))
                .isEqualTo(names.stream().sorted().toList());
    }

    private List<Map<String, String>> configuration() {
        return List.of(Subject.ANY_QUEUE, Subject.TOPIC, Subject.PROCESS, Subject.SUBSCRIPTION).stream()
                .flatMap(subject -> caller.administer(AdminCommand.display(subject, "*")).stream())
                .toList();
    }
}
