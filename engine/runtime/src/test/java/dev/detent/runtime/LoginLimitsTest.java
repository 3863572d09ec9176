package dev.detent.runtime;

import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.LIMIT;
import static dev.detent.wire.Refusal.Code.NOT_AUTHORISED;
import static dev.detent.wire.Refusal.Code.PROTOCOL;
import static dev.detent.wire.Refusal.Code.STOPPING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.core.rights.Principal;
import dev.detent.runtime.connection.StandbyAcceptor;
import dev.detent.runtime.login.LoginChecks;
import dev.detent.runtime.login.Realm;
import dev.detent.runtime.login.Verdict;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Login;
import dev.detent.wire.frame.Response;
import dev.detent.wire.settings.Settings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoginLimitsTest extends LoginFixture {
    private static final Login BOB = new Login("bob", "second");
    private static final Login CY = new Login("cy", "right");
    private static final long BLOCK_MILLIS = 300_000;

    /** The realm's threads: nothing in it runs until the test says so. */
    private final Queue<Runnable> realmWork = new ArrayDeque<>();

    private final List<String> asked = new ArrayList<>();

    @Test
    void guessingBlocksThatUserAtThatAddressAloneAndOnlyForAWhile() throws Exception {
        secure(Map.of());
        isWelcome(HERE, ADA);
        guessAtAda(HERE, 10);

        greet(HERE, ADA).wasDropped(LIMIT, "try again in 300 s");
        greet(HERE, new Login(" ADA", "another")).wasDropped(LIMIT, "login.failures");
        isWelcome(THERE, ADA);
        isWelcome(HERE, BOB);
        isWelcome(HERE, token());

        machine.stepClock(10 * BLOCK_MILLIS);
        machine.pass(BLOCK_MILLIS - 1);
        greet(HERE, ADA).wasDropped(LIMIT, "try again in 1 s");
        machine.pass(1);
        isWelcome(HERE, ADA);
    }

    @Test
    void aStalePasswordCostsOneHashAndBlocksNobody() throws Exception {
        secure(Map.of());
        Login stale = new Login("ada", "last year's");
        greet(stale).wasDropped(NOT_AUTHORISED, "wrong");
        machine.scheduler.stallBackground();
        for (int i = 0; i < 200; i++) {
            greet(stale).wasDropped(NOT_AUTHORISED, "wrong");
        }
        resume();
        isWelcome(HERE, ADA);
    }

    @Test
    void rightLoginsInBetweenGiveNoNewTries() throws Exception {
        secure(Map.of());
        for (int i = 0; i < 10; i++) {
            isWelcome(HERE, ADA);
            greet(new Login("ada", "guess " + i)).wasDropped(NOT_AUTHORISED, "wrong");
        }
        greet(new Login("ada", "one more")).wasDropped(LIMIT, "login.failures");
    }

    @Test
    void guessesCountThoughTheyComeAtOnceAndHangUp() throws Exception {
        secure(Map.of());
        machine.scheduler.stallBackground();
        for (int i = 0; i < 10; i++) {
            greet(new Login("ada", "guess " + i)).wire.cut();
        }
        greet(ADA).wasDropped(LIMIT, "login.failures");
        resume();
        greet(ADA).wasDropped(LIMIT, "login.failures");
    }

    @Test
    void failuresAtManyNamesBlockTheAddressButNotThoseWhoWereThere() throws Exception {
        secure(Map.of("login.failures", "1"));
        isWelcome(HERE, ADA);
        for (int i = 0; i < 10; i++) {
            greet(new Login("user " + i, "guess")).wire.cut();
        }
        greet(HERE, BOB).wasDropped(LIMIT, "login.failures");
        isWelcome(HERE, ADA);
        isWelcome(HERE, token());
        isWelcome(THERE, BOB);
    }

    @Test
    void theAddressesOfOneNetworkCountAsOne() throws Exception {
        secure(Map.of("login.failures", "1"));
        guessAtAda("[2001:db8:0:7::1]", 1);
        greet("[2001:db8:0:7::2]", ADA).wasDropped(LIMIT, "login.failures");
        isWelcome("[2001:db8:0:8::1]", ADA);
        assertThat(blocks())
                .singleElement()
                .satisfies(row -> assertThat(row).containsEntry("ADDRESS", "2001:db8:0:7::/64"));
    }

    @Test
    void anAdministratorSeesAndLiftsABlock() throws Exception {
        secure(Map.of());
        guessAtAda(HERE, 10);
        guessAtAda(THERE, 9);
        machine.pass(1000);
        assertThat(blocks())
                .containsExactly(Map.of("ADDRESS", HERE, "USER", "ada", "FAILURES", "10", "SECONDS", "299"));

        caller.isRefused(command(Verb.DELETE, Subject.LOGIN_BLOCK, "192.0.2.3"), INVALID_DESTINATION, "No login");
        caller.administer(command(Verb.DELETE, Subject.LOGIN_BLOCK, HERE));
        assertThat(blocks()).isEmpty();
        isWelcome(HERE, ADA);
    }

    @Test
    void aPoolWaitsForOneCheckEvenWhereOneFailureBlocks() throws Exception {
        secure(Map.of("login.failures", "1"));
        machine.scheduler.stallBackground();
        List<Caller> pool = IntStream.range(0, 2000)
                .mapToObj(i -> greet(i % 2 == 0 ? HERE : THERE, ADA))
                .toList();
        resume();
        pool.forEach(each -> each.one(Response.Welcome.class));
    }

    @Test
    void aGoodLoginPassesAFloodFromElsewhereWhichLosesItsPlaces() throws Exception {
        secureWithRealm();
        List<Caller> flood = IntStream.range(0, Realm.THREADS + LoginChecks.MAX_WAITING)
                .mapToObj(i -> greet(THERE, new Login("user " + i, "guess")))
                .toList();
        Caller good = greet(HERE, CY);
        flood.get(flood.size() - 1).wasDropped(LIMIT, "waiting to be checked");

        runRealm();
        good.one(Response.Welcome.class);
        assertThat(asked.indexOf("cy")).isEqualTo(Realm.THREADS);
        assertThat(asked).as("checks before the address was blocked").hasSizeLessThan(100 + 2 * Realm.THREADS);
    }

    @Test
    void aHungRealmHoldsUpNobodyElseAndIsNoFailure() throws Exception {
        secureWithRealm();
        List<Caller> waiting = IntStream.range(0, 200)
                .mapToObj(i -> greet(new Login("user " + i, "right")))
                .toList();
        isWelcome(HERE, ADA);
        isWelcome(HERE, token());
        machine.pass(8000);
        waiting.forEach(each -> each.wasDropped(LIMIT, "cannot be checked"));
        assertThat(realmWork).hasSize(Realm.THREADS);
        assertThat(blocks()).isEmpty();

        Caller later = greet(CY);
        runRealm();
        later.one(Response.Welcome.class);
        assertThat(asked).containsExactly("cy");
    }

    @Test
    void whatTheRealmSaidExpires() throws Exception {
        secureWithRealm();
        Login wrong = new Login("cy", "wrong");
        List<Integer> questions = new ArrayList<>();
        for (long millis : List.of(0L, 9_999L, 1L, 50_000L)) {
            machine.pass(millis);
            Caller right = greet(CY);
            Caller mistaken = greet(wrong);
            runRealm();
            right.one(Response.Welcome.class);
            mistaken.wasDropped(NOT_AUTHORISED, "wrong");
            questions.add(asked.size());
        }
        assertThat(questions).containsExactly(2, 2, 3, 5);
    }

    @Test
    void theRealmCannotVouchForTheEnginesOwnNames() throws Exception {
        secureWithRealm();
        for (String name : List.of("ada", "ADA", "anonymous", "Admin-Token")) {
            Caller guest = greet(new Login(name, "right"));
            runRealm();
            guest.wasDropped(NOT_AUTHORISED, "wrong");
        }
        assertThat(asked).doesNotContain("ada");
    }

    @Test
    void silentConnectionsMakeWayWithinTheirOwnAddress() throws Exception {
        secure(Map.of("login.connections", "5", "login.connections-per-address", "3", "limits.connections", "3"));
        Caller slow = connect(HERE);
        List<Caller> silent =
                IntStream.range(0, 4).mapToObj(i -> connect(THERE)).toList();
        machine.settle();
        silent.get(0).wasDropped(STOPPING, "login.connections-per-address=3");

        connect("192.0.2.3");
        isWelcome("192.0.2.4", ADA);
        silent.get(1).wasDropped(STOPPING, "login.connections=5");
        assertThat(slow.wire.isClosed()).isFalse();
        isWelcome(THERE, token());

        greet(ADA).wasDropped(LIMIT, "limits.connections");
        machine.pass(7000);
        slow.wasDropped(STOPPING, "No greeting");
    }

    @Test
    void aConnectionThatWaitsForItsVerdictCannotMakeTheEngineBuffer() throws Exception {
        secure(Map.of());
        machine.scheduler.stallBackground();
        Caller guest = greet(ADA);
        guest.wire.write(new byte[] {0, 0, 0x10, 1});
        guest.wire.carryToEngine(Integer.MAX_VALUE);
        machine.settle();
        guest.wasDropped(PROTOCOL, "over the limit of 4096");
    }

    @Test
    void aStandbyHasTheSameLimits() throws Exception {
        Map<String, String> settings = Map.of("store", "jdbc", "login.connections-per-address", "2");
        start(HEAP_BYTES, settings);
        StandbyAcceptor standbyAcceptor = new StandbyAcceptor(Settings.of(settings, "the test"), machine.host());
        List<Wire> visitors = Stream.of(HERE + ":1", THERE + ":1", THERE + ":2", THERE + ":3")
                .map(address -> new Wire(peer -> standbyAcceptor.admit(peer, "A standby", ""), address))
                .toList();
        assertThat(visitors).extracting(Wire::isClosed).containsExactly(false, true, false, false);
        machine.pass(7000);
        assertThat(visitors).allMatch(Wire::isClosed);
    }

    private void secure(Map<String, String> settings) throws Exception {
        start(HEAP_BYTES, settings);
        defineUsers();
    }

    private void secureWithRealm() throws Exception {
        machine = new Machine(1, SEGMENT_BYTES, HEAP_BYTES, Map.of());
        machine.realm = new Realm() {
            @Override
            public Executor threads() {
                return realmWork::add;
            }

            @Override
            public Verdict check(Login login) {
                asked.add(login.user());
                return login.password().equals("right")
                        ? new Verdict.Admitted(Principal.external(login.user().toLowerCase(Locale.ROOT), List.of()))
                        : Verdict.wrong("No");
            }
        };
        startAgain();
        defineUsers();
    }

    private void defineUsers() throws Exception {
        caller.administer(onUser(Verb.DEFINE, ADA));
        caller.administer(onUser(Verb.DEFINE, BOB));
    }

    private void runRealm() {
        while (!realmWork.isEmpty()) {
            realmWork.remove().run();
            machine.settle();
        }
    }

    private void guessAtAda(String host, int times) {
        for (int i = 0; i < times; i++) {
            greet(host, new Login("ada", "guess " + i)).wasDropped(NOT_AUTHORISED, "wrong");
        }
    }

    private List<Map<String, String>> blocks() {
        return caller.administer(AdminCommand.display(Subject.LOGIN_BLOCK, "*"));
    }
}
