package dev.detent.jms.link;

import static dev.detent.jms.link.LinkOptions.FOREVER;
import dev.detent.wire.Address;
import dev.detent.wire.Bounds;
import dev.detent.wire.BranchId;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.Condition;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes one channel's messages in order, under its credit, and keeps each for as long as a loss could take it. */
final class Sender {
    /** Past this many open calls on the link, a channel may have only one asynchronous send. */
    private static final int MAX_OPEN_CALLS = Bounds.UNCONFIRMED_CALLS / 8;

    private final Link link;
    private final Channel channel;
    private final Condition room;
    private final Condition progress;

    /** Not yet written in full to the present connection. */
    private final ArrayDeque<Outgoing> waiting = new ArrayDeque<>();

    /** Written, and not yet known to have been taken. */
    private final ArrayDeque<Outgoing> sent = new ArrayDeque<>();

    /** The asynchronous sends that are still to be reported, in order. */
    private final ArrayDeque<Report> reports = new ArrayDeque<>();

    private record Report(Call call, Completion completion) {}

    private long reported;
    private long credit;

    // Counts of the bytes on the present connection: written, paid back, and known to have been taken.
    private long spent;
    private long refunded;
    private long covered;

    Sender(Link link, Channel channel) {
        this.link = link;
        this.channel = channel;
        room = link.newSignal();
        progress = link.newSignal();
    }

    /** Sends, waiting for the answer unless the message may be pipelined. Returns whether it left a frame to flush. */
    boolean send(byte[] message, Address to, boolean persistent, long delay) throws JMSException {
        long deadline = awaitRoom();
        if (channel.work().dropsSends()) {
            return false;
        }
        boolean transactional = channel.work().noteSend();
        if (message.length <= Bounds.PIECE_BYTES
                && (transactional || !persistent)
                && link.channels().mayPipelineTo(to, transactional, delay)) {
            if (transactional || !link.reconnects()) {
                spend(message.length);
                link.outbox().gather(new Request.Send(Frame.NO_CALL, false, channel.number(), message));
            } else {
                write(new Outgoing(channel.number(), message, false, false));
            }
            return true;
        }
        Outgoing send = new Outgoing(channel.number(), message, persistent, transactional);
        Call call = start(send, to, delay, deadline, over -> {});
        pump();
        link.calls().await(call);
        if (!send.dropped) {
            call.throwIfFailed();
        }
        return false;
    }

    void sendAsync(byte[] message, Address to, boolean persistent, Completion completion) throws JMSException {
        long deadline = awaitRoom();
        Work work = channel.work();
        Outgoing send = new Outgoing(channel.number(), message, persistent, work.noteSend());
        Call call = start(send, to, 0, deadline, over -> {
            if (send.transactional && !over.isDone()) {
                work.doom("An asynchronous send in this transaction failed");
            }
            report();
        });
        reports.add(new Report(call, completion));
        if (work.dropsSends()) {
            drop(send);
        }
        pump();
        link.calls().watch();
    }

    private Call start(Outgoing send, Address to, long delay, long deadline, Consumer<Call> whenOver) {
        Call call = Call.once(send::frame).whenOver(over -> {
            waiting.remove(send);
            if (over.isDone()) {
                boolean limited = over.answer instanceof Response.Done done && done.limited();
                link.channels().confirm(to, limited, delay);
            }
            cover(over.answer == null ? 0 : send.position);
            whenOver.accept(over);
        });
        call.paced = true;
        send.call = call;
        waiting.add(send);
        return link.calls().start(call, deadline == 0 ? nextDeadline() : deadline);
    }

    /** Returns the deadline of the send if it had to wait, and otherwise 0, which spares a look at the clock. */
    private long awaitRoom() throws JMSException {
        channel.checkOpen();
        BranchId branch = channel.branch();
        channel.checkStillIn(branch);
        if (hasRoom()) {
            return 0;
        }
        long deadline = nextDeadline();
        try {
            link.await(room, () -> hasRoom() || channel.isClosed(), deadline);
        } catch (InterruptedException e) {
            throw Failures.interrupted("the engine to take more messages", e);
        }
        channel.checkOpen();
        channel.checkStillIn(branch);
        if (hasRoom()) {
            return deadline;
        }
        throw link.isUp()
                ? Failures.refused(
                        Refusal.Code.LIMIT,
                        "The message was not sent: the engine had no room for it within call.timeout")
                : Failures.notDone(link.outage());
    }

    private long nextDeadline() {
        return System.nanoTime() + link.options().callNanos();
    }

    private boolean hasRoom() {
        return (canWrite()
                        && waiting.isEmpty()
                        && (reports.isEmpty() || link.calls().size() < MAX_OPEN_CALLS))
                || channel.work().dropsSends();
    }

    private boolean canWrite() {
        return credit > 0 && link.isUp() && channel.isAttached();
    }

    /** Writes what the credit allows. Each piece of a large message takes its own, so other channels get their turn. */
    void pump() {
        while (!waiting.isEmpty() && canWrite()) {
            Request.Piece piece = waiting.getFirst().nextPiece();
            if (piece == null) {
                write(waiting.removeFirst());
            } else {
                spend(piece.bytes().length);
                link.outbox().post(piece);
            }
        }
    }

    private void write(Outgoing send) {
        spend(send.firstPartBytes());
        send.position = spent;
        sent.add(send);
        if (send.transactional) {
            // While it waited, another thread may have ended the transaction that it began in.
            channel.work().noteSend();
        }
        if (send.call != null) {
            link.calls().write(send.call);
        } else {
            // A fresh number even when it is sent again, since the engine remembers only the highest that it took.
            send.number = link.calls().nextNumber();
            link.outbox().gather(send.frame(send.number));
        }
    }

    private void spend(int bytes) {
        credit -= bytes;
        spent += bytes;
    }

    void refund(int bytes) {
        credit += bytes;
        refunded += bytes;
        if (!waiting.isEmpty()) {
            pump();
            link.outbox().flushSoon();
        }
        cover(refunded);
    }

    private void cover(long position) {
        covered = Math.max(covered, position);
        while (!sent.isEmpty()
                && sent.getFirst().position <= covered
                && !sent.getFirst().isOpenCall()) {
            sent.removeFirst();
        }
        wakeSenders();
    }

    void wakeSenders() {
        link.wake(room);
    }

    private void report() {
        while (!reports.isEmpty() && reports.getFirst().call.over) {
            Report next = reports.removeFirst();
            reported++;
            next.completion.completed(next.call.exception());
            link.wake(progress);
        }
    }

    /** Waits until the oldest asynchronous send, if there is one, has been reported. */
    void awaitReport() {
        long before = reported;
        if (!reports.isEmpty()) {
            link.awaitUninterruptibly(progress, () -> reported > before, System.nanoTime() + FOREVER);
        }
    }

    void awaitAllReports() {
        while (!reports.isEmpty()) {
            awaitReport();
        }
    }

    /** The engine has dropped the pieces that it had. */
    void restartPieces() {
        if (!waiting.isEmpty()) {
            waiting.getFirst().restart();
        }
    }

    /** A new session on the engine has fresh credit. */
    void attach() {
        credit = link.terms().sendWindow();
        spent = 0;
        refunded = 0;
        covered = 0;
    }

    /** The connection is lost, and with it any transaction. */
    void detach() {
        restartPieces();
        openCalls(send -> send.transactional).forEach(this::drop);
    }

    private void drop(Outgoing send) {
        send.dropped = true;
        fail(send, channel.work()::rolledBack);
    }

    /** Fails the calls that have not been written, because the session is ending. */
    void abandon() {
        failUnwritten(() -> Failures.closed("session"));
    }

    /** Returns whether there was any call that had not been written in full. */
    boolean failUnwritten(Supplier<JMSException> failure) {
        List<Outgoing> unwritten = openCalls(waiting::contains);
        unwritten.forEach(send -> fail(send, failure));
        return !unwritten.isEmpty();
    }

    private void fail(Outgoing send, Supplier<JMSException> failure) {
        link.calls().fail(Objects.requireNonNull(send.call), failure);
    }

    private List<Outgoing> openCalls(Predicate<Outgoing> chosen) {
        return Stream.concat(sent.stream(), waiting.stream())
                .filter(send -> send.isOpenCall() && chosen.test(send))
                .toList();
    }

    /** Queues again what the engine did not take. Returns how many pipelined sends it cannot account for. */
    int reconcile(History history) {
        int doubtful = 0;
        while (!sent.isEmpty()) {
            Outgoing send = sent.removeLast();
            if (send.call == null ? send.number > history.lastPipelined() : send.isOpenCall()) {
                send.restart();
                waiting.addFirst(send);
            } else if (send.call == null && history.lastPipelined() == Long.MAX_VALUE) {
                doubtful++;
            }
        }
        return doubtful;
    }

    /** Whether a reconnection might send something that would otherwise be lost. */
    boolean hasUnconfirmed() {
        return !waiting.isEmpty() || sent.stream().anyMatch(send -> send.call == null || send.isOpenCall());
    }
}
