package dev.detent.core;

import dev.detent.core.delivery.Consumer;
import dev.detent.wire.Mark;
import dev.detent.wire.Refusal;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.settings.Registry;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session's unit of work: its uncommitted sends, and the consumers whose messages it settles. */
public final class Session {
    private final Client client;
    private final Intake intake;
    private final boolean transacted;
    private final int maxSends;
    private final List<Intake.Staged> sends = new ArrayList<>();
    private final IntSet consumerIds = new IntLinkedOpenHashSet(2);
    /** Why the transaction can only roll back. */
    private @Nullable String doom;

    Session(Client client, Intake intake, boolean transacted, int maxSends) {
        this.client = client;
        this.intake = intake;
        this.transacted = transacted;
        this.maxSends = maxSends;
    }

    public boolean isTransacted() {
        return transacted;
    }

    public void send(EncodedMessage message) {
        Limits.checkRoom(sends.size(), maxSends, "sends in a transaction", Registry.MAX_TRANSACTION_SENDS);
        Intake.Staged staged = intake.stage(message, client);
        if (staged == null) {
            return;
        }
        if (transacted) {
            sends.add(staged);
            return;
        }
        intake.publish(staged);
        if (staged.durable()) {
            intake.hideUntilDurable(staged);
        }
    }

    /** Notes that the transaction has lost a send without its application knowing. */
    public void doom(String reason) {
        if (doom == null) {
            doom = reason;
        }
    }

    public void commit(List<Mark> seen) {
        checkMarks(seen);
        if (doom != null) {
            throw new Refusal(Refusal.Code.ROLLED_BACK, "A send in this transaction failed. " + doom);
        }
        seen.forEach(client::acknowledge);
        sends.forEach(intake::publish);
        sends.forEach(intake::hideUntilDurable);
        sends.clear();
    }

    public void rollBack(List<Mark> seen) {
        checkMarks(seen);
        seen.forEach(client::rollBack);
        sends.forEach(intake::discard);
        sends.clear();
        doom = null;
    }

    /** Rolls back. An open consumer has not said how far its application came, so all that it holds counts as seen. */
    void close() {
        for (int id : consumerIds.toIntArray()) {
            Mark all = new Mark(id, client.consumer(id).delivered());
            client.closeConsumer(all);
            client.rollBack(all);
        }
        rollBack(List.of());
    }

    IntSet consumerIds() {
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
