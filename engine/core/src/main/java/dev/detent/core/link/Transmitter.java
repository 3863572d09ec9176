package dev.detent.core.link;

import static dev.detent.wire.admin.Attribute.BATCHHB;
import static dev.detent.wire.admin.Attribute.BATCHINT;

import dev.detent.core.Broker;
import dev.detent.core.index.Cursor;
import dev.detent.core.index.Entry;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.index.StoredMessage;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueWatcher;
import dev.detent.core.state.Timers;
import dev.detent.wire.Refusal;
import dev.detent.wire.link.Consignment;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Empties a transmission queue into one connection. It gathers a batch, puts that in doubt, and streams its bodies. It
 * does not wait for a confirmation before the next batch, so a link is not held to a batch for each pair of syncs.
 */
public final class Transmitter implements QueueWatcher {
    /** With so much unconfirmed, no further batch is begun. */
    private static final int WINDOW_MESSAGES = 4096;

    private static final int WINDOW_BYTES = 4 << 20;
    private static final int ENTRIES_PER_STEP = 1024;

    private final Broker broker;
    private final Ledger ledger;
    private final MessageIndex messages;
    private final Sender sender;
    private final ChannelStatus status;
    private final InDoubtMessages inDoubt;
    private final MessageQueue queue;
    private final SenderConnection connection;
    private final Cursor cursor;
    private final long stamp;
    private final long batchInterval;
    private final long probeAfter;

    /** The batch that is being gathered: held, but not yet in doubt. */
    private final LongList batch = new LongArrayList();

    /** The number of the last message of each batch that has not wholly left. */
    private final LongArrayFIFOQueue batchEnds = new LongArrayFIFOQueue();

    private Timers.@Nullable Timer batchTimer;
    private long batchBytes;
    private long batchDueAt;
    private long bytesInDoubt;

    /** The log position at which all that is in doubt is durably so. */
    private long loggedAt;

    private long consignedAt;
    private long next;
    private int nextPiece;
    private String obstacle = "";
    private boolean due;
    private boolean loading;
    private boolean closed;

    Transmitter(Broker broker, Sender sender, MessageQueue queue, SenderConnection connection, long stamp) {
        this.broker = broker;
        this.ledger = broker.ledger();
        this.messages = ledger.state().messages();
        this.sender = sender;
        this.status = sender.status;
        this.inDoubt = sender.inDoubt;
        this.queue = queue;
        this.connection = connection;
        this.cursor = new Cursor(queue.backlog());
        this.stamp = stamp;
        this.batchInterval = BATCHINT.numberIn(sender.attributes(), 0);
        this.probeAfter = BATCHHB.numberIn(sender.attributes(), 0);
        this.next = inDoubt.confirmed().sequence() + 1;
        this.consignedAt = ledger.now();
        queue.addWatcher(this);
        wake();
    }

    public void wake() {
        if (!due) {
            due = true;
            broker.links().schedule(sender);
        }
    }

    /** Takes the receiver's word of how far it has come, and of what keeps it from the next message, if anything. */
    public void confirmed(long through, String newObstacle) {
        long before = inDoubt.confirmed().sequence();
        if (through < before || through >= next) {
            throw new Refusal(Refusal.Code.PROTOCOL, "message " + through + " is confirmed out of turn");
        }
        long bytes = inDoubt.confirm(through);
        bytesInDoubt -= bytes;
        status.bytes += bytes;
        status.messages += through - before;
        obstacle = newObstacle;
        wake();
    }

    @Override
    public void arrived(long key, boolean available) {
        wake();
    }

    @Override
    public void becameAvailable(long key, boolean firstTime) {
        cursor.revisit(key);
        wake();
    }

    MessageQueue queue() {
        return queue;
    }

    boolean hasWork() {
        return due;
    }

    void step() {
        due = false;
        if (!sender.isWanted()) {
            returnBatch();
            status.become(ChannelStatus.Status.STOPPING);
        } else if (!queue.policy().allowsGet()) {
            returnBatch();
            status.become(
                    ChannelStatus.Status.PAUSED, "The " + queue.definition().describe() + " has GET(DISABLED)", false);
        } else {
            status.become(
                    obstacle.isEmpty() ? ChannelStatus.Status.RUNNING : ChannelStatus.Status.PAUSED, obstacle, false);
            gather();
        }
        transmit();
    }

    void close() {
        closed = true;
        queue.removeWatcher(this);
        returnBatch();
    }

    private void gather() {
        for (int left = ENTRIES_PER_STEP; left > 0; left--) {
            boolean hasRoom = !batch.isEmpty() || (inDoubt.size() < WINDOW_MESSAGES && bytesInDoubt < WINDOW_BYTES);
            boolean full = batch.size() >= status.batchSize || batchBytes >= WINDOW_BYTES;
            Entry entry = hasRoom && !full ? cursor.peek() : null;
            if (entry != null) {
                consider(entry);
            } else if (batch.isEmpty() || !(full || isBatchDue()) || !dispatch()) {
                return;
            }
        }
        wake();
    }

    private void consider(Entry entry) {
        cursor.pass(entry.key());
        if (entry.isHeld() || entry.isSetAside()) {
            return;
        }
        if (ledger.hasLapsed(entry)) {
            broker.dispatcher().inFlight().expire(queue, entry);
            return;
        }
        if (batch.isEmpty()) {
            batchDueAt = ledger.now() + batchInterval;
        }
        inDoubt.hold(queue, entry);
        batch.add(entry.key());
        batchBytes += messages.wholeLengthOf(entry.message());
    }

    private boolean isBatchDue() {
        if (ledger.now() < batchDueAt && batchTimer == null) {
            batchTimer = ledger.timers().at(batchDueAt, this::wake);
        }
        return ledger.now() >= batchDueAt;
    }

    /** Returns false if the receiver must first show that it is there. */
    private boolean dispatch() {
        if (probeAfter > 0 && !connection.probe(ledger.now() - probeAfter)) {
            return false;
        }
        inDoubt.add(queue, batch, stamp);
        loggedAt = ledger.journal().end();
        batchEnds.enqueue(inDoubt.sent().sequence());
        bytesInDoubt += batchBytes;
        status.batches++;
        endBatch();
        return true;
    }

    private void returnBatch() {
        for (long key : batch) {
            cursor.revisit(key);
            inDoubt.release(queue, queue.backlog().get(key));
        }
        endBatch();
    }

    private void endBatch() {
        batch.clear();
        batchBytes = 0;
        if (batchTimer != null) {
            batchTimer.cancel();
            batchTimer = null;
        }
    }

    private void transmit() {
        while (!closed && !loading && !batchEnds.isEmpty() && connection.hasRoom()) {
            Entry entry = entryOf(next);
            LongList pieces = messages.piecesOf(entry.message());
            boolean isPiece = nextPiece < pieces.size();
            StoredMessage part = messages.get(isPiece ? pieces.getLong(nextPiece) : entry.message());
            byte[] body = part.cachedBody();
            if (body == null) {
                load(part.number(), isPiece);
            } else if (isPiece) {
                connection.carry(body, part.isDurable(), loggedAt);
                nextPiece++;
            } else {
                connection.carry(consign(entry, body), loggedAt);
                nextPiece = 0;
                next++;
            }
        }
    }

    /** One that has expired since it went in doubt crosses with no lifetime left, and expires over there. */
    private Consignment consign(Entry entry, byte[] body) {
        boolean endsBatch = batchEnds.firstLong() == next;
        if (endsBatch) {
            batchEnds.dequeueLong();
        }
        long lifetime = entry.expiresAt() == Entry.NEVER
                ? Consignment.UNLIMITED
                : leftUntil(ledger.state().expiries().endOf(entry));
        long delay = leftUntil(entry.delayEnd());
        long gap = ledger.now() - consignedAt;
        consignedAt = ledger.now();
        return new Consignment(next, endsBatch, gap, lifetime, delay, entry.deliveries(), body);
    }

    private long leftUntil(long time) {
        return Math.max(0, time - ledger.now());
    }

    /** It goes on at once, since a body that was just read may be evicted before the next step. */
    private void load(long part, boolean isPiece) {
        loading = true;
        broker.loader().loadSome(() -> closed ? LongStream.empty() : isPiece ? LongStream.of(part) : unsent(), () -> {
            loading = false;
            transmit();
        });
    }

    private LongStream unsent() {
        return LongStream.rangeClosed(next, inDoubt.sent().sequence())
                .map(number -> entryOf(number).message());
    }

    private Entry entryOf(long number) {
        return Objects.requireNonNull(inDoubt.entryOf(number));
    }
}
