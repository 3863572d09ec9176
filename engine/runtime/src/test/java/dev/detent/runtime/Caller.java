package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A scripted client. After each request the engine runs until it is idle, so one call number serves for all. */
final class Caller {
    static final long CALL = 1;
    static final int PLAIN = 1;
    static final int TRANSACTED = 2;

    final Wire wire;

    private final Machine machine;
    private final List<Response> heard = new ArrayList<>();

    /** Connects, and says nothing. */
    Caller(Machine machine) {
        this.machine = machine;
        this.wire = machine.connect();
    }

    /** Connects, greets, and opens the sessions {@link #PLAIN} and {@link #TRANSACTED}. */
    static Caller of(Machine machine) {
        Caller caller = new Caller(machine);
        caller.greet(0, Request.Hello.UNSET);
        caller.tell(new Request.OpenSession(PLAIN, false));
        caller.tell(new Request.OpenSession(TRANSACTED, true));
        return caller;
    }

    Response.Welcome greet(long heartbeatInterval, long heartbeatTimeout) {
        tell(new Request.Hello(Frame.VERSION, heartbeatInterval, heartbeatTimeout, null, null));
        return one(Response.Welcome.class);
    }

    /** Sends without reading. */
    void tell(Request request) {
        wire.write(request);
        wire.carryToEngine(Integer.MAX_VALUE);
        machine.settle();
    }

    void succeeds(Request request) {
        tell(request);
        assertThat(take(Response.Failed.class)).isEmpty();
        one(Response.Done.class);
    }

    void isRefused(Request request, Refusal.Code code, String words) {
        tell(request);
        Response.Failed failed = one(Response.Failed.class);
        assertThat(failed.code()).as(failed.reason()).isEqualTo(code);
        assertThat(failed.reason()).contains(words);
        assertThat(wire.isClosed()).isFalse();
    }

    void wasDropped(Refusal.Code code, String words) {
        Response.Closing closing = one(Response.Closing.class);
        assertThat(closing.code()).as(closing.reason()).isEqualTo(code);
        assertThat(closing.reason()).contains(words);
        assertThat(wire.isClosed()).isTrue();
    }

    /** Opens consumer 0 with all the credit there is. */
    void consume(Address source) {
        succeeds(new Request.OpenConsumer(CALL, PLAIN, 0, Source.of(source, null, false)));
        tell(new Request.Credit(0, Integer.MAX_VALUE, Integer.MAX_VALUE));
    }

    List<Map<String, String>> administer(AdminCommand command) {
        tell(admin(command));
        assertThat(take(Response.Failed.class)).isEmpty();
        return one(Response.Rows.class).rows();
    }

    Request admin(AdminCommand command) {
        return new Request.Admin(CALL, machine.owner().terms().adminToken(), command);
    }

    /** Reads all that the engine will send for now, and removes the frames of one type. */
    <T extends Response> List<T> take(Class<T> type) {
        while (wire.unsentBytes() > 0) {
            heard.addAll(wire.carryToClient(Integer.MAX_VALUE));
            machine.settle();
        }
        List<T> found = heard.stream().filter(type::isInstance).map(type::cast).toList();
        heard.removeIf(type::isInstance);
        return found;
    }

    <T extends Response> T one(Class<T> type) {
        List<T> found = take(type);
        assertThat(found).as("%s, beside %s", type.getSimpleName(), heard).hasSize(1);
        return found.get(0);
    }
}
