package dev.detent.jms.link;

import dev.detent.wire.BranchId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The channels that have joined a host channel's branch without waiting for the engine. No branch is prepared while
 * its host is working in it, and the host stops only once the engine has heard of each guest.
 */
final class Guests {
    /** One pipelined join. */
    static final class Guest {
        private final Link link;
        private final Channel channel;
        private final Wire wire;
        private volatile boolean heardOf;

        Guest(Link link, Channel channel) {
            this.link = link;
            this.channel = channel;
            wire = link.wire();
        }

        /** The engine has answered a later request. */
        void noteHeardOf() {
            heardOf = true;
        }

        private boolean confirm() {
            if (heardOf) {
                return true;
            }
            link.lock();
            try {
                if (wire.isOpen() && channel.isAttached()) {
                    link.calls()
                            .await(link.calls().start(channel.durabilityCheck().whenDone(this::noteHeardOf)));
                }
                return heardOf;
            } finally {
                link.unlock();
            }
        }
    }

    private final List<Guest> guests = new ArrayList<>();
    private @Nullable BranchId open;

    /** The engine has said that the host is working in the branch. */
    synchronized void open(BranchId branch) {
        open = branch;
        guests.clear();
    }

    /** Returns false unless the host is working in the branch. */
    synchronized boolean admit(BranchId branch, Guest guest) {
        return branch.equals(open) && guests.add(guest);
    }

    /** Admits no more, and returns whether the engine has heard of all. It takes their links' locks, so hold none. */
    boolean close(BranchId branch) {
        List<Guest> admitted;
        synchronized (this) {
            if (!branch.equals(open)) {
                return true;
            }
            open = null;
            admitted = List.copyOf(guests);
            guests.clear();
        }
        return admitted.stream().allMatch(Guest::confirm);
    }
}
