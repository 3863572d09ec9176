package dev.detent.wire.frame;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Encoder;
import dev.detent.wire.Mark;
import dev.detent.wire.Refusal;
import java.util.List;
import java.util.Map;

/** A sample of every frame. No two fields of one hold the same value, so a swap shows. */
final class Frames {
    private static final long CALL = 1L << 40;
    private static final Mark MARK = new Mark(300, 1L << 35);
    private static final Address TEMPORARY = new Address(Address.Kind.TEMPORARY_QUEUE, "ID:01");

    private Frames() {}

    static List<Request> requests() {
        return List.of(
                new Request.Hello(Frame.VERSION, Request.Hello.UNSET, 7000),
                new Request.Ping(),
                new Request.Pong(),
                new Request.Goodbye(CALL),
                new Request.SetClientId(CALL, "größe"),
                new Request.OpenSession(Integer.MAX_VALUE, true),
                new Request.CloseSession(CALL, 2),
                new Request.Send(CALL, 2, new byte[] {1, 2, 3}),
                new Request.Send(Frame.NO_CALL, 2, new byte[0]),
                new Request.Commit(CALL, 2, List.of(MARK, new Mark(4, 5))),
                new Request.Commit(CALL, 2, List.of()),
                new Request.Rollback(CALL, 2, List.of(MARK)),
                new Request.OpenConsumer(CALL, 2, 3, Address.topic("prices"), "a = 1", true, "durable"),
                new Request.OpenConsumer(CALL, 2, 3, Address.queue("orders"), null, false, null),
                new Request.CloseConsumer(CALL, MARK),
                new Request.Credit(3, 200, 70_000),
                new Request.Poll(CALL, 3),
                new Request.Acknowledge(MARK),
                new Request.GiveBack(MARK),
                new Request.Expired(MARK),
                new Request.Browse(CALL, Address.queue("orders"), "a = 1", 9),
                new Request.CreateTemporary(CALL, TEMPORARY),
                new Request.DeleteTemporary(CALL, TEMPORARY),
                new Request.Unsubscribe(CALL, "durable"),
                new Request.Admin(CALL, "token", alter(Map.of("MAXDEPTH", "5"))));
    }

    static List<Response> responses() {
        return List.of(
                new Response.Welcome("detent", -1, 2, 300_000, 7000, 1 << 24, 1 << 20, 5000),
                new Response.Ping(),
                new Response.Pong(),
                new Response.Closing(Refusal.Code.STOPPING, "stopping"),
                new Response.Done(CALL),
                new Response.Failed(CALL, Refusal.Code.LIMIT, "full"),
                new Response.Deliver(3, 4, 5, Long.MAX_VALUE, new byte[] {1, 2, 3}),
                new Response.SendCredit(2, 70_000),
                new Response.Page(CALL, List.of(new Response.Page.Item(2, new byte[] {1})), Response.Page.END),
                new Response.Rows(CALL, List.of(Map.of("NAME", "orders"), Map.of())));
    }

    static AdminCommand alter(Map<String, String> attributes) {
        return new AdminCommand(AdminCommand.Verb.ALTER, AdminCommand.Subject.SUBSCRIPTION, "orders", attributes);
    }

    /** The frame without its length. */
    static byte[] fields(Frame frame) {
        Encoder out = new Encoder(0);
        frame.writeFields(out);
        return out.toBytes();
    }

    static byte[] stream(List<? extends Frame> frames) {
        Encoder out = new Encoder(0);
        frames.forEach(frame -> frame.write(out));
        return out.toBytes();
    }
}
