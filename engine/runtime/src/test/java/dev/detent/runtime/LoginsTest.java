package dev.detent.runtime;

import static dev.detent.wire.Refusal.Code.EXISTS;
import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static dev.detent.wire.Refusal.Code.LIMIT;
import static dev.detent.wire.Refusal.Code.NOT_AUTHORISED;
import static dev.detent.wire.Refusal.Code.PROTOCOL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.runtime.login.Logins;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Login;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginsTest extends LoginFixture {
    private static final Login CHANGED = new Login("ada", "second");

    @BeforeEach
    void defineAUser() throws IOException, GeneralSecurityException {
        start();
        caller.administer(onUser(Verb.DEFINE, ADA));
    }

    @Test
    void theFirstUserSecuresTheEngineForGood() throws IOException {
        caller.isRefused(send(QUEUE, 1), NOT_AUTHORISED, "needs a login");
        machine.cutPower();
        machine.start();
        greet(null).wasDropped(NOT_AUTHORISED, "needs a login");
        greet(ADA).one(Response.Welcome.class);
        greet(new Login("", machine.owner().terms().adminToken())).one(Response.Welcome.class);
    }

    @ParameterizedTest
    @CsvSource({"ada,wrong", "ada,''", "eve,first", "'',first", "'',''"})
    void everyWrongLoginIsRefusedInTheSameWords(String user, String password) {
        greet(new Login(user, password)).wasDropped(NOT_AUTHORISED, "The user name or password is wrong");
    }

    @Test
    void aPasswordIsCheckedOffTheLoopAndThenRemembered() {
        machine.scheduler.stallBackground();
        List<Caller> waiting = List.of(greet(ADA), greet(ADA));
        greet(ADA).wire.cut();
        assertThat(waiting).allMatch(each -> each.take(Response.Welcome.class).isEmpty());
        assertThat(engineRow()).containsEntry("CONNECTIONS", "1");
        resume();
        waiting.forEach(each -> each.one(Response.Welcome.class));
        assertThat(engineRow()).containsEntry("CONNECTIONS", "3");

        machine.scheduler.stallBackground();
        greet(ADA).one(Response.Welcome.class);
    }

    @Test
    void aChangedPasswordIsNotRemembered() throws GeneralSecurityException {
        greet(ADA).one(Response.Welcome.class);
        caller.administer(onUser(Verb.ALTER, CHANGED));
        greet(ADA).wasDropped(NOT_AUTHORISED, "wrong");
        greet(CHANGED).one(Response.Welcome.class);
    }

    @Test
    void aPasswordThatChangesDuringItsCheckIsRefused() throws GeneralSecurityException {
        machine.scheduler.stallBackground();
        Caller late = greet(ADA);
        caller.administer(onUser(Verb.ALTER, CHANGED));
        resume();
        late.wasDropped(NOT_AUTHORISED, "wrong");
    }

    @Test
    void nothingIsServedBeforeTheVerdict() {
        machine.scheduler.stallBackground();
        Caller hasty = greet(ADA);
        hasty.tell(new Request.OpenSession(1, false));
        hasty.wasDropped(PROTOCOL, "waits for its answer");
    }

    @Test
    void aCheckThatTakesTooLongMayBeTriedAgain() {
        machine.scheduler.stallBackground();
        Caller guest = greet(ADA);
        machine.pass(Logins.HASH_PATIENCE_MILLIS);
        guest.wasDropped(LIMIT, "try again");
        resume();
        greet(ADA).one(Response.Welcome.class);
    }

    @Test
    void usersAreListedWithoutTheirHashesAndTheLastOneStays() throws GeneralSecurityException {
        Login bob = new Login("bob", "third");
        caller.isRefused(onUser(Verb.DEFINE, ADA), EXISTS, "already");
        caller.isRefused(onUser(Verb.ALTER, bob), INVALID_DESTINATION, "not defined");
        AdminCommand plain = new AdminCommand(Verb.DEFINE, Subject.USER, "bob", Map.of("HASH", "third"));
        caller.isRefused(plain, INVALID_REQUEST, "HASH");
        caller.isRefused(onUser(Verb.DELETE, ADA), ILLEGAL_STATE, "last user");

        greet(ADA).one(Response.Welcome.class);
        caller.administer(onUser(Verb.DEFINE, bob));
        caller.administer(onUser(Verb.DELETE, ADA));
        assertThat(caller.administer(AdminCommand.display(Subject.USER, "*")))
                .containsExactly(Map.of("USER", "bob", "ADMIN", "NO", "GROUPS", ""));
        greet(ADA).wasDropped(NOT_AUTHORISED, "wrong");
    }

    @Test
    void anonymousClientsCanBeLetInBesideUsers() throws IOException, GeneralSecurityException {
        start("security.anonymous", "true");
        caller.administer(onUser(Verb.DEFINE, ADA));
        greet(null).one(Response.Welcome.class);
        greet(CHANGED).wasDropped(NOT_AUTHORISED, "wrong");
    }
}
