package dev.detent.core.client;

import dev.detent.core.Broker;
import dev.detent.core.delivery.Blame;
import dev.detent.core.delivery.Consumer;
import dev.detent.core.index.Entry;
import dev.detent.core.intake.Intake;
import dev.detent.core.intake.Pieces;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.statistics.Usage;
import dev.detent.wire.BranchId;
import dev.detent.wire.Mark;
import dev.detent.wire.Refusal;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.settings.Registry;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** A session's unit of work: its uncommitted sends, and the consumers whose messages it settles. */
public final class Session {
    /** The session's client, as far as its work in a branch concerns others. */
    public interface Watcher {
        /** The branch in which the session is working has been rolled back under it. */
        void branchAborted(BranchId branch, String reason);

        /** Runs the action once all that the client has asked for so far has been served, or the client is gone. */
        void catchUp(Runnable action);
    }

    private final Broker broker;
    private final Watcher watcher;
    private final Client client;
    private final Intake intake;
    private final boolean transacted;
    private final Pieces pieces;
    private final UncommittedSends sends;
    private final IntSet consumerIds = new IntLinkedOpenHashSet(2);
    /** Why the local transaction can only roll back. */
    private @Nullable String doom;

    private @Nullable Branch branch;

    Session(Broker broker, Client client, boolean transacted, Watcher watcher) {
        this.broker = broker;
        this.watcher = watcher;
        this.client = client;
        this.intake = broker.intake();
        this.transacted = transacted;
        this.pieces = new Pieces(intake);
        this.sends = new UncommittedSends(broker.ledger().memory());
    }

    /** Whether a send waits for a commit, local or XA. */
    public boolean isInTransaction() {
        return transacted || branch != null;
    }

    public void addPiece(byte[] piece, boolean persistent) {
        pieces.add(piece, persistent);
    }

    /** Forgets the pieces that no message took. */
    public void dropPieces() {
        pieces.discard();
    }

    /**
     * Returns whether a limit could refuse the next such message.
     *
     * @param confirmed whether the sender will be told, and would send again if the engine forgot
     */
    public boolean send(EncodedMessage message, boolean confirmed) {
        if (!broker.quiescence().isOn()) {
            return take(message, confirmed);
        }
        // A pipelined message was on its way before its sender knew, and would be lost. The next waits for its answer.
        if (confirmed || isInTransaction()) {
            broker.quiescence().checkSend(this, message.header().destination());
        }
        take(message, confirmed);
        return true;
    }

    private boolean take(EncodedMessage message, boolean confirmed) {
        client.status().count(Usage.Event.PUT);
        if (branch != null && branch.aborted != null) {
            throw new Refusal(Refusal.Code.ROLLED_BACK, branch.aborted.reason());
        }
        if (isInTransaction()) {
            UncommittedSends work = branch == null ? sends : branch.sends;
            broker.limits().checkRoom(work.size(), Registry.MAX_TRANSACTION_SENDS, "sends in a transaction");
            work.checkRoom();
            return intake.accept(message, pieces, client, work::add);
        }
        return intake.accept(message, pieces, client, staged -> intake.publish(staged, confirmed || staged.durable()));
    }

    /** Notes that the transaction has lost a send without its application knowing. */
    public void doom(String cause) {
        String reason = "A send in this transaction failed. " + cause;
        if (branch != null) {
            broker.branches().abort(branch, new XaOutcome(XAException.XA_RBOTHER, reason), Blame.FAILED);
        } else if (doom == null) {
            doom = reason;
        }
    }

    public void commit(List<Mark> seen) {
        if (doom != null) {
            throw new Refusal(Refusal.Code.ROLLED_BACK, doom);
        }
        handOver(seen, broker.dispatcher().inFlight()::acknowledge);
        sends.drainTo(staged -> intake.publish(staged, true));
    }

    public void rollBack(List<Mark> seen) {
        checkMarks(seen);
        seen.forEach(mark -> client.settle(mark.consumer(), consumer -> consumer.rollBack(mark.delivery())));
        sends.drainTo(intake::discard);
        pieces.discard();
        doom = null;
    }

    void handOver(List<Mark> seen, BiConsumer<MessageQueue, Entry> keeper) {
        checkMarks(seen);
        seen.forEach(mark -> client.settle(mark.consumer(), consumer -> consumer.handOver(mark.delivery(), keeper)));
    }

    /** Rolls back. Only a consumer that was closed by a client that is still there has said what its application saw. */
    void close(boolean vanished) {
        for (int id : consumerIds.toIntArray()) {
            Consumer consumer = client.consumer(id);
            boolean unaccounted = vanished || consumer.isOpen();
            client.closeConsumer(new Mark(id, consumer.delivered()));
            client.settle(id, unaccounted ? Consumer::abandon : closed -> closed.rollBack(closed.delivered()));
        }
        rollBack(List.of());
        for (Branch open : List.copyOf(client.branches())) {
            open.suspended.remove(this);
        }
        if (branch != null) {
            branch.active.remove(this);
            XaOutcome lost = new XaOutcome(XAException.XA_RBOTHER, "A session closed before it ended its work");
            broker.branches().abort(branch, lost, Blame.UNKNOWN);
        }
    }

    boolean isSending(MessageQueue queue, LongPredicate message) {
        return sends.stream().anyMatch(staged -> staged.matches(queue, message));
    }

    int uncommittedSends() {
        return sends.size();
    }

    /** Whether its transaction, local or XA, has sent anything or been handed what was received. */
    public boolean hasWork() {
        return !sends.isEmpty() || (branch != null && branch.sends.size() + branch.receivedCount() > 0);
    }

    Watcher watcher() {
        return watcher;
    }

    boolean isTransacted() {
        return transacted;
    }

    public Client client() {
        return client;
    }

    @Nullable
    Branch branch() {
        return branch;
    }

    void setBranch(@Nullable Branch branch) {
        this.branch = branch;
    }

    public IntSet consumerIds() {
        return consumerIds;
    }

    private void checkMarks(List<Mark> marks) {
        for (Mark mark : marks) {
            Consumer consumer = client.findConsumer(mark.consumer());
            if (consumer == null) {
                continue;
            }
            if (!consumerIds.contains(mark.consumer())) {
                throw new Refusal(Refusal.Code.PROTOCOL, "consumer " + mark.consumer() + " is of another session");
            }
            consumer.checkMark(mark.delivery());
        }
    }
}
