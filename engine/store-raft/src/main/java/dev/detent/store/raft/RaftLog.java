package dev.detent.store.raft;

import dev.detent.store.Disk;
import dev.detent.store.Lane;
import dev.detent.store.Log;
import dev.detent.store.LogState;
import dev.detent.store.OwnerNotifier;
import dev.detent.store.PinnedReads;
import dev.detent.store.file.FileSeries;
import dev.detent.store.file.SegmentReader;
import dev.detent.store.raft.replica.EntryBatcher;
import dev.detent.store.raft.replica.Frames;
import dev.detent.store.raft.replica.Replica;
import dev.detent.store.raft.replica.ReplicaState;
import dev.detent.store.raft.replica.Step;
import dev.detent.wire.Daemons;
import dev.detent.wire.Encoder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.ratis.protocol.exceptions.RaftException;
import org.jspecify.annotations.Nullable;

/** The log for one term as owner. A batch is durable once Ratis has committed it, and then read from the replica. */
final class RaftLog implements Log {
    /** New messages wait while this much is uncommitted. */
    static final int BACKLOG_BYTES = 16 << 20;

    private static final long CLOSING_PATIENCE_SECONDS = 5;

    /** What exists only while the log is owned. */
    private record Owned(EntryBatcher batcher, SegmentReader reader, Disk disk) {}

    private final Group group;
    private final int segmentBytes;
    private final OwnerNotifier owner;
    private final ExecutorService readerThread = Daemons.worker("detent-raft-reader");
    private final ExecutorService checkpointThread = Daemons.worker("detent-raft-checkpoints");
    private final Lane reading;
    private final Lane checkpointing;
    private final LogState logState = new LogState();
    private final PinnedReads reads;
    private @Nullable Owned owned;
    /** Where the next batch's frame starts. */
    private long next;

    private int sought;
    private boolean full;

    RaftLog(Group group, int segmentBytes, Executor ownerThread) {
        this.group = group;
        this.segmentBytes = segmentBytes;
        owner = new OwnerNotifier(ownerThread);
        reading = owner.lane(readerThread);
        checkpointing = owner.lane(checkpointThread);
        reads = new PinnedReads(logState, owner, reading, this::sendReleases);
    }

    @Override
    public Ownership open(Follower follower, Events events) throws IOException {
        owner.open(events);
        Group.Tenure tenure = group.claim(follower, owner, this::progress);
        ReplicaState state = tenure.state();
        logState.resume(state.segments().keySet(), state.end, state.checkpoint.position());
        // Nothing is ever overwritten, so what a predecessor left of an unfinished batch ends its segment.
        boolean whole = state.written > 0 && state.written == state.end;
        next = whole ? Log.after(state.end, segmentBytes) : Log.startOf(state.lastSegment() + 1);
        full = !group.hasRoom();
        owned = new Owned(
                new EntryBatcher(state.epoch, this::submit),
                new SegmentReader(tenure.replica().disk()),
                tenure.replica().disk());
        return new Ownership(state.store, state.epoch, state.checkpoint.position());
    }

    @Override
    public long nextPosition() {
        return next + Frames.HEADER_BYTES;
    }

    @Override
    public void append(ByteBuffer batch) {
        EntryBatcher batcher = owned().batcher;
        logState.append(nextPosition(), batch);
        batcher.batch(next, batch);
        next = Log.after(logState.appended(), segmentBytes);
        batcher.send();
    }

    @Override
    public void flush() {
        owned().batcher.flush();
        if (full && group.hasRoom()) {
            owner.tell(this::progress);
        }
    }

    private CompletableFuture<?> submit(byte[] entry) {

        CompletableFuture<?> committed = group.submit(entry).thenAccept(outcome -> {
            if (outcome == Replica.IGNORED) {
                throw new IllegalStateException("Another owner has claimed the log");
            }
        });
        var unused = committed.whenComplete((done, failure) -> {
            if (failure == null) {
                owner.tell(this::progress);
            } else {
                owner.fail(
                        failure.getCause() instanceof RaftException refusal
                                ? Leadership.deposal(refusal)
                                : Objects.requireNonNullElse(failure.getCause(), failure));
            }
        });
        return committed;
    }

    private void progress() {
        if (owned == null) {
            return;
        }
        EntryBatcher batcher = owned.batcher;
        boolean wasFull = full;
        full = !group.hasRoom();
        boolean news = full != wasFull || sought > 0;
        for (EntryBatcher.Entry entry = batcher.takeCommitted(); entry != null; entry = batcher.takeCommitted()) {
            news |= logState.advanceTo(entry.end);
            if (entry.then != null) {
                owner.tell(entry.then);
            }
        }
        batcher.send();
        if (news) {
            owner.events().progressed();
        }
    }

    @Override
    public long durablePosition() {
        return logState.durable();
    }

    @Override
    public void read(List<Extent> extents, Consumer<List<byte[]>> result) {
        SegmentReader reader = owned().reader;
        reads.read(extents, wanted -> readOrStepAside(reader, wanted), result);
    }

    private List<byte[]> readOrStepAside(SegmentReader reader, List<Extent> wanted) throws IOException {
        try {
            return reader.read(wanted);
        } catch (IOException e) {
            // A successor may have released what a deposed owner was still reading.
            if (!owner.isStopped()) {
                group.damaged(e);
            }
            throw e;
        }
    }

    @Override
    public void damaged(long position) {
        String file = FileSeries.SEGMENT.file(Log.segmentOf(position));
        group.damaged(
                Frames.damage(owned().disk, file, "fails a checksum at offset " + ReplicaState.offsetOf(position)));
    }

    @Override
    public void checkpoint(long position, Iterator<ByteBuffer> blocks) {
        EntryBatcher batcher = owned().batcher;
        logState.startCheckpoint(position);
        batcher.step(Step.BEGIN_CHECKPOINT);
        continueCheckpoint(position, blocks, batcher);
    }

    /** One part is under way at a time, so a deep index neither fills the heap nor crowds out the batches. */
    private void continueCheckpoint(long position, Iterator<ByteBuffer> blocks, EntryBatcher batcher) {
        checkpointing.submit(() -> {
            Encoder part = new Encoder(64 << 10);
            while (part.size() < EntryBatcher.ENTRY_BYTES / 2 && blocks.hasNext()) {
                ByteBuffer block = blocks.next().duplicate();
                EntryBatcher.append(part, Frames.headerOf(block), Frames.HEADER_BYTES);
                EntryBatcher.append(part, block, block.remaining());
            }
            boolean last = !blocks.hasNext();
            owner.tell(() -> {
                batcher.checkpointBytes(part.view());
                if (last) {
                    batcher.step(Step.END_CHECKPOINT).number(position);
                }
                batcher.seal(
                        last ? () -> endCheckpoint(position) : () -> continueCheckpoint(position, blocks, batcher));
                batcher.send();
            });
        });
    }

    private void endCheckpoint(long position) {
        logState.endCheckpoint(position, true);
        owner.events().checkpointEnded(true);
    }

    @Override
    public long[] segments() {
        return logState.segments();
    }

    @Override
    public int segmentBytes() {
        return segmentBytes;
    }

    @Override
    public void release(long segment) {
        owned();
        reads.release(segment);
    }

    private void sendReleases() {
        Owned now = owned();
        for (long segment : reads.takeFree()) {
            reading.submit(() -> now.reader.forget(segment));
            now.batcher.step(Step.RELEASE).number(segment);
            now.batcher.flush();
        }
    }

    @Override
    public void expectCheckpoint(long bytes) {
        group.expectCheckpoint(bytes);
    }

    @Override
    public boolean isFull() {
        return full;
    }

    @Override
    public long room() {
        return full ? 0 : Math.max(BACKLOG_BYTES, sought) - owned().batcher.bytes();
    }

    @Override
    public void seekRoom(int bytes) {
        sought = bytes;
        flush();
        if (owned().batcher.bytes() == 0) {
            owner.tell(this::progress);
        }
    }

    @Override
    public void close() throws IOException {
        Owned ending = owned;
        owned = null;
        owner.close();
        readerThread.shutdown();
        checkpointThread.shutdown();
        try (SegmentReader unused = ending == null ? null : ending.reader) {
            reading.awaitRunningTask();
            checkpointing.awaitRunningTask();
            if (ending != null && logState.durable() < logState.appended() && owner.mayFinish()) {
                finish(ending.batcher);
            }
        } finally {
            group.resign(owner);
        }
    }

    private void finish(EntryBatcher batcher) throws IOException {
        try {
            batcher.flush();
            for (CompletableFuture<?> oldest = batcher.oldest(); oldest != null; oldest = batcher.oldest()) {
                oldest.get(CLOSING_PATIENCE_SECONDS, TimeUnit.SECONDS);
                logState.advanceTo(Objects.requireNonNull(batcher.takeCommitted()).end);
                batcher.send();
            }
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("The group did not confirm the last batches before the log was closed", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while the log was closing");
        }
    }

    private Owned owned() {
        if (owned == null) {
            throw new IllegalStateException("The log is not open");
        }
        return owned;
    }
}
