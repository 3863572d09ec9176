package dev.detent.jms.protocol;

import dev.detent.wire.BranchId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sessions that have joined a host session's branch without waiting for the engine. No branch is prepared while
 * its host is working in it, and the host stops only once the engine has heard of each join.
 */
final class PipelinedJoins {
    /** One pipelined join. */
    static final class Join {
        private final ClientConnection connection;
        private final ClientSession session;
        private final Wire wire;
        private volatile boolean heardOf;

        Join(ClientConnection connection, ClientSession session) {
            this.connection = connection;
            this.session = session;
            wire = connection.wire();
        }

        /** The engine has answered a later request. */
        void noteHeardOf() {
            heardOf = true;
        }

        private boolean confirm() {
            if (heardOf) {
                return true;
            }
            connection.lock();
            try {
                if (wire.isOpen() && session.isAttached()) {
                    connection
                            .calls()
                            .await(connection
                                    .calls()
                                    .start(session.durabilityCheck().whenDone(this::noteHeardOf)));
                }
                return heardOf;
            } finally {
                connection.unlock();
            }
        }
    }

    private final List<Join> joins = new ArrayList<>();
    private @Nullable BranchId open;

    /** The engine has said that the host is working in the branch. */
    synchronized void open(BranchId branch) {
        open = branch;
        joins.clear();
    }

    /** Returns false unless the host is working in the branch. */
    synchronized boolean admit(BranchId branch, Join join) {
        return branch.equals(open) && joins.add(join);
    }

    /**
     * Admits no more, and returns whether the engine has heard of all. It takes their connections' locks, so hold none.
     */
    boolean close(BranchId branch) {
        List<Join> admitted;
        synchronized (this) {
            if (!branch.equals(open)) {
                return true;
            }
            open = null;
            admitted = List.copyOf(joins);
            joins.clear();
        }
        return admitted.stream().allMatch(Join::confirm);
    }
}
