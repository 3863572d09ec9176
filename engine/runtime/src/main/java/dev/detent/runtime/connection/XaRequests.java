package dev.detent.runtime.connection;

import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;

import dev.detent.core.client.Account;
import dev.detent.core.client.Branches;
import dev.detent.core.client.Session;
import dev.detent.core.client.XaOutcome;
import dev.detent.wire.Refusal;
import dev.detent.wire.XaStep;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Serves one connection's XA steps, and decides what each must wait for. */
final class XaRequests {
    private final Branches branches;
    private final Account account;
    private final Conversation conversation;

    XaRequests(Branches branches, Account account, Conversation conversation) {
        this.branches = branches;
        this.account = account;
        this.conversation = conversation;
    }

    void serve(Request.Xa xa) {
        if (xa.call() == Frame.NO_CALL && xa.step() == XaStep.JOIN) {
            branches.joinUnanswered(xa.branch(), account.client().session(xa.session()));
        } else if (xa.call() == Frame.NO_CALL && xa.step() != XaStep.END) {
            throw new Refusal(Refusal.Code.PROTOCOL, "of the XA steps, only an end or a join may go unanswered");
        } else if (xa.step().compareTo(XaStep.PREPARE) < 0) {
            associate(xa);
        } else {
            completeOnceEnded(xa);
        }
    }

    private void associate(Request.Xa xa) {
        Session session = account.client().session(xa.session());
        XaOutcome outcome = branches.associate(xa.step(), xa.branch(), session, xa.timeout(), xa.seen());
        if (xa.call() == Frame.NO_CALL) {
            if (outcome.code() == XAER_PROTO || outcome.code() == XAER_NOTA) {
                throw new Refusal(Refusal.Code.PROTOCOL, "an unanswered end was refused. " + outcome.reason());
            }
        } else if (outcome.equals(XaOutcome.OK) && xa.step() != XaStep.FAIL) {
            // This promises nothing that a crash could break, since the branch would go with the connection.
            conversation.answerEarly(result(xa, outcome));
        } else {
            conversation.answer(result(xa, outcome));
        }
    }

    /** Another client may have ended its work in a frame that is yet to come, so each that seems not to is asked. */
    private void completeOnceEnded(Request.Xa xa) {
        List<Session.Watcher> others = branches.awaitedBy(xa.step(), xa.branch(), account.client());
        AtomicInteger awaited = new AtomicInteger(others.size() + 1);
        Runnable arrive = () -> {
            if (awaited.decrementAndGet() == 0 && !conversation.isOver()) {
                conversation.answer(complete(xa));
            }
        };
        others.forEach(other -> other.catchUp(arrive));
        arrive.run();
    }

    private Response complete(Request.Xa xa) {
        try {
            account.checkRoomToSettle();
        } catch (Refusal full) {
            // Not thrown, because it may be another connection's frame that is being served.
            return new Response.Failed(xa.call(), full.code(), full.reason());
        }
        XaOutcome outcome = branches.complete(xa.step(), xa.branch(), account.client());
        if (outcome.equals(XaOutcome.OK)) {
            account.complete(xa.call());
        }
        return result(xa, outcome);
    }

    private static Response result(Request.Xa xa, XaOutcome outcome) {
        return new Response.XaResult(xa.call(), outcome.code(), outcome.reason());
    }
}
