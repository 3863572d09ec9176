package dev.detent.jms.link;

import dev.detent.wire.Address;
import dev.detent.wire.Bounds;
import dev.detent.wire.BranchId;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Request;
import dev.detent.wire.message.EncodedMessage;
import jakarta.jms.JMSException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** What the protocol calls a session: sends under one credit, and feeds that are settled together. */
public final class Channel {
    private final Link link;
    private final int number;
    private final boolean transacted;
    private final Dispatcher dispatcher;
    private final Sender sender;
    private final Work work;
    private final Enlistment enlistment;

    /** Includes closed feeds with deliveries still to settle. */
    private final Set<Feed> feeds = new LinkedHashSet<>();

    /** Taken before the link's lock, so that no two calls mark a feed that the first makes the engine forget. */
    private final Object settling = new Object();

    /** Whether the present connection has this session. */
    private boolean attached;

    private boolean ackUnstored;
    private boolean halted;
    private boolean closed;

    Channel(Link link, int number, boolean transacted) {
        this.link = link;
        this.number = number;
        this.transacted = transacted;
        dispatcher = new Dispatcher(link, number);
        sender = new Sender(link, this);
        work = new Work(link, this);
        enlistment = new Enlistment(link, this);
    }

    /**
     * Waits for the engine's answer only if the message must be stored now, is large, may have nowhere to go, or has a
     * longer delay than its destination has yet accepted, which a cap on its lifetime may forbid.
     */
    public void send(byte[] message, Address to, boolean persistent, long delay) throws JMSException {
        checkSize(message);
        boolean transactional;
        link.lock();
        try {
            if (!sender.send(message, to, persistent, delay)) {
                return;
            }
            transactional = isInTransaction();
        } finally {
            link.unlock();
        }
        if (transactional) {
            link.outbox().flushDue();
        } else {
            link.outbox().flushSend();
        }
        link.checkAlive();
    }

    /** Sends without waiting for the answer. If this throws, the completion is not called. */
    public void sendAsync(byte[] message, Address to, Completion completion) throws JMSException {
        checkSize(message);
        // Only the pieces of a large message need to be told.
        boolean persistent = message.length > Bounds.PIECE_BYTES
                && new EncodedMessage(message).header().persistent();
        link.lock();
        try {
            sender.sendAsync(message, to, persistent, completion);
        } finally {
            link.unlock();
        }
        link.outbox().flushSend();
    }

    /** Waits, reading the transport, until an asynchronous send that was open has completed. */
    public void awaitCompletions() {
        link.lock();
        try {
            sender.awaitReport();
        } finally {
            link.unlock();
        }
    }

    private void checkSize(byte[] message) throws JMSException {
        int limit = link.terms().maxMessageBytes();
        if (message.length > limit) {
            throw Failures.refused(
                    Refusal.Code.LIMIT,
                    "A message of " + message.length + " bytes is over the limit of " + limit
                            + " (limits.message-size)");
        }
        if (message.length > Bounds.PIECE_BYTES && new EncodedMessage(message).bodyOffset() > Bounds.PIECE_BYTES) {
            throw Failures.refused(
                    Refusal.Code.LIMIT,
                    "A message's headers and properties may have " + Bounds.PIECE_BYTES + " bytes together");
        }
    }

    public Feed openFeed(Source source, AckMode acks) throws JMSException {
        link.lock();
        try {
            checkOpen();
            Feed feed = link.feeds().add(this, source, acks);
            feeds.add(feed);
            Tenure tenure = feed.tenure();
            link.calls().make(Call.repeatable(tenure::opening).whenOver(call -> tenure.opened(call.isDone())));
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
                prepareToSettle();
                work.commit();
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
                prepareToSettle();
                work.rollBack();
            } finally {
                link.unlock();
            }
        }
    }

    private void prepareToSettle() throws JMSException {
        if (transacted) {
            sender.awaitAllReports();
        }
        checkOpen();
    }

    /** Any thread may use it, for as long as the link is open. */
    public XAResource xaResource() {
        return enlistment;
    }

    /** From now on a recovery scan fails at once while the link is reconnecting. */
    public void hurryScans() {
        enlistment.hurryScans();
    }

    /** A pool has taken the channel back, so no thread takes itself to be in a branch that has ended. */
    public void forgetWorker() {
        link.lock();
        try {
            enlistment.forgetWorker();
        } finally {
            link.unlock();
        }
    }

    /** Whether sends and receives belong to an XA branch just now. */
    public boolean isInBranch() {
        return branch() != null;
    }

    public @Nullable BranchId branch() {
        return enlistment.active();
    }

    /** A transaction manager's timeout ends a branch from another thread. What was waiting must not go on without it. */
    void checkStillIn(@Nullable BranchId branch) throws JMSException {
        if (branch != null && !branch.equals(branch())) {
            throw Failures.illegalState("The XA branch in which this call began was ended while it waited");
        }
        enlistment.checkNotAborted();
    }

    void branchAborted(BranchId branch, String reason) {
        enlistment.aborted(branch, reason);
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

    /** Rolls back and closes, or leaves that until its work in XA branches has ended. Call {@link #halt} first. */
    public void close() {
        link.lock();
        try {
            if (closed) {
                return;
            }
            shut();
            if (enlistment.isAssociated()) {
                enlistment.closeWhenFree();
            } else if (!attached && !owesEngine()) {
                remove();
            } else {
                link.farewells().say(this::closing, this::owesEngine, this::remove);
            }
        } finally {
            link.unlockAndFlush();
        }
    }

    /** Finishes a close that was put off. */
    void closeUnattended() {
        link.farewells().start(this::closing, this::remove);
    }

    /** Closes each feed first, so that the engine flags as redelivered only what the application saw. */
    void shut() {
        closed = true;
        List.copyOf(feeds).forEach(feed -> feed.tenure().shut());
        sender.wakeSenders();
    }

    private Request closing(long call) {
        attached = false;
        feeds.forEach(feed -> feed.holdings().setAttached(false));
        sender.abandon();
        return new Request.CloseSession(call, number);
    }

    private void remove() {
        List.copyOf(feeds).forEach(this::retire);
        link.channels().remove(this);
    }

    void retire(Feed feed) {
        feeds.remove(feed);
        link.feeds().remove(feed);
        feed.tenure().retired();
    }

    /** Runs the action once all that was written so far is durable, unless the connection is lost first. */
    void whenDurable(Runnable action) {
        if (attached) {
            link.calls().start(durabilityCheck().whenDone(action));
        }
    }

    /** Notes an acknowledgement that only this process knows of, and that its death would therefore undo. */
    void noteUnstoredAck() {
        ackUnstored = true;
    }

    /** Waits until it is stored, so that no more than one message can repeat. The lock is let go meanwhile. */
    void storeLastAck() {
        if (ackUnstored && attached) {
            ackUnstored = false;
            link.calls().await(link.calls().start(durabilityCheck()));
        }
    }

    Call durabilityCheck() {
        return Call.moot(call -> new Request.Commit(call, number, List.of()));
    }

    void attach() {
        if (!attached) {
            attached = true;
            sender.attach();
            link.outbox().gather(new Request.OpenSession(number, transacted));
        }
    }

    /** The connection is lost. */
    void detach() {
        attached = false;
        List.copyOf(feeds).forEach(Feed::detach);
        enlistment.detach();
        work.detach();
        sender.detach();
    }

    void resume() {
        attach();
        sender.pump();
    }

    /** Whether a reconnection could save a message from being lost or repeated. */
    boolean owesEngine() {
        return sender.hasUnconfirmed()
                || feeds.stream().anyMatch(feed -> feed.holdings().owesAcks());
    }

    int number() {
        return number;
    }

    boolean isTransacted() {
        return transacted;
    }

    boolean isInTransaction() {
        return transacted || isInBranch();
    }

    boolean isAttached() {
        return attached;
    }

    boolean isHalted() {
        return halted;
    }

    boolean isClosed() {
        return closed;
    }

    Collection<Feed> feeds() {
        return feeds;
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    Sender sender() {
        return sender;
    }

    Work work() {
        return work;
    }

    void checkOpen() throws JMSException {
        if (closed) {
            throw Failures.closed("session");
        }
        link.checkAlive();
    }

    /** A call that was held through an outage may find that another thread has closed its session. */
    void checkAttached() throws JMSException {
        if (!attached) {
            throw Failures.closed("session");
        }
    }
}
