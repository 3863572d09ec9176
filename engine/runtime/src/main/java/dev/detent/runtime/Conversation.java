package dev.detent.runtime;

import dev.detent.core.Broker;
import dev.detent.core.Client;
import dev.detent.core.Session;
import dev.detent.core.delivery.Browser;
import dev.detent.core.delivery.Recipient;
import dev.detent.wire.Refusal;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import dev.detent.wire.message.EncodedMessage;
import java.util.ArrayList;
import java.util.List;

/** Translates one client's requests into calls on the core, and the results into responses. */
final class Conversation {
    private final Owner owner;
    private final Broker broker;
    private final Endpoint endpoint;
    private final Client client;
    private final Response.Welcome welcome;
    private final SendCredits credits;
    private int openBrowses;
    private boolean over;

    Conversation(Owner owner, Endpoint endpoint, Request.Hello hello) {
        this.owner = owner;
        this.broker = owner.broker();
        this.endpoint = endpoint;
        this.client = broker.connect();
        this.welcome = owner.terms().welcome(hello, client.number());
        this.credits = new SendCredits(welcome.sendWindow());
    }

    Response.Welcome welcome() {
        return welcome;
    }

    /** A refusal that no answer can carry is thrown, and ends the connection. */
    void serve(Request request) {
        try {
            if (request instanceof Request.Ping) {
                endpoint.send(new Response.Pong(), 0);
            } else if (!over && !(request instanceof Request.Pong)) {
                serveTraffic(request);
            }
        } catch (Refusal refusal) {
            boolean canAnswer = request.call() != Frame.NO_CALL || request instanceof Request.Send;
            if (!canAnswer || refusal.code() == Refusal.Code.PROTOCOL) {
                throw refusal;
            }
            answer(new Response.Failed(request.call(), refusal.code(), refusal.reason()));
        }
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
        client.wakeConsumers();
    }

    void end() {
        if (!over) {
            over = true;
            client.close();
        }
    }

    private void serveTraffic(Request request) {
        if (request instanceof Request.Send send) {
            send(send);
        } else if (request instanceof Request.Acknowledge acknowledge) {
            client.acknowledge(acknowledge.seen());
        } else if (request instanceof Request.Credit credit) {
            client.consumer(credit.consumer()).grant(credit.messages(), credit.bytes());
        } else if (request instanceof Request.Poll poll) {
            client.consumer(poll.consumer()).poll(() -> done(poll));
        } else if (request instanceof Request.GiveBack giveBack) {
            client.consumer(giveBack.seen().consumer()).giveBack(giveBack.seen().delivery());
        } else if (request instanceof Request.Expired expired) {
            client.consumer(expired.delivery().consumer())
                    .expire(expired.delivery().delivery());
        } else if (request instanceof Request.Browse browse) {
            browse(browse);
        } else if (request instanceof Request.Admin admin) {
            owner.terms().checkAdminToken(admin.token());
            answer(new Response.Rows(admin.call(), broker.administer(admin.command())));
        } else {
            carryOut(request);
            done(request);
        }
    }

    /** Serves the requests whose whole answer is that they are done. */
    private void carryOut(Request request) {
        if (request instanceof Request.Commit commit) {
            client.session(commit.session()).commit(commit.seen());
        } else if (request instanceof Request.Rollback rollback) {
            client.session(rollback.session()).rollBack(rollback.seen());
        } else if (request instanceof Request.OpenSession open) {
            client.openSession(open.session(), open.transacted());
        } else if (request instanceof Request.CloseSession close) {
            client.closeSession(close.session());
            credits.forget(close.session());
        } else if (request instanceof Request.OpenConsumer open) {
            Client.Source source =
                    new Client.Source(open.source(), open.selector(), open.noLocal(), open.subscription());
            client.openConsumer(open.session(), open.consumer(), source, new RemoteConsumer(endpoint, open.consumer()));
        } else if (request instanceof Request.CloseConsumer close) {
            client.closeConsumer(close.seen());
        } else if (request instanceof Request.SetClientId set) {
            client.setClientId(set.clientId());
        } else if (request instanceof Request.CreateTemporary create) {
            client.createTemporary(create.address());
        } else if (request instanceof Request.DeleteTemporary delete) {
            client.deleteTemporary(delete.address());
        } else if (request instanceof Request.Unsubscribe unsubscribe) {
            client.unsubscribe(unsubscribe.subscription());
        } else if (request instanceof Request.Goodbye) {
            end();
        } else {
            throw new Refusal(Refusal.Code.PROTOCOL, "a greeting came twice");
        }
    }

    private void send(Request.Send send) {
        Session session = client.session(send.session());
        credits.take(send.session(), send.message().length);
        try {
            session.send(new EncodedMessage(send.message()));
            done(send);
        } catch (Refusal refusal) {
            if (send.call() != Frame.NO_CALL || !session.isTransacted()) {
                throw refusal;
            }
            session.doom(refusal.reason());
        } finally {
            paceSender();
        }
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

    private void browse(Request.Browse browse) {
        if (openBrowses >= welcome.maxSessions()) {
            throw new Refusal(Refusal.Code.LIMIT, "A connection may wait for " + openBrowses + " pages at once");
        }
        Page page = new Page(browse.call());
        client.browse(browse.queue(), browse.selector(), browse.from(), page);
        openBrowses++; // Not before, since a refused browse never ends its page.
    }

    private void done(Request request) {
        if (request.call() != Frame.NO_CALL) {
            answer(new Response.Done(request.call()));
        }
    }

    /** An answer may rest on anything written so far, so it waits for all of it. */
    private void answer(Response response) {
        endpoint.send(response, broker.ledger().journal().end());
    }

    private record RemoteConsumer(Endpoint endpoint, int id) implements Recipient {
        @Override
        public boolean hasRoom() {
            return endpoint.hasRoom();
        }

        @Override
        public void deliver(int round, int deliveryCount, long lifetime, byte[] message, long visibleAfter) {
            endpoint.send(new Response.Deliver(id, round, deliveryCount, lifetime, message), visibleAfter);
        }
    }

    private final class Page implements Browser.PageSink {
        private final long call;
        private final List<Response.Page.Item> items = new ArrayList<>();

        Page(long call) {
            this.call = call;
        }

        @Override
        public void add(int deliveryCount, byte[] message) {
            items.add(new Response.Page.Item(deliveryCount, message));
        }

        @Override
        public void end(long next) {
            openBrowses--;
            answer(new Response.Page(call, items, next == Browser.END ? Response.Page.END : next));
        }
    }
}
