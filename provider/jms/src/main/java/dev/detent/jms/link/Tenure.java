package dev.detent.jms.link;

import dev.detent.wire.Source;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import jakarta.jms.JMSException;
import java.util.concurrent.locks.Condition;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A feed's life on the engine: it is opened, opened again after each loss, closed, and retired once all is settled. */
final class Tenure {
    private final Link link;
    private final Channel channel;
    private final Feed feed;
    private final Prefetch prefetch;
    private final Holdings holdings;
    private final Condition changed;
    private boolean opened;
    private boolean closed;
    private boolean closeSeen;
    private boolean closeAnswered;

    /** Why a reconnection could not open it again. */
    private @Nullable JMSException broken;

    Tenure(Link link, Channel channel, Feed feed, Prefetch prefetch, Holdings holdings) {
        this.link = link;
        this.channel = channel;
        this.feed = feed;
        this.prefetch = prefetch;
        this.holdings = holdings;
        changed = link.newSignal();
    }

    /** A consumer with a selector is mostly opened for one reply, which can then come with the answer. */
    Request opening(long call) throws JMSException {
        channel.checkAttached();
        Source source = feed.source();
        boolean eager = !opened
                && source.selector() != null
                && !source.address().isTopic()
                && link.feeds().isStarted();
        if (!opened) {
            prefetch.forgetUntaken(); // A connection may have been lost between such a delivery and the answer.
        }
        return new Request.OpenConsumer(call, channel.number(), feed.number(), eager, source);
    }

    void opened(boolean accepted) {
        if (accepted && !closed) {
            opened = true;
            holdings.setAttached(true);
            prefetch.countAsGranted();
            if (!link.feeds().isStarted()) {
                feed.giveBack();
            }
        } else {
            channel.retire(feed);
        }
    }

    /** Closes, and waits for the engine as {@link Farewells} allows. */
    void close() {
        if (!closed) {
            shut();
            link.farewells().await(changed, () -> closeSeen || closeAnswered || !opened, holdings::owesAcks);
        }
    }

    /** The receipts stay until the answer comes, which is no help if the engine would die with this process. */
    void closedInEngine() {
        closeSeen = !link.options().hostsStore();
        link.wake(changed);
    }

    /** Closes without waiting. */
    void shut() {
        feed.halt();
        if (!closed) {
            closed = true;
            postClose();
            retireIfDone();
        }
    }

    private void postClose() {
        if (!holdings.isAttached()) {
            return;
        }
        feed.nextRound();
        if (channel.isClosed()) {
            // The answer to the session's own close speaks for its feeds.
            link.outbox().gather(new Request.CloseConsumer(Frame.NO_CALL, prefetch.mark()));
            return;
        }
        long settled = holdings.settled();
        link.calls()
                .start(Call.moot(call -> new Request.CloseConsumer(call, prefetch.mark()))
                        .whenOver(call -> closeEnded(call, settled)));
    }

    private void closeEnded(Call close, long settled) {
        if (close.isDone()) {
            closeAnswered = true;
            holdings.settleDurably(settled);
        } else {
            holdings.setAttached(false);
        }
        retireIfDone();
        link.wake(changed);
    }

    /** A subscription that the engine saw closed may since have been changed or deleted, which opening would undo. */
    boolean mustReopen() {
        return opened && (!closed || ((!feed.address().isTopic() || !closeAnswered) && hasLooseEnds()));
    }

    /** Takes back its deliveries on a connection that has opened it again. */
    void reattach(Consumer<Call> calls) {
        holdings.reclaim(calls);
        if (closed) {
            postClose();
        } else if (prefetch.hasUntaken()) {
            feed.postGiveBack();
        }
    }

    /** The new connection will not have it, so its deliveries are lost. */
    void leaveBehind() {
        opened = false;
        holdings.loseAll();
        retireIfDone();
        link.wake(changed);
    }

    void breakOff(JMSException refusal) {
        fail(refusal);
        leaveBehind();
    }

    /** Closes on the engine's word. What the application has already taken can still be settled. */
    void fail(JMSException refusal) {
        if (!closed) {
            broken = refusal;
            shut();
            link.report(refusal);
        }
    }

    void retireIfDone() {
        if (closed && !feed.isInHand() && !hasLooseEnds()) {
            channel.retire(feed);
        }
    }

    /** No reconnection will open it again, so a close has only the present connection to wait for. */
    void retired() {
        opened &= holdings.isAttached();
        link.wake(changed);
    }

    private boolean hasLooseEnds() {
        return holdings.isUnsettled() || holdings.owesAcks();
    }

    boolean isClosed() {
        return closed;
    }

    void checkNotBroken() throws JMSException {
        if (broken != null) {
            throw broken;
        }
    }
}
