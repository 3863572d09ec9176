package dev.detent.jms.protocol;

import static dev.detent.jms.transport.ConnectionOptions.FOREVER;

import dev.detent.jms.error.Failures;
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

/** Writes one session's messages in order, under its credit, and keeps each for as long as a loss could take it. */
final class Sender {
    /** Past this many open calls on the connection, a session may have only one asynchronous send. */
    private static final int MAX_OPEN_CALLS = Bounds.UNCONFIRMED_CALLS / 8;

    private final ClientConnection connection;
    private final ClientSession session;
    private final Condition room;
    private final Condition progress;

    /** Not yet written in full to the present wire. */
    private final ArrayDeque<OutgoingMessage> waiting = new ArrayDeque<>();

    /** Written, and not yet known to have been taken. */
    private final ArrayDeque<OutgoingMessage> sent = new ArrayDeque<>();

    /** The asynchronous sends that are still to be reported, in order. */
    private final ArrayDeque<Report> reports = new ArrayDeque<>();

    private record Report(Call call, Completion completion) {}

    private long reported;
    private long credit;

    // Counts of the bytes on the present wire: written, paid back, and known to have been taken.
    private long spent;
    private long refunded;
    private long covered;

    Sender(ClientConnection connection, ClientSession session) {
        this.connection = connection;
        this.session = session;
        room = connection.newSignal();
        progress = connection.newSignal();
    }

    /** Sends, waiting for the answer unless the message may be pipelined. Returns whether it left a frame to flush. */
    boolean send(byte[] message, Address to, boolean persistent, long delay) throws JMSException {
        long deadline = awaitRoom();
        if (session.work().dropsSends()) {
            return false;
        }
        boolean transactional = session.work().noteSend();
        if (message.length <= Bounds.PIECE_BYTES
                && (transactional || !persistent)
                && connection.sessions().mayPipelineTo(to, transactional, delay)) {
            if (transactional || !connection.reconnects()) {
                spend(message.length);
                connection.outbox().gather(new Request.Send(Frame.NO_CALL, false, session.number(), message));
            } else {
                write(new OutgoingMessage(session.number(), message, false, false));
            }
            return true;
        }
        OutgoingMessage send = new OutgoingMessage(session.number(), message, persistent, transactional);
        Call call = start(send, to, delay, deadline, over -> {});
        pump();
        connection.calls().await(call);
        if (!send.dropped) {
            call.throwIfFailed();
        }
        return false;
    }

    void sendAsync(byte[] message, Address to, boolean persistent, Completion completion) throws JMSException {
        long deadline = awaitRoom();
        UnitOfWork work = session.work();
        OutgoingMessage send = new OutgoingMessage(session.number(), message, persistent, work.noteSend());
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
        connection.calls().watch();
    }

    private Call start(OutgoingMessage send, Address to, long delay, long deadline, Consumer<Call> whenOver) {
        Call call = Call.once(send::frame).whenOver(over -> {
            waiting.remove(send);
            if (over.isDone()) {
                boolean limited = over.answer instanceof Response.Done done && done.limited();
                connection.sessions().confirm(to, limited, delay);
            }
            cover(over.answer == null ? 0 : send.position);
            whenOver.accept(over);
        });
        call.paced = true;
        send.call = call;
        waiting.add(send);
        return connection.calls().start(call, deadline == 0 ? nextDeadline() : deadline);
    }

    /** Returns the deadline of the send if it had to wait, and otherwise 0, which spares a look at the clock. */
    private long awaitRoom() throws JMSException {
        session.checkOpen();
        BranchId branch = session.branch();
        session.checkStillIn(branch);
        if (hasRoom()) {
            return 0;
        }
        long deadline = nextDeadline();
        try {
            connection.await(room, () -> hasRoom() || session.isClosed(), deadline);
        } catch (InterruptedException e) {
            throw Failures.interrupted("the engine to take more messages", e);
        }
        session.checkOpen();
        session.checkStillIn(branch);
        if (hasRoom()) {
            return deadline;
        }
        throw connection.isUp()
                ? Failures.refused(
                        Refusal.Code.LIMIT,
                        "The message was not sent: the engine had no room for it within call.timeout")
                : Failures.notDone(connection.outage());
    }

    private long nextDeadline() {
        return System.nanoTime() + connection.options().callNanos();
    }

    private boolean hasRoom() {
        return (canWrite()
                        && waiting.isEmpty()
                        && (reports.isEmpty() || connection.calls().size() < MAX_OPEN_CALLS))
                || session.work().dropsSends();
    }

    private boolean canWrite() {
        return credit > 0 && connection.isUp() && session.isAttached();
    }

    /** Writes what the credit allows. Each piece of a large message takes its own, so other sessions get their turn. */
    void pump() {
        while (!waiting.isEmpty() && canWrite()) {
            Request.Piece piece = waiting.getFirst().nextPiece();
            if (piece == null) {
                write(waiting.removeFirst());
            } else {
                spend(piece.bytes().length);
                connection.outbox().post(piece);
            }
        }
    }

    private void write(OutgoingMessage send) {
        spend(send.firstPartBytes());
        send.position = spent;
        sent.add(send);
        if (send.transactional) {
            // While it waited, another thread may have ended the transaction that it began in.
            session.work().noteSend();
        }
        if (send.call != null) {
            connection.calls().write(send.call);
        } else {
            // A fresh number even when it is sent again, since the engine remembers only the highest that it took.
            send.number = connection.calls().nextNumber();
            connection.outbox().gather(send.frame(send.number));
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
            connection.outbox().flushSoon();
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
        connection.wake(room);
    }

    private void report() {
        while (!reports.isEmpty() && reports.getFirst().call.over) {
            Report next = reports.removeFirst();
            reported++;
            next.completion.completed(next.call.exception());
            connection.wake(progress);
        }
    }

    /** Waits until the oldest asynchronous send, if there is one, has been reported. */
    void awaitReport() {
        long before = reported;
        if (!reports.isEmpty()) {
            connection.awaitUninterruptibly(progress, () -> reported > before, System.nanoTime() + FOREVER);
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
        credit = connection.terms().sendWindow();
        spent = 0;
        refunded = 0;
        covered = 0;
    }

    /** The connection is lost, and with it any transaction. */
    void detach() {
        restartPieces();
        openCalls(send -> send.transactional).forEach(this::drop);
    }

    private void drop(OutgoingMessage send) {
        send.dropped = true;
        fail(send, session.work()::rolledBack);
    }

    /** Fails the calls that have not been written, because the session is ending. */
    void abandon() {
        failUnwritten(() -> Failures.closed("session"));
    }

    /** Returns whether there was any call that had not been written in full. */
    boolean failUnwritten(Supplier<JMSException> failure) {
        List<OutgoingMessage> unwritten = openCalls(waiting::contains);
        unwritten.forEach(send -> fail(send, failure));
        return !unwritten.isEmpty();
    }

    private void fail(OutgoingMessage send, Supplier<JMSException> failure) {
        connection.calls().fail(Objects.requireNonNull(send.call), failure);
    }

    private List<OutgoingMessage> openCalls(Predicate<OutgoingMessage> chosen) {
        return Stream.concat(sent.stream(), waiting.stream())
                .filter(send -> send.isOpenCall() && chosen.test(send))
                .toList();
    }

    /** Queues again what the engine did not take. Returns how many pipelined sends it cannot account for. */
    int reconcile(ReconnectOutcome outcome) {
        int doubtful = 0;
        while (!sent.isEmpty()) {
            OutgoingMessage send = sent.removeLast();
            if (send.call == null ? send.number > outcome.lastPipelined() : send.isOpenCall()) {
                send.restart();
                waiting.addFirst(send);
            } else if (send.call == null && outcome.lastPipelined() == Long.MAX_VALUE) {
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
