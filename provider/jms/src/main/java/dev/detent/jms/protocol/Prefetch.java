package dev.detent.jms.protocol;

import dev.detent.jms.transport.ConnectionOptions;
import dev.detent.wire.Mark;
import dev.detent.wire.Parcel;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response.Deliver;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The deliveries that one consumer has fetched ahead, with their numbering and the credit that brings more. */
final class Prefetch {
    private static final long STALE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private record Arrival(Deliver frame, long at) {}

    private final int consumer;
    private final Consumer<Request> engine;
    private final Receipts receipts;
    private final int maxBytes;
    private final LongSupplier skippedNanos;
    private final PrefetchWindow window;
    private final ArrayDeque<Arrival> buffer = new ArrayDeque<>();
    private int round;
    private long taken;
    private long touchedAt;
    private long takenNanosLeft;

    // Credit granted and not yet taken: it is with the engine, on its way, or in the buffer.
    private int openMessages;
    private int openBytes;

    Prefetch(int consumer, Consumer<Request> engine, Receipts receipts, ConnectionOptions options) {
        this.consumer = consumer;
        this.engine = engine;
        this.receipts = receipts;
        maxBytes = options.prefetchBytes();
        skippedNanos = options.skippedNanos();
        window = new PrefetchWindow(options.prefetchMessages());
    }

    /** Returns false for a delivery that was given back while on its way. */
    boolean add(Deliver frame, long now) {
        receipts.dropThrough(Math.min(taken, receipts.fromEngine(frame.settled())));
        if (frame.round() != round) {
            return false;
        }
        if (buffer.isEmpty()) {
            touchedAt = now;
        }
        receipts.add(frame.parcel().key(), frame.parcel().deliveryCount(), frame.durable());
        return buffer.add(new Arrival(frame, now + skippedNanos.getAsLong()));
    }

    /** Returns the next delivery, passing over and reporting those that have expired. */
    @Nullable
    Parcel peek(long now) {
        for (Arrival next = buffer.peek(); next != null; next = buffer.peek()) {
            if (nanosLeft(next, now) > 0) {
                return next.frame.parcel();
            }
            passOver(now, Request.Expired::new);
        }
        return null;
    }

    /** Removes the next delivery unseen, and tells the engine why. */
    void passOver(long now, Function<Mark, Request> reason) {
        take(now);
        receipts.cancel(taken);
        engine.accept(reason.apply(mark()));
    }

    /** The least lifetime that is left in the buffer, or {@link Long#MAX_VALUE}. */
    long nanosToExpiry(long now) {
        return buffer.stream()
                .mapToLong(arrival -> nanosLeft(arrival, now))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /** Removes the delivery that {@link #peek} returned. */
    void take(long now) {
        taken++;
        touchedAt = now;
        openMessages--;
        Arrival arrival = buffer.remove();
        openBytes -= arrival.frame.parcel().message().length;
        takenNanosLeft = nanosLeft(arrival, now);
    }

    /** The lifetime that the last delivery had left when it was taken, or {@link Long#MAX_VALUE}. */
    long takenNanosLeft() {
        return takenNanosLeft;
    }

    /** Moves the mark back before the last delivery taken, which is about to be given back. */
    void untake() {
        taken--;
    }

    /** Grants credit if half of it is used up, and says whether it did. */
    boolean topUp() {
        if (openMessages > window.size() / 2 && openBytes > maxBytes / 2) {
            return false;
        }
        int messages = Math.max(0, window.size() - openMessages);
        engine.accept(new Request.Credit(consumer, messages, maxBytes - openBytes));
        openMessages += messages;
        openBytes = maxBytes;
        return true;
    }

    /** Accounts for a delivery that came without credit, as the consumer opened. */
    void countAsGranted() {
        openMessages = buffer.size();
        openBytes = buffer.isEmpty() ? 0 : buffer.element().frame.parcel().message().length;
    }

    void forgetUntaken() {
        receipts.dropAfter(taken);
    }

    boolean fetchesAhead() {
        return window.size() > 1;
    }

    void limitTo(int messages) {
        window.limitTo(messages);
    }

    void paced(long nanos) {
        window.paced(nanos);
    }

    /** Drops the buffer and the credit, as the engine does on a frame that gives back what lies after the mark. */
    void nextRound() {
        forgetUntaken();
        round++;
        empty();
    }

    /** Drops the buffer and the credit of a lost wire, but keeps the receipts for the next. */
    void detach() {
        round = 0;
        empty();
    }

    /** Whether there are receipts of deliveries that were never taken. */
    boolean hasUntaken() {
        return receipts.last() > taken;
    }

    void touch(long now) {
        touchedAt = now;
    }

    private long nanosLeft(Arrival arrival, long now) {
        long lifetime = arrival.frame.lifetime();
        return lifetime == 0
                ? Long.MAX_VALUE
                : TimeUnit.MILLISECONDS.toNanos(lifetime) - (now + skippedNanos.getAsLong() - arrival.at);
    }

    private void empty() {
        buffer.clear();
        openMessages = 0;
        openBytes = 0;
        window.reset();
    }

    /** Whether the buffer holds messages that another consumer would get to sooner. */
    boolean isHoarding(long now) {
        return !buffer.isEmpty() && (now - touchedAt >= STALE_NANOS || window.isBacklog(buffer.size()));
    }

    boolean isEmpty() {
        return buffer.isEmpty();
    }

    boolean hasCredit() {
        return openMessages > 0;
    }

    int round() {
        return round;
    }

    /** The number of the last delivery taken. */
    long taken() {
        return taken;
    }

    Mark mark() {
        return receipts.mark(taken);
    }
}
