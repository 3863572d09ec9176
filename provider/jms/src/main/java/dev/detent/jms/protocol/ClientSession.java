package dev.detent.jms.protocol;

import dev.detent.jms.error.Failures;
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

/** A session: sends under one credit, and consumers that are settled together. */
public final class ClientSession {
    private final ClientConnection connection;
    private final int number;
    private final boolean transacted;
    private final Dispatcher dispatcher;
    private final Sender sender;
    private final UnitOfWork work;
    private final SessionXaResource xaResource;

    /** Includes closed consumers with deliveries still to settle. */
    private final Set<ClientConsumer> consumers = new LinkedHashSet<>();

    /**
     * Taken before the connection's lock, so that no two calls mark a consumer that the first makes the engine forget.
     */
    private final Object settling = new Object();

    /** Whether the present wire has this session. */
    private boolean attached;

    private boolean ackUnstored;
    private boolean halted;
    private boolean closed;

    ClientSession(ClientConnection connection, int number, boolean transacted) {
        this.connection = connection;
        this.number = number;
        this.transacted = transacted;
        dispatcher = new Dispatcher(connection, number);
        sender = new Sender(connection, this);
        work = new UnitOfWork(connection, this);
        xaResource = new SessionXaResource(connection, this);
    }

    /**
     * Waits for the engine's answer only if the message must be stored now, is large, may have nowhere to go, or has a
     * longer delay than its destination has yet accepted, which a cap on its lifetime may forbid.
     */
    public void send(byte[] message, Address to, boolean persistent, long delay) throws JMSException {
        checkSize(message);
        boolean transactional;
        connection.lock();
        try {
            if (!sender.send(message, to, persistent, delay)) {
                return;
            }
            transactional = isInTransaction();
        } finally {
            connection.unlock();
        }
        if (transactional) {
            connection.outbox().flushDue();
        } else {
            connection.outbox().flushSend();
        }
        connection.checkAlive();
    }

    /** Sends without waiting for the answer. If this throws, the completion is not called. */
    public void sendAsync(byte[] message, Address to, Completion completion) throws JMSException {
        checkSize(message);
        // Only the pieces of a large message need to be told.
        boolean persistent = message.length > Bounds.PIECE_BYTES
                && new EncodedMessage(message).header().persistent();
        connection.lock();
        try {
            sender.sendAsync(message, to, persistent, completion);
        } finally {
            connection.unlock();
        }
        connection.outbox().flushSend();
    }

    /** Waits, reading the transport, until an asynchronous send that was open has completed. */
    public void awaitCompletions() {
        connection.lock();
        try {
            sender.awaitReport();
        } finally {
            connection.unlock();
        }
    }

    private void checkSize(byte[] message) throws JMSException {
        int limit = connection.terms().maxMessageBytes();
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

    public ClientConsumer openConsumer(Source source, AckMode acks) throws JMSException {
        connection.lock();
        try {
            checkOpen();
            ClientConsumer consumer = connection.consumers().add(this, source, acks);
            consumers.add(consumer);
            ConsumerLifecycle lifecycle = consumer.lifecycle();
            connection
                    .calls()
                    .make(Call.repeatable(lifecycle::opening).whenOver(call -> lifecycle.opened(call.isDone())));
            return consumer;
        } finally {
            connection.unlock();
        }
    }

    /** Commits the sends, and acknowledges all that was handed over. */
    public void commit() throws JMSException {
        synchronized (settling) {
            connection.lock();
            try {
                prepareToSettle();
                work.commit();
            } finally {
                connection.unlock();
            }
        }
    }

    /** Drops the uncommitted sends, and has all that is unacknowledged delivered again. */
    public void rollback() throws JMSException {
        synchronized (settling) {
            connection.lock();
            try {
                prepareToSettle();
                work.rollBack();
            } finally {
                connection.unlock();
            }
        }
    }

    private void prepareToSettle() throws JMSException {
        if (transacted) {
            sender.awaitAllReports();
        }
        checkOpen();
    }

    /** Any thread may use it, for as long as the connection is open. */
    public XAResource xaResource() {
        return xaResource;
    }

    /** From now on a recovery scan fails at once while the connection is reconnecting. */
    public void hurryScans() {
        xaResource.hurryScans();
    }

    /** A pool has taken the session back, so no thread takes itself to be in a branch that has ended. */
    public void forgetWorker() {
        connection.lock();
        try {
            xaResource.forgetWorker();
        } finally {
            connection.unlock();
        }
    }

    public boolean isKnownToBeUnlimited(Address destination) {
        connection.lock();
        try {
            return connection.sessions().mayPipelineTo(destination, false, 0);
        } finally {
            connection.unlock();
        }
    }

    /** Whether sends and receives belong to an XA branch just now. */
    public boolean isInBranch() {
        return branch() != null;
    }

    public @Nullable BranchId branch() {
        return xaResource.active();
    }

    /** A transaction manager's timeout ends a branch from another thread. What was waiting must not go on without it. */
    void checkStillIn(@Nullable BranchId branch) throws JMSException {
        if (branch != null && !branch.equals(branch())) {
            throw Failures.illegalState("The XA branch in which this call began was ended while it waited");
        }
        xaResource.checkNotAborted();
    }

    void branchAborted(BranchId branch, String reason) {
        xaResource.aborted(branch, reason);
    }

    /** Whether the calling thread is the one that runs this session's handlers. */
    public boolean isDispatchThread() {
        return dispatcher.isCurrentThread();
    }

    /** Ends delivery for good, and waits for handlers and receives. Until they end they can still use the session. */
    public void halt() {
        connection.lock();
        try {
            halted = true;
            List<ClientConsumer> all = List.copyOf(consumers);
            all.forEach(ClientConsumer::halt);
            connection.consumers().awaitIdle(all);
        } finally {
            connection.unlock();
        }
    }

    /** Rolls back and closes, or leaves that until its work in XA branches has ended. Call {@link #halt} first. */
    public void close() {
        connection.lock();
        try {
            if (closed) {
                return;
            }
            shut();
            if (xaResource.isAssociated()) {
                xaResource.closeWhenFree();
            } else if (!attached && !owesEngine()) {
                remove();
            } else {
                connection.closingCalls().say(this::closing, this::owesEngine, this::remove);
            }
        } finally {
            connection.unlockAndFlush();
        }
    }

    /** Finishes a close that was put off. */
    void closeUnattended() {
        connection.closingCalls().start(this::closing, this::remove);
    }

    /** Closes each consumer first, so that the engine flags as redelivered only what the application saw. */
    void shut() {
        closed = true;
        List.copyOf(consumers).forEach(consumer -> consumer.lifecycle().shut());
        sender.wakeSenders();
    }

    private Request closing(long call) {
        attached = false;
        consumers.forEach(consumer -> consumer.deliveries().setAttached(false));
        sender.abandon();
        return new Request.CloseSession(call, number);
    }

    private void remove() {
        List.copyOf(consumers).forEach(this::retire);
        connection.sessions().remove(this);
    }

    void retire(ClientConsumer consumer) {
        consumers.remove(consumer);
        connection.consumers().remove(consumer);
        consumer.lifecycle().retired();
    }

    /** Runs the action once all that was written so far is durable, unless the connection is lost first. */
    void whenDurable(Runnable action) {
        if (attached) {
            connection.calls().start(durabilityCheck().whenDone(action));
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
            connection.calls().await(connection.calls().start(durabilityCheck()));
        }
    }

    Call durabilityCheck() {
        return Call.moot(call -> new Request.Commit(call, number, List.of()));
    }

    void attach() {
        if (!attached) {
            attached = true;
            sender.attach();
            connection.outbox().gather(new Request.OpenSession(number, transacted));
        }
    }

    /** The connection is lost. */
    void detach() {
        attached = false;
        List.copyOf(consumers).forEach(ClientConsumer::detach);
        xaResource.detach();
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
                || consumers.stream().anyMatch(consumer -> consumer.deliveries().owesAcks());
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

    Collection<ClientConsumer> consumers() {
        return consumers;
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    Sender sender() {
        return sender;
    }

    UnitOfWork work() {
        return work;
    }

    void checkOpen() throws JMSException {
        if (closed) {
            throw Failures.closed("session");
        }
        connection.checkAlive();
    }

    /** A call that was held through an outage may find that another thread has closed its session. */
    void checkAttached() throws JMSException {
        if (!attached) {
            throw Failures.closed("session");
        }
    }
}
