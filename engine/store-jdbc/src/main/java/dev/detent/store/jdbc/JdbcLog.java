package dev.detent.store.jdbc;

import dev.detent.store.HangDetector;
import dev.detent.store.Log;
import dev.detent.store.LogState;
import dev.detent.store.OwnerNotifier;
import dev.detent.store.PinnedReads;
import dev.detent.store.jdbc.TermWorkers.Worker;
import dev.detent.store.jdbc.sql.Database;
import dev.detent.store.jdbc.sql.Options;
import dev.detent.store.jdbc.sql.RetryPolicy;
import dev.detent.store.jdbc.sql.Session;
import dev.detent.store.jdbc.table.ColdReads;
import dev.detent.store.jdbc.table.Head;
import dev.detent.store.jdbc.table.LogTable;
import dev.detent.store.jdbc.table.RowBuilder;
import dev.detent.store.jdbc.table.StoreTable;
import dev.detent.wire.Logbook;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One member's term, first as a standby and then as the log's owner. This class decides what runs where. */
final class JdbcLog implements Log {
    private static final Logbook LOG = Logbook.of(JdbcLog.class);

    /** Senders wait while so much is waiting for the database. */
    private static final int MAX_GATHERED_BYTES = 16 << 20;

    /**
     * How a term begins.
     *
     * @param firstRead reads the head for the first time
     * @param retryPolicy holds until this member owns the log, or has seen that another does
     */
    record Opening(Session.Work<Head> firstRead, RetryPolicy retryPolicy) {}

    private record Owned(
            UUID store, long epoch, RowBuilder builder, RowAppender appender, CheckpointWriter checkpoints) {}

    private final Database database;
    private final Options options;
    private final MemberTable memberTable;
    private final LossDetector lossDetector;
    private final Opening opening;
    private final RetryPolicy retryPolicy;
    private final OwnerNotifier owner;
    private final TermWorkers workers;
    private final Worker writer;
    private final Worker reader;
    private final Worker background;
    private final Worker renewer;
    private final PinnedReads reads;
    private final AtomicBoolean writeQueued = new AtomicBoolean();
    private volatile @Nullable Owned owned;
    private volatile long stored;
    private volatile boolean refused;

    // Only the owner uses these.
    private final LogState logState = new LogState();
    private boolean closed;

    JdbcLog(
            Database database,
            MemberTable memberTable,
            LossDetector lossDetector,
            Opening opening,
            Executor ownerThread) {
        this.lossDetector = lossDetector;
        this.database = database;
        this.memberTable = memberTable;
        this.opening = opening;
        options = database.options();
        retryPolicy = RetryPolicy.ofOwner(database);
        owner = new OwnerNotifier(ownerThread);
        workers = new TermWorkers(database, owner);
        writer = workers.newWorker("writer");
        reader = workers.newWorker("reader");
        background = workers.newWorker("background");
        renewer = workers.newWorker("renewer");
        reads = new PinnedReads(logState, owner, reader.lane(), this::deleteReleased);
    }

    @Override
    public Ownership open(Follower follower, Events events) throws IOException {
        owner.open(events);
        try {
            LogTailer tailer = new LogTailer(
                    follower, options, lossDetector, renewer.session().call(opening.retryPolicy, opening.firstRead));
            return begin(new Standby(renewer.session(), options, memberTable, lossDetector, tailer)
                    .awaitTerm(opening.retryPolicy));
        } catch (IOException | RuntimeException | Error e) {
            owner.close();
            workers.close();
            throw e;
        }
    }

    private Ownership begin(Term term) {
        Head head = term.head();
        RowAppender appender = new RowAppender(writer.session(), this::reasonToStopWriting, term.last());
        logState.resume(term.segments(), term.batchEnd(), head.checkpoint().position());
        owned = new Owned(
                head.store(),
                head.epoch(),
                new RowBuilder(term.last().next(), options.segmentBytes(), head.epoch()),
                appender,
                new CheckpointWriter(background.session(), database, head));
        memberTable.ownsWhile(() -> !owner.isStopped());
        renewer.submit(new Renewals(
                renewer.session(), database, memberTable, appender, head, new HangDetector(owner::tell))::run);
        return new Ownership(head.store(), head.epoch(), head.checkpoint().position());
    }

    @Override
    public long nextPosition() {
        return Objects.requireNonNull(owned).builder.nextPosition();
    }

    @Override
    public void append(ByteBuffer batch) {
        RowBuilder builder = owned().builder;
        boolean wasFull = isFull();
        logState.append(builder.nextPosition(), batch);
        builder.add(batch);
        reportIfChanged(wasFull);
    }

    @Override
    public void flush() {
        Owned term = owned();
        if (term.builder.bytesHeld() > 0) {
            writer.lane().submitOnce(writeQueued, () -> {
                while (!owner.isStopped() && writeRow(term)) {
                    owner.tell(this::reportProgress);
                }
            });
        }
    }

    /** Returns false if there was none. */
    private boolean writeRow(Owned term) throws IOException {
        RowBuilder.Taken taken = term.builder.take();
        if (taken != null) {
            term.appender.store(taken.row());
            lossDetector.sawConfirmed(term.store, taken.row());
            stored = Math.max(stored, taken.batchEnd());
            refused = false;
        }
        return taken != null;
    }

    private Optional<String> reasonToStopWriting(SQLException failure, Duration waited) {
        if (!refused && database.isFull(failure)) {
            refused = true;
            owner.tell(this::reportProgress);
        }
        return retryPolicy.reasonToStop(failure, waited);
    }

    private void reportProgress() {
        logState.advanceTo(stored);
        owner.events().progressed();
    }

    private void reportIfChanged(boolean wasFull) {
        if (isFull() != wasFull) {
            owner.tell(this::reportProgress);
        }
    }

    @Override
    public long durablePosition() {
        return logState.durable();
    }

    @Override
    public void read(List<Extent> extents, Consumer<List<byte[]>> result) {
        owned();
        reads.read(extents, wanted -> reader.session().call(retryPolicy, sql -> ColdReads.read(sql, wanted)), result);
    }

    @Override
    public void checkpoint(long position, Iterator<ByteBuffer> blocks) {
        CheckpointWriter checkpoints = owned().checkpoints;
        logState.startCheckpoint(position);
        background.submit(() -> {
            boolean replaced = checkpoints.replace(position, blocks);
            owner.tell(() -> {
                logState.endCheckpoint(position, replaced);
                owner.events().checkpointEnded(replaced);
            });
        });
    }

    @Override
    public long[] segments() {
        return logState.segments();
    }

    @Override
    public int segmentBytes() {
        return options.segmentBytes();
    }

    @Override
    public void release(long segment) {
        owned();
        boolean wasFull = isFull();
        reads.release(segment);
        reportIfChanged(wasFull);
    }

    private void deleteReleased() {
        long epoch = owned().epoch;
        for (long segment : reads.takeFree()) {
            background.submit(
                    () -> background.session().run(retryPolicy, sql -> LogTable.release(sql, segment, epoch)));
        }
    }

    @Override
    public boolean isFull() {
        return refused || logState.segmentCount() > options.maxSegments();
    }

    /** A database sets no space aside, so this only bounds what waits in memory. */
    @Override
    public long room() {
        return owned().builder.bytesHeld() < MAX_GATHERED_BYTES ? Long.MAX_VALUE : 0;
    }

    @Override
    public void seekRoom(int bytes) {
        flush();
    }

    @Override
    public void close() throws IOException {
        Owned term = closed ? null : owned;
        closed = true;
        owner.close();
        try (workers) {
            if (term != null && owner.mayFinish()) {
                finish(term);
            }
        }
    }

    private void finish(Owned term) throws IOException {
        writer.session().hurry();
        writer.lane().awaitRunningTask();
        while (owner.mayFinish() && term.builder.bytesHeld() > 0) {
            writeRow(term);
        }
        logState.advanceTo(stored);
        try {
            writer.session().run(RetryPolicy.NONE, sql -> StoreTable.vacate(sql, term.epoch, term.appender.reached()));
        } catch (IOException e) {
            LOG.write("DET3106I", "Standbys could not be told to take over at once. " + e.getMessage());
        }
    }

    private Owned owned() {
        Owned term = owned;
        if (term == null || closed) {
            throw new IllegalStateException("The log is not open");
        }
        return term;
    }
}
