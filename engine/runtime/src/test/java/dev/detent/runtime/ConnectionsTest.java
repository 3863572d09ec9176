package dev.detent.runtime;

import static dev.detent.runtime.Caller.CALL;
import static dev.detent.wire.Refusal.Code.DISMISSED;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Login;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What an administrator sees of connections, and who is one. */
class ConnectionsTest extends MachineFixture {
    private static final String HASH = "HASH=" + PasswordHash.of("s3cret");
    private static final Request ASK = new Request.Admin(CALL, "", List.of(AdminCommand.display(Subject.ENGINE, "")));

    @BeforeEach
    void startEngine() throws IOException {
        start();
    }

    @Test
    void aStoppedConnectionGivesBackWhatItHeld() {
        Caller client = Caller.of(machine, IDENTITY);
        client.succeeds(new Request.SetClientId(CALL, "desk"));
        client.succeeds(send(QUEUE, 1));
        client.consume(QUEUE);
        Map<String, String> handle = row(Subject.QUEUE_HANDLE, "orders");
        assertThat(handle).containsEntry("CLIENTID", "desk").containsEntry("HELD", "1");
        assertThat(row(Subject.CONNECTION, handle.get("CONN")))
                .containsAllEntriesOf(Map.of("SESSIONS", "2", "CONSUMERS", "1", "HBINT", "0", "HBTIMEOUT", "7000"));
        assertThat(queueRow()).containsEntry("IPPROCS", "1").containsEntry("OPPROCS", "1");

        AdminCommand stop = command(Verb.STOP, Subject.CONNECTION, handle.get("CONN"));
        caller.administer(stop);

        client.wasDropped(DISMISSED, "administrator");
        assertThat(queueRow()).containsAllEntriesOf(Map.of("HELD", "0", "IPPROCS", "0", "OPPROCS", "0"));
        caller.isRefused(stop, INVALID_DESTINATION, "no such connection");
    }

    @Test
    void aUserAdministersOnlyWhileMarkedAsAnAdministrator() {
        define(Subject.USER, "ada", HASH);
        Caller ada = logIn();
        assertThat(refusalTo(ada)).hasMessageContaining("ada lacks the right MONITOR");

        alter(Subject.USER, "ada", "ADMIN=YES");
        assertThat(refusalTo(ada)).isNull();

        alter(Subject.USER, "ada", "ADMIN=NO");
        assertThat(refusalTo(ada)).hasMessageContaining("ada lacks the right MONITOR");
    }

    @Test
    void aNameThatWasNeverCheckedGivesNoRights() {
        Caller early = logIn();
        define(Subject.USER, "ada", HASH, "ADMIN=YES");

        early.wasDropped(Refusal.Code.STOPPING, "now needs a login");
    }

    @Test
    void onlyItsOwnUserResumesASession() {
        define(Subject.USER, "ada", HASH);
        define(Subject.USER, "eve", HASH);
        UUID identity = new UUID(1, 2);
        welcome("ada", identity);

        assertThat(welcome("eve", identity).past()).isNull();
        assertThat(welcome("ada", identity).past()).isNotNull();
    }

    private Response.Welcome welcome(String name, UUID identity) {
        Caller user = new Caller(machine);
        user.tell(new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, identity, new Login(name, "s3cret")));
        return user.one(Response.Welcome.class);
    }

    private static Refusal refusalTo(Caller user) {
        user.tell(ASK);
        return user.one(Response.Results.class).results().get(0).refusal();
    }

    private Caller logIn() {
        Caller user = new Caller(machine);
        user.tell(new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, null, new Login("ada", "s3cret")));
        user.one(Response.Welcome.class);
        return user;
    }
}
