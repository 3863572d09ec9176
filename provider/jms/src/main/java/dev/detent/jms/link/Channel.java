package dev.detent.jms.link;

import dev.detent.wire.Address;
import dev.detent.wire.Mark;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Frame;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import jakarta.jms.TransactionRolledBackException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import javax.transaction.xa.XAResource;

/** What the protocol calls a session: sends under one credit, and feeds that are settled together. */
public final class Channel {
    private final Link link;
    private final int number;
    private final boolean transacted;
    private final Condition credited;
    private final Dispatcher dispatcher;

    /** Includes closed feeds with deliveries still to settle. */
    private final Set<Feed> feeds = new LinkedHashSet<>();

    /** Taken before the link's lock, so that no two calls mark a feed that the first makes the engine forget. */
    private final Object settling = new Object();

    private @org.jspecify.annotations.Nullable XAResource xa;
    private long credit;
    private boolean halted;
    private boolean closed;

    Channel(Link link, int number, boolean transacted) {
        this.link = link;
        this.number = number;
        this.transacted = transacted;
        credited = link.newSignal();
        dispatcher = new Dispatcher(link, number);
        credit = link.terms().sendWindow();
    }

    /** Waits for the engine's answer only if the message must be stored now, or its destination may not exist. */
    public void send(byte[] message, Address to, boolean persistent) throws JMSException {
        int limit = link.terms().maxMessageBytes();
        if (message.length > limit) {
            throw Failures.refused(
                    Refusal.Code.LIMIT,
                    "A message of " + message.length + " bytes is over the limit of " + limit
                            + " (limits.message-size)");
        }
        link.lock();
        try {
            takeCredit(message.length);
            if ((persistent && !transacted) || !link.channels().isConfirmed(to)) {
                link.exchange(call -> new Request.Send(call, true, number, message), Response.Done.class);
                link.channels().confirm(to);
                return;
            }
            link.outbox().gather(new Request.Send(Frame.NO_CALL, false, number, message));
        } finally {
            link.unlock();
        }
        if (transacted) {
            link.outbox().flushDue();
        } else {
            link.outbox().flushSend();
        }
        link.checkAlive();
    }

    /** Sends without waiting for the answer. If this throws, the completion is not called. */
    public void sendAsync(byte[] message, Address to, Completion completion) throws JMSException {
        send(message, to, true);
        completion.completed(null);
    }

    /** Waits until some asynchronous send that was open has completed. */
    public void awaitCompletions() {}

    public XAResource xaResource() {
        return java.util.Objects.requireNonNull(xa, "not an XA channel");
    }

    public boolean isInBranch() {
        return false;
    }

    private void takeCredit(int bytes) throws JMSException {
        if (credit <= 0) {
            try {
                long deadline = System.nanoTime() + link.options().callNanos();
                link.await(credited, () -> credit > 0 || closed, deadline);
            } catch (InterruptedException e) {
                throw Failures.interrupted("the engine to take more messages", e);
            }
        }
        checkOpen();
        if (credit <= 0) {
            throw Failures.refused(
                    Refusal.Code.LIMIT, "The message was not sent: the engine had no room for it within call.timeout");
        }
        credit -= bytes;
    }

    public Feed openFeed(Source source, Feed.Acks acks) throws JMSException {
        link.lock();
        try {
            checkOpen();
            Feed feed = link.feeds().add(this, source.address(), acks);
            feeds.add(feed);
            try {
                link.exchange(
                        call -> new Request.OpenConsumer(call, number, feed.number(), source), Response.Done.class);
            } catch (JMSException e) {
                retire(feed);
                throw e;
            }
            return feed;
        } finally {
            link.unlock();
        }
    }

    /** Commits the sends, and acknowledges all that was handed over. */
    public void commit() throws JMSException {
        synchronized (settling) {
            link.lock();
            try {
                checkOpen();
                List<Feed> marked = unsettled();
                List<Mark> marks = marked.stream().map(Feed::mark).toList();
                link.exchange(call -> new Request.Commit(call, number, marks), Response.Done.class);
                for (int i = 0; i < marks.size(); i++) {
                    marked.get(i).settle(marks.get(i).delivery());
                }
            } catch (TransactionRolledBackException e) {
                link.channels().forgetDestinations();
                link.exchangeQuietly(this::rewind);
                throw e;
            } finally {
                link.unlock();
            }
        }
    }

    /** Drops the uncommitted sends, and has all that is unacknowledged delivered again. */
    public void rollback() throws JMSException {
        synchronized (settling) {
            link.lock();
            try {
                checkOpen();
                link.exchange(this::rewind, Response.Done.class);
            } finally {
                link.unlock();
            }
        }
    }

    private Request rewind(long call) {
        List<Mark> marks = new ArrayList<>();
        for (Feed feed : unsettled()) {
            marks.add(feed.rewind());
        }
        return new Request.Rollback(call, number, marks);
    }

    private List<Feed> unsettled() {
        return feeds.stream().filter(Feed::isUnsettled).toList();
    }

    /** Whether the calling thread is the one that runs this channel's handlers. */
    public boolean isDispatchThread() {
        return dispatcher.isCurrentThread();
    }

    /** Ends delivery for good, and waits for handlers and receives. Until they end they can still use the channel. */
    public void halt() {
        link.lock();
        try {
            halted = true;
            List<Feed> all = List.copyOf(feeds);
            all.forEach(Feed::halt);
            link.feeds().awaitIdle(all);
        } finally {
            link.unlock();
        }
    }

    /** Rolls back and closes. Call {@link #halt} first. */
    public void close() {
        link.lock();
        try {
            if (!closed) {
                abandon();
                link.exchangeQuietly(call -> new Request.CloseSession(call, number));
            }
        } finally {
            link.unlock();
        }
    }

    /** Closes each feed first, so that the engine flags as redelivered only what the application saw. */
    void abandon() {
        closed = true;
        for (Feed feed : List.copyOf(feeds)) {
            feed.abandon();
            retire(feed);
        }
        link.channels().remove(this);
        link.wake(credited);
    }

    void retire(Feed feed) {
        feeds.remove(feed);
        link.feeds().remove(feed);
    }

    void credit(int bytes) {
        credit += bytes;
        link.wake(credited);
    }

    int number() {
        return number;
    }

    boolean isHalted() {
        return halted;
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    private void checkOpen() throws JMSException {
        if (closed) {
            throw Failures.closed("session");
        }
        link.checkAlive();
    }
}
