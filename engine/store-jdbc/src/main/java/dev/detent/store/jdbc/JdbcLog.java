package dev.detent.store.jdbc;

import dev.detent.store.Ledger;
import dev.detent.store.Log;
import dev.detent.store.OwnerLine;
import dev.detent.store.PinnedReads;
import dev.detent.store.Pulse;
import dev.detent.store.jdbc.Tenure.Worker;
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
     * @param patience holds until this member owns the log, or has seen that another does
     */
    record Opening(Session.Work<Head> firstRead, Patience patience) {}

    private record Owned(UUID store, long epoch, Gathering gathering, Appender appender, Checkpoints checkpoints) {}

    private final Database database;
    private final Options options;
    private final Roster roster;
    private final Witness witness;
    private final Opening opening;
    private final Patience patience;
    private final OwnerLine owner;
    private final Tenure tenure;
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
    private final Ledger ledger = new Ledger();
    private boolean closed;

    JdbcLog(Database database, Roster roster, Witness witness, Opening opening, Executor ownerThread) {
        this.witness = witness;
        this.database = database;
        this.roster = roster;
        this.opening = opening;
        options = database.options();
        patience = Patience.ofOwner(database);
        owner = new OwnerLine(ownerThread);
        tenure = new Tenure(database, owner);
        writer = tenure.newWorker("writer");
        reader = tenure.newWorker("reader");
        background = tenure.newWorker("background");
        renewer = tenure.newWorker("renewer");
        reads = new PinnedReads(ledger, owner, reader.lane(), this::deleteReleased);
    }

    @Override
    public Ownership open(Follower follower, Events events) throws IOException {
        owner.open(events);
        try {
            Tail tail =
                    new Tail(follower, options, witness, renewer.session().call(opening.patience, opening.firstRead));
            return begin(new Standby(renewer.session(), options, roster, witness, tail).awaitTerm(opening.patience));
        } catch (IOException | RuntimeException | Error e) {
            owner.close();
            tenure.close();
            throw e;
        }
    }

    private Ownership begin(Term term) {
        Head head = term.head();
        Appender appender = new Appender(writer.session(), this::reasonToStopWriting, term.last());
        ledger.resume(term.segments(), term.batchEnd(), head.checkpoint().position());
        owned = new Owned(
                head.store(),
                head.epoch(),
                new Gathering(term.last().next(), options.segmentBytes(), head.epoch()),
                appender,
                new Checkpoints(background.session(), database, head));
        roster.ownsWhile(() -> !owner.isStopped());
        renewer.submit(new Renewals(renewer.session(), database, roster, appender, head, new Pulse(owner::tell))::run);
        return new Ownership(head.store(), head.epoch(), head.checkpoint().position());
    }

    @Override
    public long nextPosition() {
        return Objects.requireNonNull(owned).gathering.nextPosition();
    }

    @Override
    public void append(ByteBuffer batch) {
        Gathering gathering = owned().gathering;
        boolean wasFull = isFull();
        ledger.append(gathering.nextPosition(), batch);
        gathering.add(batch);
        reportIfChanged(wasFull);
    }

    @Override
    public void flush() {
        Owned term = owned();
        if (term.gathering.bytesHeld() > 0) {
            writer.lane().submitOnce(writeQueued, () -> {
                while (!owner.isStopped() && writeRow(term)) {
                    owner.tell(this::reportProgress);
                }
            });
        }
    }

    /** Returns false if there was none. */
    private boolean writeRow(Owned term) throws IOException {
        Gathering.Taken taken = term.gathering.take();
        if (taken != null) {
            term.appender.store(taken.row());
            witness.sawConfirmed(term.store, taken.row());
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
        return patience.reasonToStop(failure, waited);
    }

    private void reportProgress() {
        ledger.advanceTo(stored);
        owner.events().progressed();
    }

    private void reportIfChanged(boolean wasFull) {
        if (isFull() != wasFull) {
            owner.tell(this::reportProgress);
        }
    }

    @Override
    public long durablePosition() {
        return ledger.durable();
    }

    @Override
    public void read(List<Extent> extents, Consumer<List<byte[]>> result) {
        owned();
        reads.read(extents, wanted -> reader.session().call(patience, sql -> ColdReads.read(sql, wanted)), result);
    }

    @Override
    public void checkpoint(long position, Iterator<ByteBuffer> blocks) {
        Checkpoints checkpoints = owned().checkpoints;
        ledger.startCheckpoint(position);
        background.submit(() -> {
            boolean replaced = checkpoints.replace(position, blocks);
            owner.tell(() -> {
                ledger.endCheckpoint(position, replaced);
                owner.events().checkpointEnded(replaced);
            });
        });
    }

    @Override
    public long[] segments() {
        return ledger.segments();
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
            background.submit(() -> background.session().run(patience, sql -> LogTable.release(sql, segment, epoch)));
        }
    }

    @Override
    public boolean isFull() {
        return refused || ledger.segmentCount() > options.maxSegments();
    }

    /** A database sets no space aside, so this only bounds what waits in memory. */
    @Override
    public long room() {
        return owned().gathering.bytesHeld() < MAX_GATHERED_BYTES ? Long.MAX_VALUE : 0;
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
        try (tenure) {
            if (term != null && owner.mayFinish()) {
                finish(term);
            }
        }
    }

    private void finish(Owned term) throws IOException {
        writer.session().hurry();
        writer.lane().awaitRunningTask();
        while (owner.mayFinish() && term.gathering.bytesHeld() > 0) {
            writeRow(term);
        }
        ledger.advanceTo(stored);
        try {
            writer.session().run(Patience.NONE, sql -> StoreTable.vacate(sql, term.epoch, term.appender.reached()));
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
