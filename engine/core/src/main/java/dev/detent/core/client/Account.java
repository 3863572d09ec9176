package dev.detent.core.client;

import dev.detent.core.journal.Change;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Memory;
import dev.detent.core.state.Timers;
import dev.detent.core.state.Weights;
import dev.detent.wire.Bounds;
import dev.detent.wire.Refusal;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the engine remembers of a client from one connection to the next, so that no call takes effect twice. */
public final class Account {

    /** So many are never refused. */
    private static final int FEW_CALLS = 64;

    final long number;
    /** Null for a client that never comes back, of which nothing is kept. */
    final ClientRegistry.@Nullable Key identity;

    Timers.@Nullable Timer timer;
    boolean returning;

    private final long openedAt;
    private final Ledger ledger;
    private final Client client;
    private long confirmedBelow;
    private long lastPipelined;
    /** How many calls were open when memory last had room for another. */
    private int grantedCalls;

    Account(Ledger ledger, long number, ClientRegistry.@Nullable Key identity, long openedAt, Client client) {
        this.openedAt = openedAt;
        this.ledger = ledger;
        this.number = number;
        this.identity = identity;
        this.client = client;
    }

    public Client client() {
        return client;
    }

    /** In engine time. An account that follows a lapsed one is a lease younger, so this tells the two apart. */
    public long openedAt() {
        return openedAt;
    }

    /** Whether the present connection is not its first. */
    public boolean isReturning() {
        return returning;
    }

    /** Refuses a send whose outcome could not be kept. */
    public void checkRoomForOutcome() {
        checkRoomForOutcome(FEW_CALLS);
    }

    /** The same for a commit or a deletion. Those free memory, so each session may have one open however full that is. */
    public void checkRoomToSettle() {
        checkRoomForOutcome(FEW_CALLS + grantedCalls + client.sessionCount());
    }

    private void checkRoomForOutcome(int assuredCalls) {
        if (identity == null) {
            return;
        }
        LongSortedSet calls = calls();
        if (calls.size() < FEW_CALLS || calls.firstLong() < confirmedBelow) {
            return;
        }
        if (ledger.memory().admits(Memory.Need.SESSION, (long) calls.size() * Weights.SET_MEMBER, 0)) {
            grantedCalls = calls.size();
        } else if (calls.size() >= assuredCalls) {
            throw ledger.memory().refusal("more open calls on this connection");
        }
        if (calls.size() >= Bounds.UNCONFIRMED_CALLS) {
            throw new Refusal(Refusal.Code.LIMIT, "A connection may have " + Bounds.UNCONFIRMED_CALLS + " calls open");
        }
    }

    /** Records, in the same batch as its effect, that a call took effect. */
    public void complete(long call) {
        if (identity != null) {
            ledger.record(new Change.Completed(number, call, confirmedBelow), true);
        }
    }

    public void confirm(long below) {
        confirmedBelow = below;
    }

    public List<Long> completedCalls() {
        return List.copyOf(calls());
    }

    /** Notes a send that gets no answer. Like such a message itself, this does not outlive the engine. */
    public void tookPipelined(long send) {
        lastPipelined = Math.max(lastPipelined, send);
    }

    public long lastPipelined() {
        return lastPipelined;
    }

    private LongSortedSet calls() {
        return ledger.state().outcomes().completedCalls(number);
    }
}
