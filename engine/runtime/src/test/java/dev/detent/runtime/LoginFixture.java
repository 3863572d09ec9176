package dev.detent.runtime;

import dev.detent.it.fixtures.Passwords;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Login;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.Map;

/** The simulated machine checks logins in the background, so stalling that shows what needs a check. */
abstract class LoginFixture extends MachineFixture {
    static final Login ADA = new Login("ada", "first");
    static final String HERE = "192.0.2.1";
    static final String THERE = "192.0.2.2";

    private int port = 1024;

    Caller greet(Login login) {
        return greet(HERE, login);
    }

    Caller greet(String host, Login login) {
        Caller guest = connect(host);
        guest.tell(new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, null, login));
        return guest;
    }

    void isWelcome(String host, Login login) {
        greet(host, login).one(Response.Welcome.class);
    }

    /** The host is only a name for the simulated connection. */
    Caller connect(String host) {
        machine.nextAddress = host + ":" + port++;
        return new Caller(machine);
    }

    Login token() {
        return new Login("", machine.owner().terms().adminToken());
    }

    void resume() {
        machine.scheduler.resume();
        machine.settle();
    }

    static AdminCommand onUser(Verb verb, Login login) {
        return new AdminCommand(
                verb, Subject.USER, login.user(), Map.of("HASH", Passwords.quickHashOf(login.password())));
    }
}
