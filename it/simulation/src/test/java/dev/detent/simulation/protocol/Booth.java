package dev.detent.simulation.protocol;

import static dev.detent.simulation.Invariant.GOOD_REQUESTS_ARE_SERVED;
import static dev.detent.wire.Refusal.Code.LIMIT;
import static dev.detent.wire.Refusal.Code.ROLLED_BACK;
import static javax.transaction.xa.XAResource.XA_OK;

import dev.detent.runtime.Letter;
import dev.detent.runtime.Machine;
import dev.detent.simulation.Event;
import dev.detent.simulation.Work;
import dev.detent.wire.Mark;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** One simulated session. Like an application's thread, it makes one call at a time. */
final class Booth {
    enum Mode {
        AUTOMATIC,
        CLIENT,
        TRANSACTED,
        /** Automatic while it is in no branch. */
        XA
    }

    private final int id;
    private final Mode mode;
    private final Visit visit;
    private final Machine machine;
    private final Model model;
    private final Coordinator coordinator;

    /** Closed ones too, since the session settles what they hold. */
    private final List<Feed> feeds = new ArrayList<>();

    private Work transaction;
    private Errand branch;
    private boolean waiting;

    Booth(int id, Mode mode, Visit visit, Machine machine, Model model, Coordinator coordinator) {
        this.id = id;
        this.mode = mode;
        this.visit = visit;
        this.machine = machine;
        this.model = model;
        this.coordinator = coordinator;
        this.transaction = new Work(machine.census);
    }

    /** The engine may be full, or a temporary queue gone. */
    static void checkRefusalOfSend(Response.Failed failed) {
        boolean namesLimit = failed.code() == LIMIT && failed.reason().matches(".*(store|index|memory) is full.*");
        GOOD_REQUESTS_ARE_SERVED.check(namesLimit || failed.reason().contains("has been deleted"), failed);
    }

    boolean isWaiting() {
        return waiting;
    }

    boolean canStartBranch() {
        return mode == Mode.XA && branch == null;
    }

    List<Feed> openFeeds() {
        return feeds.stream().filter(feed -> feed.open).toList();
    }

    void send(Letter letter, boolean blocking) {
        boolean staged = mode == Mode.TRANSACTED || branch != null;
        Work work = staged ? transaction : new Work(machine.census).request();
        model.sending(letter, branch == null ? this : branch, work);
        for (int part = 1; part <= letter.pieces(); part++) {
            visit.link.write(new Request.Piece(id, letter.persistent(), letter.part(part)));
        }
        if (staged) {
            visit.link.write(new Request.Send(Frame.NO_CALL, false, id, letter.bytes()));
        } else if (blocking) {
            once(call -> new Request.Send(call, true, id, letter.bytes()), work, () -> {}, failed -> {
                checkRefusalOfSend(failed);
                machine.census.count(Event.REFUSED_SEND);
            });
        } else {
            visit.link.pipeline(number -> new Request.Send(number, false, id, letter.bytes()), work);
        }
    }

    Feed open(Mailbox mailbox, boolean evenOnly) {
        Feed feed = visit.addFeed(mailbox, evenOnly);
        feeds.add(feed);
        feed.open(id);
        return feed;
    }

    void close(Feed feed) {
        feed.open = false;
        Mark seen = feed.giveBack();
        call(call -> new Request.CloseConsumer(call, seen), () -> {});
    }

    void take(Feed feed) {
        feed.take(mode == Mode.AUTOMATIC || canStartBranch());
    }

    void startBranch() {
        branch = coordinator.begin();
        transaction = branch.work;
        Errand started = branch;
        waiting = true;
        visit.link.call(call -> started.step(call, XaStep.START, id, List.of()), answer -> {
            waiting = false;
            GOOD_REQUESTS_ARE_SERVED.check(((Response.XaResult) answer).code() == XA_OK, answer);
        });
    }

    /** Commits a transaction, ends a branch's work, or acknowledges what was seen. */
    void commit() {
        if (branch != null) {
            endBranch(XaStep.END);
            return;
        }
        Work work = transaction.request();
        transaction = new Work(machine.census);
        feeds.forEach(feed -> feed.hand.acknowledgeIn(work));
        Runnable committed = () -> {
            machine.census.count(Event.COMMIT);
            feeds.forEach(feed -> feed.hand.letGo());
        };
        once(call -> new Request.Commit(call, id, marks()), work, committed, failed -> {
            GOOD_REQUESTS_ARE_SERVED.check(failed.code() == ROLLED_BACK, failed);
            machine.census.count(Event.DOOMED_COMMIT);
            rollBack();
        });
    }

    void rollBack() {
        if (branch != null) {
            endBranch(XaStep.FAIL);
            return;
        }
        machine.census.count(Event.ROLLBACK);
        dropTransaction();
        List<Copy> failed = new ArrayList<>();
        feeds.forEach(feed -> failed.addAll(feed.rollBack()));
        call(call -> new Request.Rollback(call, id, marks()), () -> failed.forEach(copy -> copy.leastFailures++));
    }

    void call(LongFunction<Request> request, Runnable done) {
        waiting = true;
        visit.link.call(request, answer -> {
            GOOD_REQUESTS_ARE_SERVED.check(answer instanceof Response.Done, answer);
            waiting = false;
            done.run();
        });
    }

    void disconnect() {
        waiting = false;
        branch = null;
        dropTransaction();
        feeds.forEach(Feed::disconnect);
        if (mode == Mode.TRANSACTED || mode == Mode.XA) {
            feeds.forEach(feed -> feed.hand.letGo());
        }
        feeds.removeIf(feed -> !feed.open);
    }

    void restore(boolean sameIncarnation) {
        visit.link.write(new Request.OpenSession(id, mode == Mode.TRANSACTED));
        for (Feed feed : feeds) {
            feed.open(id);
            feed.reclaim(sameIncarnation);
        }
    }

    private void endBranch(XaStep step) {
        Errand ended = branch;
        branch = null;
        transaction = new Work(machine.census);
        for (Feed feed : feeds) {
            feed.hand.acknowledgeIn(ended.work);
            feed.hand.letGo().forEach(copy -> copy.mostFailures++);
        }
        if (step == XaStep.END && machine.random.nextBoolean()) {
            visit.link.write(ended.step(Frame.NO_CALL, step, id, marks()));
            coordinator.endedUnanswered(ended);
            return;
        }
        waiting = true;
        visit.link.call(call -> ended.step(call, step, id, marks()), answer -> {
            waiting = false;
            coordinator.ended(ended, step, (Response.XaResult) answer);
        });
    }

    /** Makes a call whose outcome the engine keeps. */
    private void once(LongFunction<Request> request, Work work, Runnable done, Consumer<Response.Failed> refused) {
        waiting = true;
        Consumer<Response> answered = answer -> {
            waiting = false;
            if (answer instanceof Response.Failed failed) {
                work.proveUndone(failed);
                refused.accept(failed);
            } else {
                work.proveDone(machine.now(), answer);
                done.run();
            }
        };
        visit.link.call(request, answered, outcome -> {
            switch (outcome) {
                case TOOK_EFFECT -> {
                    machine.census.count(Event.LOST_CALL_TOOK_EFFECT);
                    work.proveDone(machine.now(), outcome);
                    done.run();
                }
                case TOOK_NONE -> {
                    machine.census.count(Event.LOST_CALL_TOOK_NONE);
                    work.proveUndone(outcome);
                }
                case UNKNOWN -> work.orphan();
            }
        });
    }

    private void dropTransaction() {
        transaction.proveUndone("a rollback");
        transaction = new Work(machine.census);
    }

    private List<Mark> marks() {
        return feeds.stream().map(Feed::mark).toList();
    }
}
