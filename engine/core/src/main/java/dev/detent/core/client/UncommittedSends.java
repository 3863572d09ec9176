package dev.detent.core.client;

import dev.detent.core.index.Footprint;
import dev.detent.core.intake.Intake;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What one transaction has sent. It counts as much memory as its commit will need, since that cannot be refused. */
final class UncommittedSends {
    private static final int KEPT_CAPACITY = 128;

    private final Memory memory;
    private final Memory.Share share;
    private List<Intake.Staged> sends = new ArrayList<>();

    UncommittedSends(Memory memory) {
        this.memory = memory;
        this.share = memory.newShare(Footprint.Part.TRANSACTIONS);
    }

    void checkRoom() {
        memory.check(Memory.Need.TRANSACTION, share.bytes(), 0, "more sends in this transaction");
    }

    void add(Intake.Staged staged) {
        sends.add(staged);
        long bytes = Weights.STAGED_MESSAGE;
        for (int i = 0; i < staged.queues().size(); i++) {
            MessageQueue queue = staged.queues().get(i);
            boolean isFirst = queue.backlog().size() + queue.uncommitted() == 1;
            bytes += isFirst ? Weights.FIRST_ENTRY : Weights.STAGED_ENTRY;
        }
        share.add(bytes);
    }

    /** Passes each on, and forgets them all. */
    void drainTo(Consumer<Intake.Staged> taker) {
        sends.forEach(taker);
        share.set(0);
        if (sends.size() > KEPT_CAPACITY) {
            sends = new ArrayList<>();
        } else {
            sends.clear();
        }
    }

    Stream<Intake.Staged> stream() {
        return sends.stream();
    }

    int size() {
        return sends.size();
    }

    boolean isEmpty() {
        return sends.isEmpty();
    }
}
