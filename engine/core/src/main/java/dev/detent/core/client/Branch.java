package dev.detent.core.client;

import dev.detent.core.delivery.Blame;
import dev.detent.core.delivery.InFlight;
import dev.detent.core.index.Entry;
import dev.detent.core.intake.Intake;
import dev.detent.core.journal.Change;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Timers;
import dev.detent.wire.BranchId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The work of one XA branch, and who takes part in it. {@link Branches} has the rules. */
final class Branch {
    private record Held(MessageQueue queue, long key) {}

    final BranchId id;
    final String origin;
    final String user;
    final long startedAt;
    final UncommittedSends sends;
    final Set<Session> active = new LinkedHashSet<>(2);
    final Set<Session> suspended = new LinkedHashSet<>(2);
    /** Until it is prepared, the loss of any of these rolls it back. */
    final Set<Client> contributors = new LinkedHashSet<>(2);

    Timers.@Nullable Timer timer;

    /** Set once the engine has rolled it back unasked. It then stays only to say so. */
    @Nullable
    XaOutcome aborted;

    private final Intake intake;
    private final InFlight inFlight;
    private List<Held> received = new ArrayList<>();

    Branch(BranchId id, String origin, String user, long startedAt, Intake intake, InFlight inFlight, Memory memory) {
        this.sends = new UncommittedSends(memory);
        this.id = id;
        this.origin = origin;
        this.user = user;
        this.startedAt = startedAt;
        this.intake = intake;
        this.inFlight = inFlight;
    }

    /** Takes over a held entry. */
    void receive(MessageQueue queue, Entry entry) {
        if (aborted == null) {
            received.add(new Held(queue, entry.key()));
        } else {
            inFlight.release(queue, entry, Blame.FAILED);
        }
    }

    boolean holdsFrom(MessageQueue queue) {
        return received.stream().anyMatch(held -> held.queue == queue);
    }

    boolean holds(MessageQueue queue, long key) {
        return received.contains(new Held(queue, key));
    }

    int receivedCount() {
        return received.size();
    }

    /** The part of the work that a restart must keep. */
    Change.Prepared toRecord() {
        List<Change.Prepared.Send> durableSends = sends.stream()
                .filter(Intake.Staged::durable)
                .map(staged -> new Change.Prepared.Send(
                        staged.put(),
                        staged.queues().stream()
                                .filter(MessageQueue::isDurable)
                                .map(MessageQueue::id)
                                .toList()))
                .toList();
        List<Change.Prepared.Hold> holds = new ArrayList<>();
        forEachReceived((queue, entry) -> {
            if (entry.isDurable()) {
                holds.add(new Change.Prepared.Hold(queue.id(), entry.key()));
            }
        });
        return new Change.Prepared(id, origin, user, startedAt, durableSends, holds);
    }

    void commit() {
        forEachReceived(inFlight::acknowledge);
        received = new ArrayList<>();
        sends.drainTo(staged -> intake.publish(staged, true));
    }

    void rollBack(Blame blame) {
        forEachReceived((queue, entry) -> inFlight.release(queue, entry, blame));
        received = new ArrayList<>();
        sends.drainTo(intake::discard);
    }

    private void forEachReceived(BiConsumer<MessageQueue, Entry> action) {
        for (Held held : received) {
            if (!held.queue.isDeleted()) {
                action.accept(held.queue, held.queue.backlog().get(held.key));
            }
        }
    }
}
