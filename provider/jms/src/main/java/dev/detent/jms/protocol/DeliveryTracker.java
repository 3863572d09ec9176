package dev.detent.jms.protocol;

import dev.detent.wire.Mark;
import dev.detent.wire.Parcel;
import dev.detent.wire.Receipt;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.List;
import java.util.function.Consumer;

/** What one consumer has handed to its application, how far that is settled, and how a new wire learns the same. */
final class DeliveryTracker {
    private final ClientConnection connection;
    private final int consumer;
    private final Receipts receipts;
    private final Bookmark bookmark;
    private final Runnable onStale;

    /** Whether the present wire has this consumer, with these deliveries. */
    private boolean attached;

    // Numbers of deliveries: the last that was handed over, and the last that needs nothing more from the application.
    private long handed;
    private long settled;
    private long lastRedelivered;
    private boolean ackGathered;

    /** {@code onStale} runs when a delivery that was handed over, and is not settled, proves to be lost. */
    DeliveryTracker(ClientConnection connection, int consumer, Receipts receipts, Bookmark bookmark, Runnable onStale) {
        this.bookmark = bookmark;
        this.connection = connection;
        this.consumer = consumer;
        this.receipts = receipts;
        this.onStale = onStale;
    }

    /** Posts a frame about this consumer. One that cannot be posted is made up for by {@link #reclaim}. */
    void tell(Request frame) {
        if (attached) {
            connection.outbox().post(frame);
        }
    }

    /** Returns the delivery as the application is to see it. */
    Parcel handOver(long delivery, Parcel parcel) {
        handed = delivery;
        if (parcel.deliveryCount() > 1) {
            lastRedelivered = delivery;
        }
        nameSuspect();
        return bookmark.show(delivery, parcel);
    }

    /** The one unsettled delivery was not shown to the application after all. */
    void takeBack() {
        bookmark.takeBack();
        handed = settled;
        lastRedelivered = 0;
    }

    private void nameSuspect() {
        if (lastRedelivered > settled) {
            tell(new Request.Taken(receipts.mark(handed)));
        }
    }

    /** Acknowledges all that was handed over, and returns whether that started a gathering which someone must end. */
    boolean acknowledge(boolean atOnce) {
        // Until it hears, the engine would blame a redelivered message for the next one's crash.
        boolean urgent = atOnce || lastRedelivered > settled;
        boolean first = !ackGathered;
        ackGathered = true;
        settled = handed;
        bookmark.consume(handed);
        if (urgent) {
            postGatheredAck();
        }
        return first && !urgent;
    }

    void postGatheredAck() {
        if (ackGathered) {
            ackGathered = false;
            tell(new Request.Acknowledge(receipts.mark(settled)));
        }
    }

    /** The engine has stored the settlement of all up to this delivery. */
    void settleDurably(long delivery) {
        settled = Math.max(settled, delivery);
        bookmark.consume(delivery);
        receipts.dropThrough(delivery);
    }

    /** Leaves deliveries to the engine, so that no later wire reclaims and acknowledges them. */
    void disown(long upTo) {
        postGatheredAck();
        bookmark.letGo(upTo, null);
        while (settled < upTo) {
            receipts.cancel(++settled);
        }
    }

    boolean isLastHandedDurable() {
        return handed >= receipts.first() && receipts.isDurable(handed);
    }

    boolean isUnsettled() {
        return settled < handed;
    }

    /** Whether an acknowledgement could still be lost with the engine. */
    boolean owesAcks() {
        return receipts.hasLiveThrough(settled);
    }

    long settled() {
        return settled;
    }

    Mark mark(long delivery) {
        return receipts.mark(delivery);
    }

    boolean isAttached() {
        return attached;
    }

    void setAttached(boolean attached) {
        this.attached = attached;
    }

    void reconcile(ReconnectOutcome outcome) {
        for (long delivery = receipts.first(); delivery <= receipts.last(); delivery++) {
            if (!outcome.keeps(receipts.isDurable(delivery))) {
                lose(delivery);
            }
        }
    }

    void loseAll() {
        for (long delivery = receipts.first(); delivery <= receipts.last(); delivery++) {
            lose(delivery);
        }
    }

    private void lose(long delivery) {
        if (receipts.cancel(delivery) && delivery > settled && delivery <= handed) {
            onStale.run();
        }
    }

    /** Takes every delivery back for a consumer that was opened again, and repeats the acknowledgements. */
    void reclaim(Consumer<Call> calls) {
        attached = true;
        List<Receipt> all = receipts.renumber();
        for (int from = 0; from < all.size(); from += Receipt.MAX_PER_FRAME) {
            List<Receipt> some = all.subList(from, Math.min(all.size(), from + Receipt.MAX_PER_FRAME));
            long first = receipts.first() + from;
            calls.accept(
                    new Call(Call.Recovery.MOOT, Response.Reclaimed.class, n -> new Request.Reclaim(n, consumer, some))
                            .whenOver(call -> loseStale(call, first)));
        }
        ackGathered = settled >= receipts.first();
        postGatheredAck();
        nameSuspect();
    }

    private void loseStale(Call reclaim, long first) {
        if (reclaim.answer instanceof Response.Reclaimed reclaimed) {
            reclaimed.stale().forEach(index -> lose(first + index));
        }
    }
}
