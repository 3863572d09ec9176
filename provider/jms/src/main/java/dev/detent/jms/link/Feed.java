package dev.detent.jms.link;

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

/** What the protocol calls a consumer: it hands deliveries to a receiver or a handler, and sees them settled. */
public final class Feed {
    /** Turns a delivery into what a receiver returns. */
    public interface Reader<T> {
        /** Returns null to leave the delivery with the engine, unseen. If a commit is to decide, it stays consumed. */
        @Nullable
        T read(Parcel delivery) throws JMSException;
    }

    /** Takes deliveries on the channel's dispatch thread. */
    public interface Handler {
        /** Returns whether the delivery was dealt with. It must not throw. */
        boolean handle(Parcel delivery);
    }

    final FeedLine.Ticket turn = new FeedLine.Ticket(this);
    final FeedLine.Ticket review = new FeedLine.Ticket(this);

    private final Link link;
    private final Channel channel;
    private final int number;
    private final Source source;
    private final AckMode acks;
    private final Bookmark bookmark;
    private final ExpiryAlarm expiryAlarm;
    private final Holdings holdings;
    private final Prefetch prefetch;
    private final Assembler assembler;
    private final Reception reception;
    private final Tenure tenure;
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

    Feed(Link link, Channel channel, int number, Source source, AckMode acks) {
        this.link = link;
        this.channel = channel;
        this.number = number;
        this.source = source;
        this.acks = acks;
        Receipts receipts = new Receipts(number);
        bookmark = new Bookmark(source.from());
        holdings = new Holdings(link, number, receipts, bookmark, this::spoilWork);
        prefetch = new Prefetch(number, holdings::tell, receipts, link.options());
        expiryAlarm = new ExpiryAlarm(link, prefetch, this::restart);
        assembler = new Assembler(link, number, this::assemblyStopped);
        reception = new Reception(link, channel, this, prefetch, assembler);
        tenure = new Tenure(link, channel, this, prefetch, holdings);
        emptyGets = new EmptyGets(number, holdings);
        halted = channel.isHalted();
    }

    /**
     * Returns the next delivery, or null after the timeout or once the feed is halted.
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
        link.lock();
        try {
            delivery = reception.await(timeoutNanos);
            if (delivery == null && isGet && !halted) {
                emptyGets.add(timeoutNanos, System.nanoTime());
            }
        } finally {
            link.unlock();
        }
        if (delivery == null) {
            link.outbox().flushDue();
            return null;
        }
        boolean read = false;
        T result = null;
        try {
            result = reader.read(delivery);
            read = true;
            return result;
        } finally {
            link.lock();
            try {
                if (read && result == null && awaitsOwnVerdict()) {
                    returnUnseen();
                }
                finish(read);
            } finally {
                link.unlockAndFlush();
            }
        }
    }

    /**
     * Asks for a delivery, with no thread waiting for it. The action runs once, on a background thread, when a receive
     * has something to do: a delivery has come or must be asked for again, or the feed or its link has ended.
     */
    public void whenReceivable(Runnable action) {
        locked(() -> reception.watch(action));
    }

    /** Fetches no more than this many messages at a time. Call it before the first receive. */
    public void limitPrefetch(int messages) {
        locked(() -> prefetch.limitTo(messages));
    }

    /** For a reader: leaves its delivery with the engine, unseen, unless an XA branch has taken it. */
    public void putBack() {
        locked(() -> {
            if (holdings.isUnsettled() && !channel.isInBranch()) {
                returnUnseen();
            }
        });
    }

    /** For a reader: says whether its delivery's failure is to count, and how long the message must then wait. */
    public void onFailure(boolean counts, int delayMillis) {
        link.lock();
        try {
            if (holdings.isAttached()) {
                link.outbox().gather(new Request.OnFailure(prefetch.mark(), counts, delayMillis));
            }
        } finally {
            link.unlock();
        }
    }

    /** For a reader: the lifetime that its delivery has left by the engine's count, or {@link Long#MAX_VALUE}. */
    public long nanosLeft() {
        link.lock();
        try {
            return prefetch.takenNanosLeft();
        } finally {
            link.unlock();
        }
    }

    /** Whether something that was handed over has been neither settled nor passed to an XA branch. */
    public boolean isUnsettled() {
        link.lock();
        try {
            return holdings.isUnsettled();
        } finally {
            link.unlock();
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
        link.lock();
        try {
            action.run();
        } finally {
            link.unlockAndFlush();
        }
    }

    /** Has deliveries pushed to a handler, or no longer. */
    public void setHandler(@Nullable Handler handler) {
        link.lock();
        try {
            if (halted) {
                return;
            }
            this.handler = handler;
            if (handler == null) {
                channel.dispatcher().remove(this);
                giveBack();
            } else {
                channel.dispatcher().add(this);
            }
        } finally {
            link.unlockAndFlush();
        }
    }

    /** Waits for a handler or receive on another thread, then closes. What was handed over can still be settled. */
    public void close() {
        link.lock();
        try {
            halt();
            link.feeds().awaitIdle(List.of(this));
            tenure.close();
        } finally {
            link.unlock();
        }
    }

    void halt() {
        emptyGets.report();
        halted = true;
        wake();
        channel.dispatcher().remove(this);
    }

    void deliver(Response.Deliver frame, long now) {
        boolean wasEmpty = prefetch.isEmpty();
        if (tenure.isClosed() || !prefetch.add(frame, now)) {
            return;
        }
        if (frame.lifetime() != 0 && !isShared()) {
            expiryAlarm.ringWithin(TimeUnit.MILLISECONDS.toNanos(frame.lifetime()), now);
        }
        if (wasEmpty) {
            reception.setHeard(true);
            wake();
            if (isShared()) {
                link.feeds().reviewLater(this);
            }
        }
    }

    void withheld() {
        reception.withheld();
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
        Parcel shown = holdings.handOver(prefetch.taken(), delivery);
        taker = Thread.currentThread();
        inHand = true;
        handedAt = now;
        paceUnmeasured = true;
        if (prefetch.fetchesAhead() && prefetch.topUp()) {
            holdings.postGatheredAck();
        }
        return shown;
    }

    private void assemblyStopped(Call lastFetch) {
        if (lastFetch.answer instanceof Response.Failed failed) {
            restart();
            if (failed.code() != Refusal.Code.ILLEGAL_STATE) {
                link.report(Failures.refused(failed.code(), failed.reason()));
            }
        }
        prefetch.touch(System.nanoTime());
        wake();
    }

    /** The application wants a message, and the buffer has none. */
    void demand() {
        if (!link.isUp()) {
            return;
        }
        if (!begun) {
            begun = true;
            reclaimFromOthers();
        }
        holdings.postGatheredAck();
        prefetch.topUp();
    }

    /**
     * Waits for the engine to meet the demand, if the last delivery was given back before its turn came. Otherwise a
     * slow handler beside this one could make it miss every turn. Returns whether it waited, letting go of the lock.
     */
    boolean catchUp() {
        if (!missedTurn || !link.isUp()) {
            return false;
        }
        missedTurn = false;
        reception.askForDelivery();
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
        link.feeds().mayBeIdle();
        if (awaitsOwnVerdict()) {
            if (acks == AckMode.EACH && link.options().hostsStore() && holdings.isLastHandedDurable()) {
                channel.noteUnstoredAck();
            }
            if (!dealtWith) {
                channel.work().redeliver(this);
            } else if (holdings.acknowledge(acks == AckMode.EACH || tenure.isClosed())) {
                link.feeds().reviewLater(this);
            } else if (tenure.isClosed()) {
                long settled = holdings.settled();
                channel.whenDurable(() -> settleDurably(settled));
            }
        }
        tenure.retireIfDone();
    }

    private void returnUnseen() {
        if (!tenure.isClosed()) {
            prefetch.untake();
            holdings.takeBack();
            if (holdings.isAttached()) {
                postGiveBack();
            }
        }
    }

    /** Whether the last delivery is unsettled, and no commit will settle it. */
    private boolean awaitsOwnVerdict() {
        return acks != AckMode.ON_COMMIT && holdings.isUnsettled() && !channel.isInBranch();
    }

    void settleDurably(long delivery) {
        holdings.settleDurably(delivery);
        tenure.retireIfDone();
    }

    void disown(long delivery) {
        holdings.disown(delivery);
        tenure.retireIfDone();
    }

    /** Starts afresh, and adds its mark for the rollback that must be the next frame about this feed. */
    void rewind(List<Mark> marks) {
        if (holdings.isAttached()) {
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
        holdings.tell(new Request.GiveBack(prefetch.mark()));
    }

    void nextRound() {
        if (link.isUp()) {
            assembler.drop();
        }
        holdings.postGatheredAck();
        prefetch.nextRound();
        expiryAlarm.cancel();
        reception.setHeard(false);
        wake();
    }

    void reclaimFromOthers() {
        link.feeds().reclaim(address(), other -> !other.equals(this));
    }

    /** Does what must not wait for the application, and returns whether to be called again. */
    boolean review(long now) {
        holdings.postGatheredAck();
        if (!assembler.isBusy() && prefetch.isHoarding(now)) {
            giveBack();
            missedTurn = handler != null;
        }
        return isShared() && !prefetch.isEmpty();
    }

    /** The connection is lost. Nothing more is handed over, since others may now be given the same messages. */
    void detach() {
        holdings.setAttached(false);
        prefetch.detach();
        expiryAlarm.cancel();
        reception.setHeard(false);
        reception.alertWatcher();
    }

    private void spoilWork() {
        if (acks == AckMode.ON_COMMIT) {
            channel.work().doom("A message that this session had received was lost to it in a reconnection");
        }
    }

    /** Makes whoever takes this feed's deliveries look again. */
    void wake() {
        reception.wake();
        if (handler != null) {
            channel.dispatcher().wake(this);
        }
    }

    /** Whether the application is waiting for this feed's next message. */
    boolean isAwaited() {
        return reception.isWaiting()
                || reception.isWatched()
                || (handler != null && !inHand && (prefetch.isEmpty() || assembler.isBusy()));
    }

    /** Whether stopping or closing must wait for another thread. */
    boolean isBusy() {
        return (inHand && !Thread.currentThread().equals(taker)) || (halted && reception.isWaiting());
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

    Tenure tenure() {
        return tenure;
    }

    Channel channel() {
        return channel;
    }

    Holdings holdings() {
        return holdings;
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
        link.lock();
        try {
            return source.startingFrom(bookmark.resumption());
        } finally {
            link.unlock();
        }
    }

    /** Takes over, before the first receive, what a closed feed on another link knew of the messages that it showed. */
    public void succeed(Feed closed) {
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
