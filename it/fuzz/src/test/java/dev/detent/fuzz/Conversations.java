package dev.detent.fuzz;

import static dev.detent.fuzz.ConnectionTarget.CONNECT;
import static dev.detent.fuzz.ConnectionTarget.CUT;
import static dev.detent.fuzz.ConnectionTarget.RAW;
import static dev.detent.fuzz.ConnectionTarget.RESTART;
import static dev.detent.fuzz.ConnectionTarget.SWITCH_CLIENT;
import static dev.detent.fuzz.ConnectionTarget.WAIT;
import static dev.detent.fuzz.Samples.QUEUE;
import static dev.detent.fuzz.Samples.TOPIC;
import static dev.detent.runtime.Sandbox.PLAIN;
import static dev.detent.runtime.Sandbox.TRANSACTED;

import dev.detent.core.index.Backlog;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.BranchId;
import dev.detent.wire.Encoder;
import dev.detent.wire.Mark;
import dev.detent.wire.Receipt;
import dev.detent.wire.Source;
import dev.detent.wire.Start;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Frames;
import dev.detent.wire.frame.Request;
import dev.detent.wire.link.Consignment;
import dev.detent.wire.link.LinkTerms;
import dev.detent.wire.link.Milestone;
import dev.detent.wire.link.Offer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The seeds of {@link ConnectionTarget}: each is a list of requests and events. */
final class Conversations {
    private static final Mark FIRST = new Mark(0, 1);
    private static final Request CREDIT = new Request.Credit(0, 9, 9999);
    private static final Request CONSUME = consume(Source.of(QUEUE, null, false));

    private Conversations() {}

    static List<byte[]> all() throws IOException {
        return scripts().stream().map(Conversations::encode).toList();
    }

    static List<Request> requests() throws IOException {
        return scripts().stream()
                .flatMap(List::stream)
                .filter(Request.class::isInstance)
                .map(Request.class::cast)
                .distinct()
                .toList();
    }

    private static List<List<Object>> scripts() throws IOException {
        List<byte[]> messages = Samples.messages();
        Request put = send(PLAIN, messages.get(0));
        Request publish = send(PLAIN, messages.get(1));
        Request grouped = send(PLAIN, messages.get(2));
        Request expiring = send(PLAIN, messages.get(3));
        Request piece = new Request.Piece(PLAIN, true, new byte[] {1, 2, 3});
        Address temporary = new Address(Address.Kind.TEMPORARY_QUEUE, "x");
        Milestone none = new Milestone(0, 0);
        List<List<Object>> scripts = new ArrayList<>();
        add(scripts, put, put, CONSUME, CREDIT, new Request.Acknowledge(FIRST), new Request.GiveBack(FIRST));
        add(scripts, send(TRANSACTED, messages.get(0)), new Request.Commit(2, TRANSACTED, List.of()));
        add(scripts, put, CONSUME, CREDIT, new Request.OnFailure(FIRST, true, 9), rollBack(), new Request.Poll(3, 0));
        add(scripts, grouped, grouped, CONSUME, CREDIT, new Request.Taken(FIRST), SWITCH_CLIENT, CONSUME, CREDIT, CUT);
        add(scripts, expiring, CONSUME, CREDIT, WAIT, (byte) 60, new Request.Expired(FIRST), new Request.Confirm(2));
        add(scripts, put, CONSUME, CREDIT, CUT, CONSUME, reclaim(), new Request.Restored(), new Request.Goodbye(4));
        add(scripts, piece, put, CONSUME, CREDIT, new Request.Fetch(2, 0, null, 1, 0), new Request.Skip(FIRST));
        add(scripts, publish, new Request.Browse(2, QUEUE, "i = 5", 0), consume(Source.of(QUEUE, "s = 'a'", false)));
        add(scripts, publish, consume(Source.of(TOPIC, null, false).startingFrom(Start.OLDEST)), CREDIT, publish, CUT);
        add(
                scripts,
                new Request.SetClientId(1, "c"),
                consume(new Source(Address.topic("#"), "i > 1", false, "s", true, true)),
                publish,
                new Request.CloseConsumer(2, new Mark(0, 0)),
                new Request.Unsubscribe(3, "s"));
        add(
                scripts,
                new Request.CreateTemporary(1, temporary, ""),
                consume(Source.of(temporary, null, false)),
                new Request.EmptyGets(0, 1, 2, 3),
                new Request.Paused("e", "d", "r"),
                new Request.CloseSession(2, PLAIN),
                new Request.DeleteTemporary(3, temporary));
        add(
                scripts,
                put,
                CONSUME,
                CREDIT,
                xa(XaStep.START, List.of()),
                publish,
                xa(XaStep.SUSPEND, List.of(FIRST)),
                xa(XaStep.RESUME, List.of()),
                xa(XaStep.END, List.of()),
                xa(XaStep.PREPARE, List.of()),
                RESTART,
                new Request.XaRecover(2),
                xa(XaStep.COMMIT, List.of()));
        add(
                scripts,
                new Request.OpenLink(
                        1, new Offer("C", "B", "b", "", "", none, none, 5, false, new LinkTerms(5, 9, 999))),
                new Request.CarryPiece(true, new byte[] {1}),
                new Request.Carry(new Consignment(1, true, 2, 9000, 3, 1, messages.get(0))),
                SWITCH_CLIENT,
                CONSUME,
                CREDIT);
        add(scripts, CONNECT, new Request.Hello(Frame.VERSION, 5, 7, new UUID(1, 0), null), new Request.Pong());
        add(scripts, put, new Request.Backup(1, "", 0), RAW, (byte) 5, (byte) 0, (byte) 0, (byte) 0, (byte) 1, (byte)
                2);
        add(
                scripts,
                put,
                CONSUME,
                CREDIT,
                admin(Verb.ALTER, Subject.QUEUE, "Q", Map.of("STRICTORD", "YES")),
                admin(Verb.DISPLAY, Subject.HOLDER, "*", Map.of()),
                rollBack(),
                admin(Verb.REDRIVE, Subject.QUEUE, Samples.DEAD_LETTERS.name(), Map.of()),
                admin(Verb.MOVE, Subject.QUEUE, "Q", Map.of("TOQLOCAL", "E", "ADD", "YES")));
        add(
                scripts,
                put,
                CONSUME,
                CREDIT,
                xa(XaStep.START, List.of()),
                xa(XaStep.FAIL, List.of(FIRST)),
                xa(XaStep.JOIN, List.of()),
                xa(XaStep.COMMIT_ONE_PHASE, List.of()),
                xa(XaStep.ROLLBACK, List.of()),
                xa(XaStep.FORGET, List.of()),
                admin(Verb.ROLLBACK, Subject.BRANCH, "1:0a:0b", Map.of()));
        add(
                scripts,
                put,
                admin(Verb.CLEAR, Subject.QUEUE, "Q", Map.of()),
                admin(Verb.DELETE, Subject.SUBSCRIPTION, "S", Map.of()),
                admin(Verb.DELETE, Subject.QUEUE, "Q", Map.of("PURGE", "YES")),
                admin(Verb.DELETE, Subject.TOPIC, "T", Map.of()));
        return scripts;
    }

    private static void add(List<List<Object>> scripts, Object... steps) {
        scripts.add(List.of(steps));
    }

    private static byte[] encode(List<Object> steps) {
        Encoder out = new Encoder(256);
        for (Object step : steps) {
            byte[] bytes = step instanceof Request request ? Frames.fields(request) : new byte[] {(byte) step};
            out.raw(bytes, 0, bytes.length);
        }
        return out.toBytes();
    }

    private static Request send(int session, byte[] message) {
        return new Request.Send(1, true, session, message);
    }

    private static Request consume(Source source) {
        return new Request.OpenConsumer(1, PLAIN, 0, source);
    }

    private static Request rollBack() {
        return new Request.Rollback(2, PLAIN, List.of(FIRST));
    }

    private static Request reclaim() {
        return new Request.Reclaim(2, 0, List.of(new Receipt(Backlog.key(4, 3), 1)));
    }

    private static Request xa(XaStep step, List<Mark> seen) {
        return new Request.Xa(1, step, new BranchId(1, "0a", "0b"), PLAIN, 9000, seen);
    }

    private static Request admin(Verb verb, Subject subject, String name, Map<String, String> attributes) {
        return new Request.Admin(1, "", List.of(new AdminCommand(verb, subject, name, attributes)));
    }
}
