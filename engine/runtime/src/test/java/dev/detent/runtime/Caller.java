package dev.detent.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Mark;
import dev.detent.wire.Receipt;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A scripted client. After each request the engine runs until it is idle, so one call number serves for all. */
public final class Caller {
    public static final long CALL = 1;
    public static final int PLAIN = 1;
    public static final int TRANSACTED = 2;

    public final Wire wire;
    Response.Welcome welcome;

    private final Machine machine;
    private final List<Response> heard = new ArrayList<>();

    /** Connects, and says nothing. */
    public Caller(Machine machine) {
        this.machine = machine;
        this.wire = machine.connect();
    }

    /** Connects, greets, and opens the sessions {@link #PLAIN} and {@link #TRANSACTED}. */
    public static Caller of(Machine machine) {
        return of(machine, null);
    }

    public static Caller of(Machine machine, UUID identity) {
        Caller caller = new Caller(machine);
        caller.tell(new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, identity, null));
        caller.welcome = caller.one(Response.Welcome.class);
        caller.take(Response.Members.class);
        caller.tell(new Request.OpenSession(PLAIN, false));
        caller.tell(new Request.OpenSession(TRANSACTED, true));
        return caller;
    }

    public Response.Welcome greet(long heartbeatInterval, long heartbeatTimeout) {
        tell(new Request.Hello(Frame.VERSION, heartbeatInterval, heartbeatTimeout, null, null));
        return one(Response.Welcome.class);
    }

    /** Sends without reading. */
    public void tell(Request request) {
        wire.write(request);
        wire.carryToEngine(Integer.MAX_VALUE);
        machine.settle();
    }

    public void succeeds(Request request) {
        tell(request);
        if (!take(Response.ConsumerClosed.class).isEmpty()) {
            tell(new Request.Ping()); // Any frame behind the answer hurries its sync.
            one(Response.Pong.class);
        }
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
    public void consume(Address source) {
        consume(Source.of(source, null, false));
    }

    public void consume(Source source) {
        succeeds(open(0, source));
        grant(Integer.MAX_VALUE);
    }

    public static Request open(int consumer, Source source) {
        return new Request.OpenConsumer(CALL, PLAIN, consumer, source);
    }

    public void grant(int messages) {
        tell(new Request.Credit(0, messages, Integer.MAX_VALUE));
    }

    /** Fails on consumer 0's deliveries up to this one, and asks for more. */
    void rollBack(long seen) {
        succeeds(new Request.Rollback(CALL, PLAIN, List.of(new Mark(0, seen))));
        grant(Integer.MAX_VALUE);
    }

    /** The numbers of the letters delivered since it was last asked. */
    public List<Integer> letters() {
        return take(Response.Deliver.class).stream()
                .map(delivery -> Letter.numberOf(delivery.parcel().message()))
                .toList();
    }

    List<Receipt> receipts() {
        return take(Response.Deliver.class).stream()
                .map(delivery ->
                        new Receipt(delivery.parcel().key(), delivery.parcel().deliveryCount()))
                .toList();
    }

    /** Opens consumer 0 without credit, and returns the indexes of the stale receipts. */
    List<Integer> reclaim(Address queue, List<Receipt> receipts) {
        succeeds(open(0, Source.of(queue, null, false)));
        tell(new Request.Reclaim(CALL, 0, receipts));
        return one(Response.Reclaimed.class).stale();
    }

    public List<Map<String, String>> administer(AdminCommand command) {
        return administerAll(List.of(command)).get(0).rowsOrThrow();
    }

    List<AdminResult> administerAll(List<AdminCommand> commands) {
        Administrator engine = batch -> {
            tell(new Request.Admin(CALL, machine.owner().terms().adminToken(), batch));
            return one(Response.Results.class).results();
        };
        try {
            return engine.executeAll(commands);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void isRefused(AdminCommand command, Refusal.Code code, String words) {
        Refusal refusal = administerAll(List.of(command)).get(0).refusal();
        assertThat(refusal).as("the refusal of " + command).hasMessageContaining(words);
        assertThat(refusal.code()).as(refusal.reason()).isEqualTo(code);
    }

    Request admin(AdminCommand command) {
        return new Request.Admin(CALL, machine.owner().terms().adminToken(), List.of(command));
    }

    /** Reads all that the engine will send for now, and removes the frames of one type. */
    public <T extends Response> List<T> take(Class<T> type) {
        while (wire.unsentBytes() > 0) {
            heard.addAll(wire.carryToClient(Integer.MAX_VALUE));
            machine.settle();
        }
        List<T> found = heard.stream().filter(type::isInstance).map(type::cast).toList();
        heard.removeIf(type::isInstance);
        return found;
    }

    public <T extends Response> T one(Class<T> type) {
        List<T> found = take(type);
        assertThat(found).as("%s, beside %s", type.getSimpleName(), heard).hasSize(1);
        return found.get(0);
    }
}
