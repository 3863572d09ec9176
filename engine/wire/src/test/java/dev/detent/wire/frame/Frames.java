package dev.detent.wire.frame;

import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.BranchId;
import dev.detent.wire.Encoder;
import dev.detent.wire.Login;
import dev.detent.wire.Mark;
import dev.detent.wire.Parcel;
import dev.detent.wire.Receipt;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.XaStep;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.link.Acceptance;
import dev.detent.wire.link.Advert;
import dev.detent.wire.link.Consignment;
import dev.detent.wire.link.LinkTerms;
import dev.detent.wire.link.Milestone;
import dev.detent.wire.link.Offer;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A sample of every frame. No two fields of one hold the same value, so a swap shows. */
public final class Frames {
    private static final long CALL = 1L << 40;
    private static final Mark MARK = new Mark(300, 1L << 35);
    private static final Address TEMPORARY = new Address(Address.Kind.TEMPORARY_QUEUE, "ID:01");
    private static final Parcel PARCEL = new Parcel(1L << 62, 6, 70_000, new byte[] {1, 2, 3});
    private static final BranchId BRANCH = new BranchId(-7, "0a0b", "ff");

    private static final LinkTerms TERMS = new LinkTerms(50, 300, 70_000);

    private Frames() {}

    public static List<Request> requests() {
        return List.of(
                new Request.Hello(Frame.VERSION, Request.Hello.UNSET, 7000, null, null),
                new Request.Hello(Frame.VERSION, 5000, 7000, new UUID(-3, 4), new Login("ada", "s3cret")),
                new Request.Ping(),
                new Request.Pong(),
                new Request.Goodbye(CALL),
                new Request.SetClientId(CALL, "größe"),
                new Request.OpenSession(Integer.MAX_VALUE, true),
                new Request.CloseSession(CALL, 2),
                new Request.Send(CALL, true, 2, new byte[] {1, 2, 3}),
                new Request.Send(CALL, false, 2, new byte[0]),
                new Request.Commit(CALL, 2, List.of(MARK, new Mark(4, 5))),
                new Request.Commit(CALL, 2, List.of()),
                new Request.Rollback(CALL, 2, List.of(MARK)),
                new Request.OpenConsumer(
                        CALL, 2, 3, new Source(Address.topic("prices"), "a = 1", true, "all", true, false)),
                new Request.OpenConsumer(
                        CALL, 2, 3, new Source(Address.topic("prices"), null, false, "all", false, true)),
                new Request.OpenConsumer(CALL, 2, 3, true, Source.of(Address.queue("orders"), null, false)),
                new Request.CloseConsumer(CALL, MARK),
                new Request.Credit(3, 200, 70_000),
                new Request.Poll(CALL, 3),
                new Request.Acknowledge(MARK),
                new Request.GiveBack(MARK),
                new Request.Expired(MARK),
                new Request.Skip(MARK),
                new Request.Browse(CALL, Address.queue("orders").at("B"), "a = 1", 9),
                new Request.CreateTemporary(CALL, TEMPORARY, ""),
                new Request.DeleteTemporary(CALL, TEMPORARY),
                new Request.Unsubscribe(CALL, "durable"),
                new Request.Admin(CALL, "token", List.of(alter(Map.of("MAXDEPTH", "5")))),
                new Request.Confirm(CALL),
                new Request.Reclaim(CALL, 3, List.of(new Receipt(PARCEL.key(), 2))),
                new Request.Restored(),
                new Request.Locate(),
                new Request.Taken(MARK),
                new Request.OnFailure(MARK, true, 5000),
                new Request.EmptyGets(3, 2, 1500, 1000),
                new Request.Paused("The bean Orders", "queue orders", "by hand"),
                new Request.Hello(0, 1, 0, 0, null, null, "billing"),
                new Request.Piece(2, true, new byte[] {1, 2, 3}),
                new Request.Fetch(CALL, 3, null, PARCEL.key(), 4),
                new Request.Fetch(CALL, 3, TEMPORARY, PARCEL.key(), 4),
                new Request.Xa(CALL, XaStep.FORGET, BRANCH, 2, 60_000, List.of(MARK)),
                new Request.Backup(CALL, "token", 3),
                new Request.XaRecover(CALL),
                new Request.OpenLink(
                        CALL,
                        new Offer(
                                "A.B", "A", "a", "B", "b", new Milestone(1, -2), new Milestone(3, 4), 5, true, TERMS)),
                new Request.Carry(new Consignment(CALL, true, 2, Consignment.UNLIMITED, 3, 4, new byte[] {1, 2, 3})),
                new Request.CarryPiece(true, new byte[] {1, 2, 3}));
    }

    public static List<Response> responses() {
        return List.of(
                welcome(null),
                welcome(new Response.Welcome.Past(List.of(CALL, 8L), 9)),
                new Response.Ping(),
                new Response.Pong(),
                new Response.Members(Response.Members.Role.ACTIVE, "store", List.of("a:1", "b:2"), null),
                new Response.Members(
                        Response.Members.Role.STANDBY,
                        "",
                        List.of(),
                        new Response.Members.Briefing("pass", List.of(Map.of("MEMBER", "a")))),
                new Response.Closing(Refusal.Code.STOPPING, "stopping"),
                new Response.Done(CALL, true),
                new Response.RulesChanged(List.of(1, 300)),
                new Response.Barred(300, "why"),
                new Response.Withheld(300),
                new Response.ConsumerClosed(3),
                new Response.Progress(3, 1L << 58),
                new Response.Failed(CALL, Refusal.Code.LIMIT, "full"),
                new Response.Deliver(3, 4, 5, true, Long.MAX_VALUE, PARCEL),
                new Response.SendCredit(2, 70_000),
                new Response.Page(CALL, List.of(PARCEL), Response.Page.END),
                new Response.Results(
                        CALL,
                        List.of(
                                AdminResult.DONE,
                                new AdminResult(List.of(Map.of("NAME", "orders"), Map.of()), null, "orders"))),
                new Response.Reclaimed(CALL, List.of(0, 300)),
                new Response.Piece(CALL, new byte[] {1, 2, 3}),
                new Response.XaResult(CALL, -4, "unknown"),
                new Response.Branches(CALL, List.of(BRANCH)),
                new Response.LinkOpened(CALL, new Acceptance("B", "b", new Milestone(1, -2), "restored", TERMS)),
                new Response.Arrived(CALL, "full"),
                new Response.Adverts(
                        List.of(Advert.way("C", List.of("B"))), List.of(Advert.interest("C", "news", "a = 1")), true),
                new Response.BranchAborted(2, BRANCH, "too late"));
    }

    private static Response welcome(Response.Welcome.Past past) {
        return new Response.Welcome(1, "detent", "store", -1, 2, 3, 300_000, 7000, 1 << 24, 1 << 20, 5000, "ada", past);
    }

    static AdminCommand alter(Map<String, String> attributes) {
        return new AdminCommand(AdminCommand.Verb.ALTER, AdminCommand.Subject.SUBSCRIPTION, "orders", attributes);
    }

    /** The frame without its length. */
    public static byte[] fields(Frame frame) {
        Encoder out = new Encoder(0);
        frame.writeFields(out);
        return out.toBytes();
    }

    public static byte[] stream(List<? extends Frame> frames) {
        Encoder out = new Encoder(0);
        frames.forEach(frame -> frame.write(out));
        return out.toBytes();
    }
}
