package dev.detent.store.raft;

import dev.detent.store.HangDetector;
import dev.detent.store.Log;
import dev.detent.store.OwnerNotifier;
import dev.detent.store.raft.config.GroupSettings;
import dev.detent.store.raft.ratis.RatisNode;
import dev.detent.store.raft.replica.ReplicaReader;
import dev.detent.store.raft.replica.ReplicaState;
import dev.detent.store.raft.replica.Step;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where this member's engine waits as a standby, and holds the log once Ratis has made the member its leader. */
final class Leadership implements Group, RatisNode.Events {

    private static final Logbook LOG = Logbook.of(Leadership.class);

    /** A standby that looked at every entry would cost as much as the entries do. */
    private static final long FOLLOW_MILLIS = 20;

    private record Holder(OwnerNotifier owner, long epoch, Runnable roomChanged, HangDetector hangDetector) {}

    private final Predicate<RatisNode> isComplete;
    private final CommitWatch commits;
    private volatile @Nullable RatisNode node;
    private volatile @Nullable Holder holder;
    private volatile @Nullable IOException end;
    private volatile boolean hasRoom = true;
    private volatile long expectedCheckpoint;
    private volatile boolean waiting;
    private volatile boolean yielding;
    private volatile boolean damaged;
    private boolean news;

    /** @param isComplete whether the group has the members that it needs to confirm anything */
    Leadership(Predicate<RatisNode> isComplete, CommitWatch commits) {
        this.commits = commits;
        this.isComplete = isComplete;
    }

    void attach(RatisNode started) {
        node = started;
        changed();
    }

    @Nullable
    RatisNode node() {
        return node;
    }

    /** Whether an engine holds the log, or waits to. */
    boolean isWanted() {
        return end == null && !damaged && (waiting || holder != null);
    }

    /** In which the log is held, or 0. */
    long epoch() {
        Holder now = holder;
        return now == null ? 0 : now.epoch;
    }

    boolean isDamaged() {
        return damaged;
    }

    boolean hasEnded() {
        return end != null;
    }

    @Override
    public Tenure claim(Log.Follower follower, OwnerNotifier owner, Runnable roomChanged) throws IOException {
        waiting = true;
        try {
            RatisNode running = node;
            for (; running == null; running = node) {
                awaitNews();
            }
            ReplicaReader reader = new ReplicaReader(running.replica(), follower);
            while (true) {
                reader.advanceTo(running.settled());
                long term = running.leadingTerm();
                long epoch = term > 0 && !yielding && !damaged && isComplete.test(running) ? startEpoch() : 0;
                if (epoch > 0) {
                    ReplicaState state = reader.advanceTo(running.replica().state());
                    if (take(new Holder(owner, epoch, roomChanged, new HangDetector(owner::tell)), running, term)) {
                        return new Tenure(running.replica(), state);
                    }
                }
                awaitNews();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting as a standby");
        } finally {
            waiting = false;
        }
    }

    /** Returns 0 if leadership was lost first. */
    private long startEpoch() throws IOException, InterruptedException {
        CompletableFuture<Long> claimed = submit(Step.claim());
        while (true) {
            requireGoing();
            try {
                return claimed.get(GroupSettings.BEAT_MILLIS, TimeUnit.MILLISECONDS);
            } catch (ExecutionException e) {
                return 0;
            } catch (TimeoutException e) {
                // Ratis fails it once it finds that no majority answers.
            }
        }
    }

    private synchronized boolean take(Holder taker, RatisNode running, long term) {
        boolean stillLeads = end == null && !yielding && !damaged && running.leadingTerm() == term;
        expectedCheckpoint = 0; // A new owner names only a size that matters.
        holder = stillLeads ? taker : null;
        return stillLeads;
    }

    private void awaitNews() throws IOException, InterruptedException {
        synchronized (this) {
            while (!news && end == null) {
                wait();
            }
            news = false;
        }
        requireGoing();
        RatisNode running = node;
        if (running != null && running.leadingTerm() == 0) {
            Thread.sleep(FOLLOW_MILLIS);
        }
    }

    private void requireGoing() throws IOException {
        IOException cause = end;
        if (cause != null) {
            throw new IOException(cause.getMessage(), cause.getCause());
        }
    }

    @Override
    public CompletableFuture<Long> submit(byte[] entry) {
        CompletableFuture<Long> committed = Objects.requireNonNull(node).submit(entry);
        commits.submitted(committed);
        return committed;
    }

    @Override
    public boolean hasRoom() {
        return hasRoom;
    }

    /**
     * Whether a write or the holder's thread hangs, while Ratis goes on leading. A write hangs on when its holder has been
     * evicted, so a handover that failed is tried again. Call it twice a second.
     */
    boolean isStuck() {
        Holder now = holder;
        return commits.isStuck() || (now != null && !now.hangDetector.isResponsive());
    }

    @Override
    public void expectCheckpoint(long bytes) {
        expectedCheckpoint = bytes;
    }

    /** Only the owner knows it. */
    long expectedCheckpoint() {
        return holder == null ? 0 : expectedCheckpoint;
    }

    void setRoom(boolean room) {
        Holder now = holder;
        if (room != hasRoom) {
            hasRoom = room;
            if (now != null) {
                now.owner.tell(now.roomChanged);
            }
        }
    }

    @Override
    public synchronized void resign(OwnerNotifier owner) {
        Holder now = holder;
        if (now != null && now.owner == owner) {
            holder = null;
        }
    }

    /** While this is set, nobody has the log, so nothing is added that a successor would have to catch up with. */
    synchronized void setYielding(boolean on) {
        yielding = on;
        if (on) {
            evict(new IOException("This member is handing over to another"));
        }
        changed();
    }

    @Override
    public synchronized void changed() {
        news = true;
        notifyAll();
    }

    @Override
    public void deposed() {
        evict(deposal(null));
    }

    /** The member stays, since its vote may be needed to admit a whole copy. Without a holder it hands over. */
    @Override
    public synchronized void damaged(IOException cause) {
        if (!damaged) {
            LOG.write("DET3213E", "This member will not be active again. " + cause.getMessage());
        }
        damaged = true;
        evict(cause);
    }

    static IOException deposal(@Nullable Throwable cause) {
        return new IOException("This member no longer leads its group", cause);
    }

    @Override
    public synchronized void failed(Throwable cause) {
        if (end == null) {
            end = cause instanceof IOException io ? io : new IOException(cause.toString(), cause);
            evict(cause);
            notifyAll();
        }
    }

    private synchronized void evict(Throwable cause) {
        Holder now = holder;
        holder = null;
        if (now != null) {
            now.owner.fail(cause);
        }
    }
}
