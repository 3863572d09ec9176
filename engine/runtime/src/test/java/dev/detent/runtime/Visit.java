package dev.detent.runtime;

import static dev.detent.runtime.Invariant.GOOD_REQUESTS_ARE_SERVED;

import dev.detent.runtime.Census.Event;
import dev.detent.wire.Mark;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** One simulated connection with one session. It speaks the protocol, and tells the model all it says and hears. */
final class Visit {
    enum Mode {
        AUTOMATIC,
        CLIENT,
        TRANSACTED
    }

    private static final int SESSION = 1;

    final Wire wire;

    /** Whether nobody else is sending or receiving. */
    boolean alone;

    private final Machine machine;
    private final Model model;
    private final Mode mode;
    private final List<Feed> feeds = new ArrayList<>();

    /** Asked for without a call. Any later answer confirms them. */
    private final List<Work> pipelined = new ArrayList<>();

    private Work transaction;
    private Feed feed;
    private long lastCall;
    private Consumer<Response> awaiting;
    private boolean over;

    Visit(Machine machine, Model model, String clientId, Mode mode) {
        this.machine = machine;
        this.model = model;
        this.mode = mode;
        this.wire = machine.connect();
        this.transaction = new Work(machine.census);
        wire.write(new Request.Hello(Frame.VERSION, 0, Request.Hello.UNSET, null, null));
        wire.write(new Request.OpenSession(SESSION, mode == Mode.TRANSACTED));
        // The engine may not yet have noticed the end of this client's last connection.
        call(call -> new Request.SetClientId(call, clientId), () -> {}, Refusal.Code.INVALID_CLIENT_ID, this::end);
    }

    boolean isOver() {
        return over;
    }

    boolean isWaiting() {
        return awaiting != null;
    }

    /** The open consumer, or null. */
    Feed feed() {
        return feed;
    }

    void send(Letter letter, boolean blocking) {
        Work work = mode == Mode.TRANSACTED ? transaction : new Work(machine.census).request();
        model.sending(letter, wire, work);
        if (mode != Mode.TRANSACTED && blocking) {
            call(
                    call -> new Request.Send(call, true, SESSION, letter.bytes()),
                    () -> work.proveDone(machine.now(), letter),
                    Refusal.Code.LIMIT,
                    () -> {
                        machine.census.count(Event.REFUSED_SEND);
                        work.proveUndone(letter);
                    });
            return;
        }
        wire.write(new Request.Send(Frame.NO_CALL, false, SESSION, letter.bytes()));
        if (mode != Mode.TRANSACTED) {
            pipelined.add(work);
        }
    }

    void open(Mailbox mailbox, boolean evenOnly) {
        Feed opened = new Feed(feeds.size(), mailbox, evenOnly, machine, model);
        feeds.add(opened);
        feed = opened;
        call(call -> opened.open(call, SESSION));
    }

    void closeConsumer() {
        Mark seen = feed.giveBack();
        feed = null;
        call(call -> new Request.CloseConsumer(call, seen));
    }

    void grant(int messages, int bytes) {
        wire.write(feed.grant(messages, bytes));
    }

    void poll() {
        call(call -> new Request.Poll(call, feed.id), feed.poll(), null, () -> {});
    }

    void take() {
        feed.take(wire);
        if (mode == Mode.AUTOMATIC) {
            Work work = new Work(machine.census).request();
            wire.write(new Request.Acknowledge(feed.acknowledgeIn(work)));
            feed.settle();
            pipelined.add(work);
        }
    }

    void giveBack() {
        machine.census.count(Event.GIVE_BACK);
        wire.write(new Request.GiveBack(feed.giveBack()));
    }

    /** Commits a transaction, or acknowledges what was seen. */
    void commit() {
        Work work = transaction.request();
        List<Mark> marks = feeds.stream().map(each -> each.acknowledgeIn(work)).toList();
        Runnable committed = () -> {
            machine.census.count(Event.COMMIT);
            work.proveDone(machine.now(), marks);
            feeds.forEach(Feed::settle);
            transaction = new Work(machine.census);
        };
        call(call -> new Request.Commit(call, SESSION, marks), committed, Refusal.Code.ROLLED_BACK, () -> {
            machine.census.count(Event.DOOMED_COMMIT);
            rollBack();
        });
    }

    void rollBack() {
        machine.census.count(Event.ROLLBACK);
        transaction.proveUndone("a rollback");
        transaction = new Work(machine.census);
        List<Mark> marks = feeds.stream().map(Feed::rollBack).toList();
        call(call -> new Request.Rollback(call, SESSION, marks));
    }

    void browse(Mailbox queue, boolean evenOnly, long from) {
        long askedAt = machine.now();
        wire.write(new Request.Browse(++lastCall, queue.address, evenOnly ? Letter.EVEN : null, from));
        awaiting = answer -> {
            Response.Page page = (Response.Page) answer;
            page.items().forEach(item -> model.browsed(queue, evenOnly, item.message(), askedAt));
            if (page.next() != Response.Page.END) {
                browse(queue, evenOnly, page.next());
            }
        };
    }

    /** Reads up to so many bytes; once the engine has closed, all that it had sent. */
    void read(int mostBytes) {
        boolean last = wire.isClosed();
        for (Response frame : wire.carryToClient(last ? Integer.MAX_VALUE : mostBytes)) {
            if (!over) {
                hear(frame);
            }
        }
        if (last) {
            end();
        }
    }

    /** Ends it for the client. The engine may still get what was on its way. */
    void end() {
        if (!over) {
            over = true;
            transaction.orphan();
            feeds.forEach(Feed::disconnect);
        }
    }

    private void hear(Response frame) {
        if (frame instanceof Response.Deliver delivery) {
            feeds.get(delivery.consumer()).receive(delivery, alone);
        } else if (frame instanceof Response.Closing closing) {
            GOOD_REQUESTS_ARE_SERVED.check(
                    closing.code() == Refusal.Code.STOPPING || closing.reason().startsWith("No greeting"), closing);
        } else if (frame.call() != Frame.NO_CALL) {
            GOOD_REQUESTS_ARE_SERVED.check(frame.call() == lastCall && isWaiting(), frame);
            pipelined.forEach(work -> work.proveDone(machine.now(), frame));
            pipelined.clear();
            Consumer<Response> then = awaiting;
            awaiting = null;
            then.accept(frame);
        } else if (frame instanceof Response.Failed failed) {
            GOOD_REQUESTS_ARE_SERVED.check(failed.code() == Refusal.Code.LIMIT, failed);
            pipelined.clear(); // It does not say which send it refuses.
        }
    }

    private void call(LongFunction<Request> request) {
        call(request, () -> {}, null, () -> {});
    }

    private void call(LongFunction<Request> request, Runnable done, Refusal.Code possible, Runnable refused) {
        wire.write(request.apply(++lastCall));
        awaiting = answer -> {
            if (answer instanceof Response.Failed failed) {
                GOOD_REQUESTS_ARE_SERVED.check(failed.code() == possible, failed);
                refused.run();
            } else {
                done.run();
            }
        };
    }
}
