package dev.detent.jms.protocol;

import dev.detent.jms.error.Failures;
import dev.detent.wire.Address;
import dev.detent.wire.Mark;
import dev.detent.wire.Parcel;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import jakarta.jms.JMSException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A consumer: it hands deliveries to a receiver or a handler, and sees them settled. */
public final class ClientConsumer {
    /** Turns a delivery into what a receiver returns. */
    public interface Reader<T> {
        /** Returns null to leave the delivery with the engine, unseen. If a commit is to decide, it stays consumed. */
        @Nullable
        T read(Parcel delivery) throws JMSException;
    }

    /** Takes deliveries on the session's dispatch thread. */
    public interface Handler {
        /** Returns whether the delivery was dealt with. It must not throw. */
        boolean handle(Parcel delivery);
    }

    final ConsumerLine.Ticket turn = new ConsumerLine.Ticket(this);
    final ConsumerLine.Ticket review = new ConsumerLine.Ticket(this);

    private final ClientConnection connection;
    private final ClientSession session;
    private final int number;
    private final Source source;
    private final AckMode acks;
    private final Bookmark bookmark;
    private final ExpiryAlarm expiryAlarm;
    private final DeliveryTracker deliveries;
    private final Prefetch prefetch;
    private final LargeMessageAssembler assembler;
    private final ReceiveWait receiveWait;
    private final ConsumerLifecycle lifecycle;
    private final EmptyGets emptyGets;
    private @Nullable Handler handler;

    /** The thread that was handed the last delivery, and whether it is still dealing with it. */
    private @Nullable Thread taker;

    private boolean inHand;
    private long handedAt;
    private boolean paceUnmeasured;
    private boolean begun;
    private boolean missedTurn;
    private volatile boolean halted;

    ClientConsumer(ClientConnection connection, ClientSession session, int number, Source source, AckMode acks) {
        this.connection = connection;
        this.session = session;
        this.number = number;
        this.source = source;
        this.acks = acks;
        Receipts receipts = new Receipts(number);
        bookmark = new Bookmark(source.from());
        deliveries = new DeliveryTracker(connection, number, receipts, bookmark, this::spoilWork);
        prefetch = new Prefetch(number, deliveries::tell, receipts, connection.options());
        expiryAlarm = new ExpiryAlarm(connection, prefetch, this::restart);
        assembler = new LargeMessageAssembler(connection, number, this::assemblyStopped);
        receiveWait = new ReceiveWait(connection, session, this, prefetch, assembler);
        lifecycle = new ConsumerLifecycle(connection, session, this, prefetch, deliveries);
        emptyGets = new EmptyGets(number, deliveries);
        halted = session.isHalted();
    }

    /**
     * Returns the next delivery, or null after the timeout or once the consumer is halted.
     *
     * @param timeoutNanos 0 to take only what the engine has now
     */
    public <T> @Nullable T receive(long timeoutNanos, Reader<T> reader) throws JMSException {
        return receive(timeoutNanos, reader, false);
    }

    /** An application's own receive. Unlike a container's wait for more, it counts as an empty get if nothing comes. */
    public <T> @Nullable T get(long timeoutNanos, Reader<T> reader) throws JMSException {
        return receive(timeoutNanos, reader, true);
    }

    private <T> @Nullable T receive(long timeoutNanos, Reader<T> reader, boolean isGet) throws JMSException {
        Parcel delivery;
        connection.lock();
        try {
            delivery = receiveWait.await(timeoutNanos);
            if (delivery == null && isGet && !halted) {
                emptyGets.add(timeoutNanos, System.nanoTime());
            }
        } finally {
            connection.unlock();
        }
        if (delivery == null) {
            connection.outbox().flushDue();
            return null;
        }
        boolean read = false;
        T result = null;
        try {
            result = reader.read(delivery);
            read = true;
            return result;
        } finally {
            connection.lock();
            try {
                if (read && result == null && awaitsOwnVerdict()) {
                    returnUnseen();
                }
                finish(read);
            } finally {
                connection.unlockAndFlush();
            }
        }
    }

    /**
     * Asks for a delivery, with no thread waiting for it. The action runs once, on a background thread, when a receive
     * has something to do: a delivery has come or must be asked for again, or the consumer or its connection has ended.
     */
    public void whenReceivable(Runnable action) {
        locked(() -> receiveWait.watch(action));
    }

    /** Fetches no more than this many messages at a time. Call it before the first receive. */
    public void limitPrefetch(int messages) {
        locked(() -> prefetch.limitTo(messages));
    }

    /** For a reader: leaves its delivery with the engine, unseen, unless an XA branch has taken it. */
    public void putBack() {
        locked(() -> {
            if (deliveries.isUnsettled() && !session.isInBranch()) {
                returnUnseen();
            }
        });
    }

    /** For a reader: says whether its delivery's failure is to count, and how long the message must then wait. */
    public void onFailure(boolean counts, int delayMillis) {
        connection.lock();
        try {
            if (deliveries.isAttached()) {
                connection.outbox().gather(new Request.OnFailure(prefetch.mark(), counts, delayMillis));
            }
        } finally {
            connection.unlock();
        }
    }

    /** For a reader: the lifetime that its delivery has left by the engine's count, or {@link Long#MAX_VALUE}. */
    public long nanosLeft() {
        connection.lock();
        try {
            return prefetch.takenNanosLeft();
        } finally {
            connection.unlock();
        }
    }

    /** Whether something that was handed over has been neither settled nor passed to an XA branch. */
    public boolean isUnsettled() {
        connection.lock();
        try {
            return deliveries.isUnsettled();
        } finally {
            connection.unlock();
        }
    }

    /** Ends delivery for good, and gives back what was fetched ahead. It does not wait for a delivery in hand. */
    public void stop() {
        locked(() -> {
            halt();
            restart();
        });
    }

    private void locked(Runnable action) {
        connection.lock();
        try {
            action.run();
        } finally {
            connection.unlockAndFlush();
        }
    }

    /** Has deliveries pushed to a handler, or no longer. */
    public void setHandler(@Nullable Handler handler) {
        connection.lock();
        try {
            if (halted) {
                return;
            }
            this.handler = handler;
            if (handler == null) {
                session.dispatcher().remove(this);
                giveBack();
            } else {
                session.dispatcher().add(this);
            }
        } finally {
            connection.unlockAndFlush();
        }
    }

    /** Waits for a handler or receive on another thread, then closes. What was handed over can still be settled. */
    public void close() {
        connection.lock();
        try {
            halt();
            connection.consumers().awaitIdle(List.of(this));
            lifecycle.close();
        } finally {
            connection.unlock();
        }
    }

    void halt() {
        emptyGets.report();
        halted = true;
        wake();
        session.dispatcher().remove(this);
    }

    void deliver(Response.Deliver frame, long now) {
        boolean wasEmpty = prefetch.isEmpty();
        if (lifecycle.isClosed() || !prefetch.add(frame, now)) {
            return;
        }
        if (frame.lifetime() != 0 && !isShared()) {
            expiryAlarm.ringWithin(TimeUnit.MILLISECONDS.toNanos(frame.lifetime()), now);
        }
        if (wasEmpty) {
            receiveWait.setHeard(true);
            wake();
            if (isShared()) {
                connection.consumers().reviewLater(this);
            }
        }
    }

    void withheld() {
        receiveWait.withheld();
    }

    /** Hands over a buffered delivery, if there is one and it is whole. {@link #finish} must follow. */
    @Nullable
    Parcel take(long now) {
        Parcel head = prefetch.peek(now);
        for (; head != null && bookmark.hasConsumed(head); head = prefetch.peek(now)) {
            prefetch.passOver(now, Request.Skip::new);
        }
        Parcel delivery = head == null ? null : assembler.complete(head);
        if (delivery == null) {
            return null;
        }
        emptyGets.report();
        prefetch.take(now);
        Parcel shown = deliveries.handOver(prefetch.taken(), delivery);
        taker = Thread.currentThread();
        inHand = true;
        handedAt = now;
        paceUnmeasured = true;
        if (prefetch.fetchesAhead() && prefetch.topUp()) {
            deliveries.postGatheredAck();
        }
        return shown;
    }

    private void assemblyStopped(Call lastFetch) {
        if (lastFetch.answer instanceof Response.Failed failed) {
            restart();
            if (failed.code() != Refusal.Code.ILLEGAL_STATE) {
                connection.report(Failures.refused(failed.code(), failed.reason()));
            }
        }
        prefetch.touch(System.nanoTime());
        wake();
    }

    /** The application wants a message, and the buffer has none. */
    void demand() {
        if (!connection.isUp()) {
            return;
        }
        if (!begun) {
            begun = true;
            reclaimFromOthers();
        }
        deliveries.postGatheredAck();
        prefetch.topUp();
    }

    /**
     * Waits for the engine to meet the demand, if the last delivery was given back before its turn came. Otherwise a
     * slow handler beside this one could make it miss every turn. Returns whether it waited, letting go of the lock.
     */
    boolean catchUp() {
        if (!missedTurn || !connection.isUp()) {
            return false;
        }
        missedTurn = false;
        receiveWait.askForDelivery();
        return true;
    }

    /** The application is back for more. */
    void measurePace(long now) {
        if (paceUnmeasured) {
            paceUnmeasured = false;
            prefetch.paced(now - handedAt);
        }
    }

    /** Ends a hand-over. Unless a commit is to decide, it acknowledges the delivery or has it delivered again. */
    void finish(boolean dealtWith) {
        inHand = false;
        connection.consumers().mayBeIdle();
        if (awaitsOwnVerdict()) {
            if (acks == AckMode.EACH && connection.options().hostsStore() && deliveries.isLastHandedDurable()) {
                session.noteUnstoredAck();
            }
            if (!dealtWith) {
                session.work().redeliver(this);
            } else if (deliveries.acknowledge(acks == AckMode.EACH || lifecycle.isClosed())) {
                connection.consumers().reviewLater(this);
            } else if (lifecycle.isClosed()) {
                long settled = deliveries.settled();
                session.whenDurable(() -> settleDurably(settled));
            }
        }
        lifecycle.retireIfDone();
    }

    private void returnUnseen() {
        if (!lifecycle.isClosed()) {
            prefetch.untake();
            deliveries.takeBack();
            if (deliveries.isAttached()) {
                postGiveBack();
            }
        }
    }

    /** Whether the last delivery is unsettled, and no commit will settle it. */
    private boolean awaitsOwnVerdict() {
        return acks != AckMode.ON_COMMIT && deliveries.isUnsettled() && !session.isInBranch();
    }

    void settleDurably(long delivery) {
        deliveries.settleDurably(delivery);
        lifecycle.retireIfDone();
    }

    void disown(long delivery) {
        deliveries.disown(delivery);
        lifecycle.retireIfDone();
    }

    /** Starts afresh, and adds its mark for the rollback that must be the next frame about this consumer. */
    void rewind(List<Mark> marks) {
        if (deliveries.isAttached()) {
            nextRound();
            marks.add(prefetch.mark());
        }
        disown(prefetch.taken());
    }

    /** Returns to a queue what was fetched ahead, and the credit for more. */
    void giveBack() {
        if (isShared()) {
            restart();
        }
    }

    /** Like {@link #giveBack}, for a subscription too. */
    void restart() {
        if (prefetch.hasCredit()) {
            postGiveBack();
        }
    }

    void postGiveBack() {
        nextRound();
        deliveries.tell(new Request.GiveBack(prefetch.mark()));
    }

    void nextRound() {
        if (connection.isUp()) {
            assembler.drop();
        }
        deliveries.postGatheredAck();
        prefetch.nextRound();
        expiryAlarm.cancel();
        receiveWait.setHeard(false);
        wake();
    }

    void reclaimFromOthers() {
        connection.consumers().reclaim(address(), other -> !other.equals(this));
    }

    /** Does what must not wait for the application, and returns whether to be called again. */
    boolean review(long now) {
        deliveries.postGatheredAck();
        if (!assembler.isBusy() && prefetch.isHoarding(now)) {
            giveBack();
            missedTurn = handler != null;
        }
        return isShared() && !prefetch.isEmpty();
    }

    /** The connection is lost. Nothing more is handed over, since others may now be given the same messages. */
    void detach() {
        deliveries.setAttached(false);
        prefetch.detach();
        expiryAlarm.cancel();
        receiveWait.setHeard(false);
        receiveWait.alertWatcher();
    }

    private void spoilWork() {
        if (acks == AckMode.ON_COMMIT) {
            session.work().doom("A message that this session had received was lost to it in a reconnection");
        }
    }

    /** Makes whoever takes this consumer's deliveries look again. */
    void wake() {
        receiveWait.wake();
        if (handler != null) {
            session.dispatcher().wake(this);
        }
    }

    /** Whether the application is waiting for this consumer's next message. */
    boolean isAwaited() {
        return receiveWait.isWaiting()
                || receiveWait.isWatched()
                || (handler != null && !inHand && (prefetch.isEmpty() || assembler.isBusy()));
    }

    /** Whether stopping or closing must wait for another thread. */
    boolean isBusy() {
        return (inHand && !Thread.currentThread().equals(taker)) || (halted && receiveWait.isWaiting());
    }

    boolean wasLastTakenByCurrentThread() {
        return Thread.currentThread().equals(taker);
    }

    /** Whether other consumers could take the same messages. */
    boolean isShared() {
        return !address().isTopic() || source.shared();
    }

    /** Needs no lock. */
    public boolean isHalted() {
        return halted;
    }

    boolean isInHand() {
        return inHand;
    }

    ConsumerLifecycle lifecycle() {
        return lifecycle;
    }

    ClientSession session() {
        return session;
    }

    DeliveryTracker deliveries() {
        return deliveries;
    }

    long taken() {
        return prefetch.taken();
    }

    @Nullable
    Handler handler() {
        return handler;
    }

    int number() {
        return number;
    }

    /** What to open in order to go on from here. */
    public Source source() {
        connection.lock();
        try {
            return source.startingFrom(bookmark.resumption());
        } finally {
            connection.unlock();
        }
    }

    /**
     * Takes over, before the first receive, what a closed consumer on another connection knew of the messages that it
     * showed.
     */
    public void succeed(ClientConsumer closed) {
        Bookmark copy = new Bookmark(source.from());
        closed.locked(() -> copy.addAll(closed.bookmark));
        locked(() -> bookmark.addAll(copy));
    }

    Bookmark bookmark() {
        return bookmark;
    }

    Address address() {
        return source.address();
    }
}
