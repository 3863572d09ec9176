package dev.detent.jms;

import dev.detent.jms.error.Failures;
import dev.detent.jms.message.Messages;
import dev.detent.jms.message.Receiver;
import dev.detent.jms.protocol.AckMode;
import dev.detent.jms.protocol.ClientConnection;
import dev.detent.jms.protocol.ClientConsumer;
import dev.detent.jms.protocol.ClientSession;
import dev.detent.wire.Address;
import dev.detent.wire.Parcel;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.function.BooleanSupplier;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** A consumer of an {@link InboundConnection}, with a session to itself. It needs a thread only while it has messages. */
public final class InboundConsumer {
    /** What became of a delivery. */
    public enum Verdict {
        DONE,
        FAILED,
        /** No application saw the message. */
        UNSEEN
    }

    /** Deals with a message, and must not throw. An XA branch that starts and ends meanwhile takes the message. */
    public interface Taker {
        /** The key is the same at each delivery of the message. */
        Verdict take(Message message, long key);
    }

    private static final Receiver CONTAINER = new Receiver() {
        @Override
        public void acknowledge() {}

        @Override
        public void delete(Address address) throws JMSException {
            throw Failures.illegalState("Only the connection that created the " + address + " may delete it");
        }
    };

    private final ClientConnection clientConnection;
    private final ClientSession clientSession;
    private final ClientConsumer clientConsumer;
    private final boolean inBranches;
    private final Messages messages;

    InboundConsumer(
            ClientConnection clientConnection,
            ClientSession clientSession,
            ClientConsumer clientConsumer,
            AckMode acks,
            Messages messages) {
        this.clientConnection = clientConnection;
        this.clientSession = clientSession;
        this.clientConsumer = clientConsumer;
        this.inBranches = acks == AckMode.ON_COMMIT;
        this.messages = messages;
    }

    public XAResource xaResource() {
        return clientSession.xaResource();
    }

    /**
     * Hands over the next message, or returns null if none comes in time. After a failure the consumer must be closed.
     * Only that keeps a group's later messages behind one that a transaction manager may have yet to roll back.
     */
    public @Nullable Verdict deliver(long timeoutNanos, Taker taker) throws JMSException {
        return clientConsumer.receive(timeoutNanos, parcel -> hand(parcel, taker));
    }

    private Verdict hand(Parcel parcel, Taker taker) throws JMSException {
        Verdict verdict = taker.take(messages.decode(parcel, clientConnection.store(), CONTAINER), parcel.key());
        if (verdict == Verdict.UNSEEN) {
            clientConsumer.putBack();
        } else if (verdict == Verdict.FAILED && !inBranches) {
            clientSession.rollback();
        } else if (verdict == Verdict.DONE && inBranches && clientConsumer.isUnsettled()) {
            clientSession.commit(); // The transaction committed without the branch, and must not be repeated.
        }
        return verdict;
    }

    /** For a taker: says whether this delivery's failure counts towards dead-lettering, and how long it then waits. */
    public void onFailure(boolean counts, int delayMillis) {
        clientConsumer.onFailure(counts, delayMillis);
    }

    /**
     * Runs the action once, on a background thread, when {@link #deliver} has something to do or the consumer has
     * ended.
     */
    public void whenReady(Runnable action) {
        clientConsumer.whenReceivable(action);
    }

    /** Tells, whenever it is asked, whether the connection has held ever since this call. */
    public BooleanSupplier continuity() {
        return clientConnection.continuity();
    }

    public boolean isFlowing() {
        return !clientConsumer.isHalted() && clientConnection.isAlive();
    }

    /** Delivers no more, and gives back what it fetched ahead. It does not wait for a delivery in hand. */
    public void stop() {
        clientConsumer.stop();
    }

    /** Waits for a delivery that another thread has in hand. The XA resource can still complete branches. */
    public void close() {
        clientSession.halt();
        clientSession.close();
    }
}
