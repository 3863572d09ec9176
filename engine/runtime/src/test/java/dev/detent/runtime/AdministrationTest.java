package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static dev.detent.runtime.Caller.TRANSACTED;
import static dev.detent.wire.Refusal.Code.EXISTS;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static dev.detent.wire.Refusal.Code.IN_USE;
import static dev.detent.wire.Refusal.Code.NOT_AUTHORISED;
import static dev.detent.wire.Refusal.Code.NOT_EMPTY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Request;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AdministrationTest extends MachineFixture {
    private static final AdminCommand DEFINE = onQueue(Verb.DEFINE, Map.of());
    private static final AdminCommand CLEAR = onQueue(Verb.CLEAR, Map.of());
    private static final AdminCommand DELETE = onQueue(Verb.DELETE, Map.of());

    @BeforeEach
    void startEngine() throws IOException {
        start();
    }

    @Test
    void needsTheTokenOfThisRun() throws IOException {
        Request stale = caller.admin(DEFINE);
        cutPowerAndStartAgain();
        caller.isRefused(stale, NOT_AUTHORISED, "token");
        caller.isRefused(new Request.Admin(CALL, "", List.of(DEFINE)), NOT_AUTHORISED, "token");
        assertThat(engineRow()).containsEntry("QUEUES", "0");
    }

    @Test
    void eachChangeOutlivesAPowerCut() throws IOException {
        caller.administer(onQueue(Verb.DEFINE, Map.of("DESCR", "Orders")));
        caller.administer(onQueue(Verb.ALTER, Map.of("MAXDEPTH", "7")));
        caller.succeeds(send(QUEUE, 1));
        cutPowerAndStartAgain();
        assertThat(queueRow()).containsAllEntriesOf(Map.of("DESCR", "Orders", "MAXDEPTH", "7", "CURDEPTH", "1"));

        caller.administer(CLEAR);
        assertThat(queueRow()).containsEntry("CLEARED", "1");
        cutPowerAndStartAgain();
        assertThat(queueRow()).containsEntry("CURDEPTH", "0");

        caller.administer(DELETE);
        cutPowerAndStartAgain();
        assertThat(engineRow()).containsEntry("QUEUES", "0");
    }

    @Test
    void refusesBadCommands() {
        caller.isRefused(CLEAR, INVALID_DESTINATION, "not defined");
        caller.isRefused(onQueue(Verb.DEFINE, Map.of("MAXDEPTH", "-1")), INVALID_REQUEST, "MAXDEPTH");
        caller.isRefused(onQueue(Verb.DEFINE, Map.of("COLOUR", "red")), INVALID_REQUEST, "DESCR");
        caller.isRefused(onQueue(Verb.DEFINE, Map.of("BOTHRESH", "x")), INVALID_REQUEST, "BOTHRESH");
        caller.isRefused(onQueue(Verb.DEFINE, Map.of("BOQNAME", "a\nb")), INVALID_REQUEST, "BOQNAME");
        caller.isRefused(onQueue(Verb.COMMIT, Map.of()), INVALID_REQUEST, "does not apply");
        caller.administer(DEFINE);
        caller.isRefused(DEFINE, EXISTS, "already");
    }

    @Test
    void leavesAQueueThatIsInUseAlone() {
        caller.tell(pipeline(TRANSACTED, 1));
        caller.isRefused(DELETE, IN_USE, "transactions");
        caller.succeeds(new Request.Commit(CALL, TRANSACTED, List.of()));
        caller.isRefused(DELETE, NOT_EMPTY, "not empty");
        caller.consume(QUEUE);
        caller.isRefused(CLEAR, IN_USE, "hold messages");
        caller.tell(new Request.Acknowledge(new Mark(0, 1)));
        caller.isRefused(onQueue(Verb.ALTER, Map.of("STRICTORD", "YES")), IN_USE, "consumed");
        caller.isRefused(DELETE, IN_USE, "open consumer");
    }

    @Test
    void deletesASubscriptionAndCountsWhatWentWithIt() throws IOException {
        caller.succeeds(new Request.SetClientId(CALL, "desk"));
        caller.succeeds(new Request.OpenConsumer(CALL, PLAIN, 0, new Source(TOPIC, null, false, "all", true, false)));
        caller.succeeds(send(TOPIC, 1));
        cutPowerAndStartAgain();
        assertThat(caller.administer(AdminCommand.display(Subject.SUBSCRIPTION_STATUS, "a*")))
                .singleElement()
                .satisfies(
                        row -> assertThat(row).containsEntry("CLIENTID", "desk").containsEntry("CURDEPTH", "1"));

        caller.administer(new AdminCommand(Verb.DELETE, Subject.SUBSCRIPTION, "all", Map.of("CLIENTID", "desk")));
        assertThat(engineRow()).containsEntry("DISCARDED", "1");
        cutPowerAndStartAgain();
        assertThat(engineRow()).containsEntry("SUBSCRIPTIONS", "0").containsEntry("MESSAGES", "0");
    }
}
