package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.runtime.Caller.PLAIN;
import static dev.detent.runtime.Caller.TRANSACTED;
import static dev.detent.wire.Refusal.Code.NOT_AUTHORISED;
import static dev.detent.wire.Refusal.Code.STOPPING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.runtime.login.AdminToken;
import dev.detent.store.shared.Member;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.BranchId;
import dev.detent.wire.Login;
import dev.detent.wire.Mark;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One member of a group after another. Their wall clocks differ by hours. */
class TakeoverTest extends MachineFixture {
    private static final long MINUTE = 60_000;
    private static final BranchId BRANCH = new BranchId(1, "0a", "01");

    @BeforeEach
    void startAGroup() throws IOException {
        machine = new Machine(1, SEGMENT_BYTES, HEAP_BYTES, Machine.GROUP);
        startAgain();
    }

    static Stream<Request> calls() {
        return Stream.of(
                new Request.Poll(CALL, 0),
                new Request.Browse(CALL, QUEUE, null, 0),
                new Request.Commit(CALL, TRANSACTED, List.of()),
                new Request.CloseConsumer(CALL, new Mark(0, 0)),
                new Request.Unsubscribe(CALL, "missing"),
                new Request.SetClientId(CALL, "desk"),
                new Request.XaRecover(CALL),
                step(XaStep.START),
                step(XaStep.COMMIT),
                new Request.Admin(CALL, "a wrong token", List.of(AdminCommand.display(Subject.ENGINE, ""))));
    }

    @ParameterizedTest
    @MethodSource("calls")
    void aDeposedOwnerAnswersNothing(Request call) {
        caller.consume(QUEUE);
        machine.depose();
        caller.tell(pipeline(PLAIN, 1));
        caller.tell(call);
        machine.pass(MINUTE);
        assertThat(caller.take(Response.class)).isEmpty();

        machine.tellDeposed();
        assertThat(caller.take(Response.class))
                .containsExactly(new Response.Closing(STOPPING, "The engine is no longer active"));
    }

    @ParameterizedTest
    @MethodSource("calls")
    void norDoesItAnswerWhatNeedsNoRecord(Request call) {
        caller.consume(QUEUE);
        machine.depose();
        caller.tell(call);
        assertThat(caller.take(Response.class)).isEmpty();
    }

    @Test
    void aDeposedOwnerNeitherAdmitsNorRefusesALogin() {
        Request wrong = new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, null, new Login("", "no token"));
        define(Subject.USER, "ada", "HASH=" + PasswordHash.DECOY);
        greetWith(wrong).wasDropped(NOT_AUTHORISED, "wrong");

        machine.depose();
        assertThat(greetWith(wrong).take(Response.class)).isEmpty();
        assertThat(greetWith(helloWith(machine.owner().terms().adminToken())).take(Response.class))
                .isEmpty();
    }

    @Test
    void aDeposedOwnerShowsNoSignOfLifeAfterASecond() {
        machine.depose();
        machine.pass(1000);
        caller.tell(new Request.Ping());
        assertThat(caller.take(Response.class)).isEmpty();
        assertThat(greetWith(new Request.Locate()).take(Response.class)).isEmpty();

        assertThat(machine.probesAsStalled()).isFalse();
        machine.pass(2000);
        assertThat(machine.probesAsStalled()).isTrue();
    }

    @Test
    void aClientBehindABacklogHearsFromTheEngineForAsLongAsTheStoreMoves() {
        Caller other = Caller.of(machine);
        machine.sharedLog().holdBack();
        for (int i = 0; i < 5; i++) {
            other.tell(send(QUEUE, 1));
            machine.owner().broker().ledger().journal().seal(); // As if it were large.
        }
        caller.tell(send(QUEUE, 1));
        for (int i = 0; i < 4; i++) {
            machine.pass(1500);
            machine.sharedLog().confirmOne();
            machine.settle();
            assertThat(caller.take(Response.class)).containsExactly(new Response.Pong());
            assertThat(machine.probesAsStalled()).isFalse();
        }

        machine.pass(2000);
        assertThat(machine.probesAsStalled()).isTrue();
        machine.settle();
        assertThat(caller.take(Response.class)).isEmpty();
    }

    @Test
    void signsOfLifeCostOneWriteASecond() {
        machine.pass(1000);
        caller.tell(new Request.Ping());
        long written = machine.owner().durablePosition();
        for (int i = 0; i < 9; i++) {
            machine.pass(100);
            caller.tell(new Request.Ping());
        }
        assertThat(caller.take(Response.Pong.class)).hasSize(10);
        assertThat(machine.owner().durablePosition()).isEqualTo(written);
    }

    @Test
    void aClientWatchesAMemberCloselyUnlessItAsksOtherwise() {
        Response.Welcome usual = new Caller(machine).greet(Request.Hello.UNSET, Request.Hello.UNSET);
        assertThat(List.of(usual.heartbeatInterval(), usual.heartbeatTimeout())).containsExactly(1000L, 2000L);
        Response.Welcome asked = new Caller(machine).greet(9000, 8000);
        assertThat(List.of(asked.heartbeatInterval(), asked.heartbeatTimeout())).containsExactly(9000L, 8000L);
    }

    @Test
    void aMemberIsAsPatientAsEverWithAClientThatPauses() {
        Caller paused = new Caller(machine);
        paused.greet(Request.Hello.UNSET, Request.Hello.UNSET);
        machine.pass(5 * MINUTE);
        assertThat(paused.wire.isClosed()).isFalse();
    }

    @Test
    void clientsHearOfAMemberThatJoins() {
        machine.members.add(new Member("late", "late:7414", Member.Role.STANDBY, 17, 1));
        machine.pass(1000);
        assertThat(caller.one(Response.Members.class).addresses()).contains("late:7414");
        assertThat(caller.administer(AdminCommand.display(Subject.MEMBER, "*")))
                .contains(Map.of(
                        "MEMBER", "late", "ADDRESS", "late:7414", "ROLE", "STANDBY", "LAG", "17", "MAXFORMAT", "1"));
    }

    @Test
    void aPassLastsWhileItsMemberIsHeardFromAndItsVoucherIsNoPass() {
        String pass = new AdminToken("a standby's token").pass();
        greetWith(helloWith(pass)).wasDropped(NOT_AUTHORISED, "wrong");

        define(Subject.USER, "ada", "HASH=" + PasswordHash.DECOY);
        machine.vouchers.add(AdminToken.voucherFor(pass));
        greetWith(helloWith(pass)).one(Response.Welcome.class);
        greetWith(helloWith(machine.vouchers.get(0))).wasDropped(NOT_AUTHORISED, "wrong");

        machine.vouchers.clear();
        greetWith(helloWith(pass)).wasDropped(NOT_AUTHORISED, "wrong");
    }

    @Test
    void aPreparedBranchWaitsForTheSuccessor() throws IOException {
        take(XaStep.START);
        caller.tell(pipeline(PLAIN, 1));
        take(XaStep.END);
        take(XaStep.PREPARE);
        takeOver(1, 3000);

        caller.tell(new Request.XaRecover(CALL));
        assertThat(caller.one(Response.Branches.class).branches()).containsExactly(BRANCH);
        assertThat(lettersOn(QUEUE.name())).isEmpty();
        take(XaStep.COMMIT);
        assertThat(lettersOn(QUEUE.name())).containsExactly(0);
    }

    @Test
    void theSuccessorKnowsWhichCallsTookEffect() throws IOException {
        Caller client = Caller.of(machine, IDENTITY);
        client.succeeds(new Request.Send(7, true, PLAIN, letter(QUEUE, 0, 1)));
        machine.depose();
        client.tell(new Request.Send(8, true, PLAIN, letter(QUEUE, 0, 1)));
        takeOver(1, 3000);

        assertThat(Caller.of(machine, IDENTITY).welcome.past().completed()).containsExactly(7L);
        assertThat(lettersOn(QUEUE.name())).containsExactly(0);
    }

    @Test
    void definitionsSubscriptionsAndDeliveryCountsSurvive() throws IOException {
        define(Subject.QUEUE, QUEUE.name(), "MAXDEPTH=77");
        define(Subject.SUBSCRIPTION, "kept", "TOPICSTR=" + TOPIC.name());
        caller.succeeds(send(QUEUE, 1));
        caller.consume(QUEUE);
        assertThat(caller.one(Response.Deliver.class).parcel().deliveryCount()).isEqualTo(1);
        takeOver(1, 3000);

        caller.succeeds(send(TOPIC, 1));
        assertThat(row(Subject.SUBSCRIPTION_STATUS, "kept")).containsEntry("CURDEPTH", "1");
        assertThat(queueRow()).containsEntry("MAXDEPTH", "77");
        caller.consume(QUEUE);
        assertThat(caller.one(Response.Deliver.class).parcel().deliveryCount()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"name, usual, 5000", "heartbeat.timeout, 10s, 15000", "heartbeat.interval, 300s, 60000"})
    void theSuccessorKeepsDeliveriesUntilTheirConsumerCanHaveNoticed(String setting, String value, long kept)
            throws IOException {
        Map<String, String> settings = new HashMap<>(Machine.GROUP);
        settings.put(setting, value);
        start(HEAP_BYTES, settings);
        caller.succeeds(send(QUEUE, 1));
        Caller.of(machine, IDENTITY).consume(QUEUE);
        takeOver(1, 0);

        caller.consume(QUEUE);
        machine.pass(kept - 1);
        assertThat(caller.letters()).isEmpty();
        machine.pass(1);
        assertThat(caller.letters()).containsExactly(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void engineTimeGoesOnByWhatTheSuccessorSawPass(int successor) throws IOException {
        caller.succeeds(sendOf(note(QUEUE).lifetime(60 * MINUTE)));
        machine.pass(10 * MINUTE);
        takeOver(successor, 3000);
        takeOver(0, 4000);

        assertThat(machine.state().expiries().doubts()).isEmpty();
        caller.consume(QUEUE);
        assertThat(caller.one(Response.Deliver.class).lifetime()).isEqualTo(50 * MINUTE - 7000);
    }

    @Test
    void aMemberThatFollowsItselfCountsAllItsDowntime() throws IOException {
        caller.succeeds(sendOf(note(QUEUE).lifetime(60 * MINUTE)));
        machine.kill();
        machine.pass(20 * MINUTE);
        startAgain();

        caller.consume(QUEUE);
        assertThat(caller.one(Response.Deliver.class).lifetime()).isEqualTo(40 * MINUTE);
    }

    private void takeOver(int successor, long followedMillis) throws IOException {
        machine.kill();
        machine.startAs(successor, followedMillis);
        caller = Caller.of(machine);
    }

    private Caller greetWith(Request greeting) {
        Caller visitor = new Caller(machine);
        visitor.tell(greeting);
        return visitor;
    }

    private static Request helloWith(String token) {
        return new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, null, new Login("", token));
    }

    private void take(XaStep step) {
        caller.tell(step(step));
        assertThat(caller.one(Response.XaResult.class).code()).isZero();
    }

    private static Request step(XaStep step) {
        return new Request.Xa(CALL, step, BRANCH, PLAIN, 0, List.of());
    }
}
