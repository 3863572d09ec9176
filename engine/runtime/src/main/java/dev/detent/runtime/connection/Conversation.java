package dev.detent.runtime.connection;

import dev.detent.core.Broker;
import dev.detent.core.client.Account;
import dev.detent.core.client.Client;
import dev.detent.core.client.Connection;
import dev.detent.core.client.Session;
import dev.detent.core.delivery.Recipient;
import dev.detent.core.state.Feeder;
import dev.detent.runtime.Owner;
import dev.detent.runtime.storage.CommitDelay;
import dev.detent.wire.Bounds;
import dev.detent.wire.BranchId;
import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Heartbeat;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.EncodedMessage;

/** Translates one connection's requests into calls on the core, and the results into responses. */
final class Conversation {
    private final Owner owner;
    private final Broker broker;
    private final Endpoint endpoint;
    private final CommitDelay.Caller caller = new CommitDelay.Caller();
    private final Account account;
    private final Client client;
    private final SendCredits credits;
    private final Reads reads;
    private final XaRequests xaRequests;
    private final AdminRequests adminRequests;
    private final LinkRequests link;
    private boolean over;

    /** Where the log ended after this client's last unanswered change outside a transaction. */
    private long pipelinedEnd;

    Conversation(
            Owner owner, Endpoint endpoint, Request.Hello hello, Connection connection, Heartbeat.Terms clientsWatch) {
        this.owner = owner;
        this.broker = owner.broker();
        this.endpoint = endpoint;
        this.account = broker.clients().admit(hello.identity(), connection);
        this.client = account.client();
        Response.Welcome welcome = owner.terms().welcome(hello.agreedVersion(), account, clientsWatch);
        this.credits = new SendCredits(welcome.sendWindow());
        this.reads = new Reads(client, this::answerAtLength);
        this.xaRequests = new XaRequests(broker.branches(), account, this);
        this.adminRequests = new AdminRequests(owner, client, this::answer);
        this.link = new LinkRequests(owner, endpoint, client, this::answer);
        answer(welcome);
    }

    /** Whether the request brings or asks for more bytes than there is room for, or must wait behind a link's message. */
    boolean mustPostpone(Request request) {
        if (link.isWaiting()) {
            return true;
        }
        if (request instanceof Request.Send || request instanceof Request.Piece) {
            return broker.awaitsRoomFor(bytesIn(request)) || owner.endpoints().isOverloaded();
        }
        return mayHaveLongAnswer(request) && !endpoint.hasRoomForLongAnswer(request instanceof Request.Admin);
    }

    /** Those of a message, or of a piece of one. */
    static int bytesIn(Request request) {
        if (request instanceof Request.Send send) {
            return send.message().length;
        }
        return request instanceof Request.Piece piece ? piece.bytes().length : 0;
    }

    private static boolean mayHaveLongAnswer(Request request) {
        return request instanceof Request.Browse
                || request instanceof Request.Fetch
                || request instanceof Request.Admin
                || request instanceof Request.Backup
                || request instanceof Request.XaRecover;
    }

    /** A refusal that no answer can carry is thrown, and ends the connection. */
    void serve(Request request) {
        try {
            if (request instanceof Request.Ping) {
                endpoint.send(new Response.Pong(), owner.fence().recentProof());
            } else if (request instanceof Request.Pong) {
                endpoint.ponged();
            } else if (!over) {
                serveTraffic(request);
            }
        } catch (Refusal refusal) {
            boolean canAnswer = request.call() != Frame.NO_CALL || request instanceof Request.Send;
            // Receipts take delivery numbers. Without them the client's next mark would name messages it has not seen.
            if (!canAnswer || request instanceof Request.Reclaim || refusal.code() == Refusal.Code.PROTOCOL) {
                throw refusal;
            }
            answer(new Response.Failed(request.call(), refusal.code(), refusal.reason()));
        }
    }

    /** Says that some bytes have come, which may not yet make a frame. */
    void heard() {
        link.heard();
    }

    boolean isOver() {
        return over;
    }

    boolean withholdsCredit() {
        return credits.isOwing();
    }

    /** Returns whether there was any. It arrives after the sends that it pays for are durable. */
    boolean returnWithheldCredit() {
        if (!credits.isOwing()) {
            return false;
        }
        credits.settle((session, bytes) -> answer(new Response.SendCredit(session, bytes)));
        return true;
    }

    void wakeConsumers() {
        if (!over) {
            client.wakeConsumers();
        }
    }

    /** Says that the connection has ended. */
    void end() {
        adminRequests.end();
        link.end();
        if (!over) {
            over = true;
            broker.clients().vanish(account);
        }
        owner.committer().forget(caller);
    }

    private void serveTraffic(Request request) {
        if (request instanceof Request.Send send) {
            send(send);
        } else if (request instanceof Request.Acknowledge acknowledge) {
            client.acknowledge(acknowledge.seen());
            notePipelined();
        } else if (request instanceof Request.Credit credit) {
            client.consumer(credit.consumer()).grant(credit.messages(), credit.bytes());
        } else if (request instanceof Request.Confirm confirm) {
            account.confirm(confirm.below());
        } else if (request instanceof Request.Commit commit) {
            once(commit, () -> client.session(commit.session()).commit(commit.seen()));
        } else if (request instanceof Request.Poll poll) {
            client.consumer(poll.consumer()).poll(() -> done(poll));
        } else if (request instanceof Request.Xa xa) {
            xaRequests.serve(xa);
        } else if (request instanceof Request.Carry carry) {
            link.take(carry);
        } else {
            serveOccasional(request);
            notePipelined();
        }
    }

    private void serveOccasional(Request request) {
        if (request instanceof Request.Piece piece) {
            Session session = client.session(piece.session());
            takeCredit(piece.session(), piece.bytes());
            session.addPiece(piece.bytes(), piece.persistent());
            paceSender();
        } else if (request instanceof Request.CarryPiece piece) {
            link.take(piece);
        } else if (request instanceof Request.OpenLink open) {
            link.open(open);
        } else if (request instanceof Request.Reclaim reclaim) {
            answer(new Response.Reclaimed(reclaim.call(), client.reclaim(reclaim.consumer(), reclaim.receipts())));
        } else if (request instanceof Request.CloseConsumer close) {
            closeConsumer(close);
        } else if (request instanceof Request.Browse browse) {
            promising(() -> reads.browse(browse));
        } else if (request instanceof Request.Fetch fetch) {
            promising(() -> reads.fetch(fetch));
        } else if (request instanceof Request.DeleteTemporary delete) {
            once(delete, () -> client.deleteTemporary(delete.address()));
        } else if (request instanceof Request.Unsubscribe unsubscribe) {
            once(unsubscribe, () -> client.unsubscribe(unsubscribe.subscription()));
        } else if (request instanceof Request.XaRecover recover) {
            answer(new Response.Branches(recover.call(), broker.branches().recover(client)));
        } else if (request instanceof Request.Backup part) {
            adminRequests.serve(part);
        } else if (request instanceof Request.Admin admin) {
            promising(() -> adminRequests.serve(admin, this::answerAtLength));
        } else {
            carryOut(request);
            done(request);
        }
    }

    /** Keeps room for an answer that may come later, by {@link #answerAtLength}. */
    private void promising(Runnable call) {
        endpoint.promise(Bounds.PIECE_BYTES);
        try {
            call.run();
        } catch (Refusal refusal) {
            endpoint.promise(-Bounds.PIECE_BYTES);
            throw refusal;
        }
    }

    private void answerAtLength(Response response) {
        endpoint.promise(-Bounds.PIECE_BYTES);
        answer(response);
    }

    /** Serves the requests that can safely be repeated, and whose whole answer is that they are done. */
    private void carryOut(Request request) {
        if (request instanceof Request.Rollback rollback) {
            client.session(rollback.session()).rollBack(rollback.seen());
        } else if (request instanceof Request.GiveBack back) {
            client.consumer(back.seen().consumer()).giveBack(back.seen().delivery());
        } else if (request instanceof Request.Taken taken) {
            client.consumer(taken.delivery().consumer())
                    .suspect(taken.delivery().delivery());
        } else if (request instanceof Request.OnFailure terms) {
            client.consumer(terms.delivery().consumer())
                    .setTerms(terms.delivery().delivery(), terms.counts(), terms.delay());
        } else if (request instanceof Request.Expired expired) {
            client.consumer(expired.delivery().consumer())
                    .expire(expired.delivery().delivery());
        } else if (request instanceof Request.EmptyGets empty) {
            client.gotNothing(empty.consumer(), empty.gets(), empty.totalWait(), empty.longestWait());
        } else if (request instanceof Request.Paused paused) {
            client.status().setPaused(paused.endpoint(), paused.destination(), paused.reason());
        } else if (request instanceof Request.Skip skip) {
            client.consumer(skip.delivery().consumer()).skip(skip.delivery().delivery());
        } else if (request instanceof Request.OpenSession open) {
            client.openSession(open.session(), open.transacted(), new RemoteSession(open.session()));
        } else if (request instanceof Request.CloseSession close) {
            client.closeSession(close.session());
            credits.forget(close.session());
        } else if (request instanceof Request.OpenConsumer open) {
            openConsumer(open);
        } else if (request instanceof Request.SetClientId set) {
            client.setClientId(set.clientId());
        } else if (request instanceof Request.CreateTemporary create) {
            client.createTemporary(create.address(), create.model());
        } else if (request instanceof Request.Restored) {
            broker.clients().restored(account);
        } else if (request instanceof Request.Goodbye) {
            over = true;
            link.end();
            broker.clients().leave(account);
        } else {
            throw new Refusal(Refusal.Code.PROTOCOL, "a greeting came twice");
        }
    }

    private void openConsumer(Request.OpenConsumer open) {
        int id = open.consumer();
        client.openConsumer(open.session(), id, open.source(), new RemoteConsumer(endpoint, id));
        Feeder feeder = client.consumer(id).queue().feeder();
        if (feeder != null) {
            feeder.reportTo(position -> answer(new Response.Progress(id, position)));
        }
        if (open.eager()) {
            client.consumer(id).deliverIfAtHand();
        }
    }

    /** A requester opens a consumer for each reply, and should not wait for a sync of its acknowledgement. */
    private void closeConsumer(Request.CloseConsumer close) {
        int id = close.seen().consumer();
        boolean isOfQueue = !client.consumer(id).queue().isSubscription();
        client.closeConsumer(close.seen());
        long end = broker.ledger().journal().end();
        if (isOfQueue && close.call() != Frame.NO_CALL && end > owner.durablePosition() && !owner.sharesStore()) {
            endpoint.send(new Response.ConsumerClosed(id), 0);
            endpoint.sendUnhurried(new Response.Done(close.call()), end);
        } else {
            done(close);
        }
    }

    private void send(Request.Send send) {
        Session session = client.session(send.session());
        takeCredit(send.session(), send.message());
        EncodedMessage message = new EncodedMessage(send.message());
        try {
            if (session.isInTransaction()) {
                sendInTransaction(send, session, message);
            } else if (send.answered()) {
                account.checkRoomForOutcome();
                boolean limited = session.send(message, true);
                account.complete(send.call());
                sent(send, limited);
            } else {
                account.tookPipelined(send.number());
                session.send(message, false);
                notePipelined();
            }
        } finally {
            session.dropPieces();
            paceSender();
        }
    }

    /** It leaves no outcome, since a lost connection takes the whole transaction with it. */
    private void sendInTransaction(Request.Send send, Session session, EncodedMessage message) {
        try {
            sent(send, session.send(message, send.answered()));
        } catch (Refusal refusal) {
            if (send.answered() || refusal.code() == Refusal.Code.PROTOCOL) {
                throw refusal;
            }
            session.doom(refusal.reason());
        }
    }

    /** Serves a request that must not take effect twice, and keeps its outcome for a client that misses the answer. */
    private void once(Request request, Runnable effect) {
        account.checkRoomToSettle();
        effect.run();
        account.complete(request.call());
        done(request);
    }

    private void takeCredit(int session, byte[] bytes) {
        if (bytes.length > Bounds.PIECE_BYTES) {
            throw new Refusal(Refusal.Code.PROTOCOL, "a message of " + bytes.length + " bytes did not come in pieces");
        }
        credits.take(session, bytes.length);
    }

    private void paceSender() {
        if (!owner.endpoints().isCongested()) {
            returnWithheldCredit();
        } else if (owner.endpoints().isOverloaded()) {
            endpoint.pause();
        } else {
            endpoint.requestFlush();
        }
    }

    private void sent(Request.Send send, boolean limited) {
        if (send.answered()) {
            answer(new Response.Done(send.call(), limited));
        }
    }

    private void done(Request request) {
        if (request.call() != Frame.NO_CALL) {
            answer(new Response.Done(request.call()));
        }
    }

    /** An answer may rest on anything written so far, so it waits for all of it. */
    void answer(Response response) {
        long position = owner.fence().proof();
        owner.committer().noteCall(caller, position);
        endpoint.send(response, position);
    }

    /** For an answer that rests on nothing in the log. Like any, it still confirms what was pipelined before it. */
    void answerEarly(Response response) {
        if (owner.sharesStore()) {
            answer(response);
        } else {
            endpoint.sendEarly(response, pipelinedEnd);
        }
    }

    private void notePipelined() {
        pipelinedEnd = broker.ledger().journal().end();
    }

    private final class RemoteSession implements Session.Watcher {
        private final int id;

        RemoteSession(int id) {
            this.id = id;
        }

        @Override
        public void branchAborted(BranchId branch, String reason) {
            answer(new Response.BranchAborted(id, branch, reason));
        }

        @Override
        public void catchUp(Runnable action) {
            endpoint.ping(action);
        }
    }

    private record RemoteConsumer(Endpoint endpoint, int id) implements Recipient {
        @Override
        public boolean hasRoom() {
            return endpoint.hasRoom();
        }

        @Override
        public boolean hasRoomFor(int bytes) {
            return endpoint.hasRoomFor(bytes);
        }

        @Override
        public void withheld() {
            endpoint.send(new Response.Withheld(id), 0);
        }

        @Override
        public void deliver(int round, long settled, boolean durable, long lifetime, Parcel parcel, long visibleAfter) {
            endpoint.send(new Response.Deliver(id, round, settled, durable, lifetime, parcel), visibleAfter);
        }
    }
}
