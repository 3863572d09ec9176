package dev.detent.runtime;

import static dev.detent.runtime.Invariant.ORDER_HOLDS;

import dev.detent.runtime.Mailbox.Copy;
import dev.detent.wire.Mark;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** A simulated consumer: what it has prefetched, and what its application has seen. */
final class Feed {
    private record Prefetched(Copy copy, int count, long expiresAt) {}

    private record Lane(Wire sender, int priority) {}

    final int id;
    final Mailbox mailbox;
    final boolean evenOnly;

    private final Machine machine;
    private final Model model;
    private final Queue<Prefetched> prefetched = new ArrayDeque<>();
    private final List<Copy> unsettled = new ArrayList<>();
    private final List<Copy> acknowledged = new ArrayList<>();
    private final Map<Lane, Integer> lastInLane = new HashMap<>();
    private int round;
    private long roundStartedAt;
    private long seen;
    private long messageCredit;
    private long byteCredit;
    private int lastPriority = Integer.MAX_VALUE;

    Feed(int id, Mailbox mailbox, boolean evenOnly, Machine machine, Model model) {
        this.id = id;
        this.mailbox = mailbox;
        this.evenOnly = evenOnly;
        this.machine = machine;
        this.model = model;
        this.roundStartedAt = machine.now();
    }

    Request open(long call, int session) {
        String name = mailbox.subscription;
        Source source = new Source(mailbox.address, evenOnly ? Letter.EVEN : null, false, name, name != null, false);
        return new Request.OpenConsumer(call, session, id, source);
    }

    /** @param alone whether nobody else is sending or receiving, so that the whole order is known */
    void receive(Response.Deliver delivery, boolean alone) {
        if (delivery.round() != round) {
            return;
        }
        Copy copy = model.delivered(this, delivery, roundStartedAt);
        messageCredit--;
        byteCredit -= delivery.parcel().message().length;
        if (!copy.mayBackOff()) {
            checkOrder(copy, alone);
        }
        long expiresAt = delivery.lifetime() == 0 ? Long.MAX_VALUE : machine.now() + delivery.lifetime();
        prefetched.add(new Prefetched(copy, delivery.parcel().deliveryCount(), expiresAt));
    }

    Request grant(int messages, int bytes) {
        messageCredit += messages;
        byteCredit += bytes;
        return new Request.Credit(id, messages, bytes);
    }

    /** Returns what to do with the answer to a poll that is sent now. */
    Runnable poll() {
        long askedAt = machine.now();
        int before = prefetched.size();
        return () -> {
            if (prefetched.size() == before && messageCredit > 0 && byteCredit > 0) {
                model.foundNothing(this, askedAt);
            }
        };
    }

    boolean hasPrefetched() {
        return !prefetched.isEmpty();
    }

    /** Hands the next message to the application, or reports that it has expired here. */
    void take(Wire wire) {
        Prefetched next = prefetched.remove();
        seen++;
        if (next.expiresAt <= machine.now()) {
            machine.census.count(Census.Event.EXPIRY_IN_CLIENT);
            acknowledged.add(next.copy);
            wire.write(new Request.Expired(mark()));
            return;
        }
        if (next.copy.seenCount > 0) {
            machine.census.count(Census.Event.REDELIVERY);
        }
        next.copy.seenCount = next.count;
        unsettled.add(next.copy);
    }

    Mark mark() {
        return new Mark(id, seen);
    }

    /** Makes all that was seen a part of the work. It stays held until the work is known to be done or undone. */
    Mark acknowledgeIn(Work work) {
        unsettled.forEach(copy -> copy.acknowledgement = work);
        return mark();
    }

    /** What was seen has been acknowledged, and cannot return while this connection lives. */
    void settle() {
        acknowledged.addAll(unsettled);
        unsettled.clear();
    }

    Mark giveBack() {
        prefetched.forEach(each -> each.copy.holder = null);
        prefetched.clear();
        lastInLane.clear();
        messageCredit = 0;
        byteCredit = 0;
        round++;
        roundStartedAt = machine.now();
        return mark();
    }

    Mark rollBack() {
        unsettled.forEach(copy -> copy.failures++);
        return release();
    }

    private Mark release() {
        unsettled.forEach(copy -> copy.holder = null);
        unsettled.clear();
        return giveBack();
    }

    void disconnect() {
        release();
        acknowledged.forEach(copy -> copy.holder = null);
    }

    private void checkOrder(Copy copy, boolean alone) {
        Letter letter = copy.sent.letter();
        Integer before = lastInLane.put(new Lane(copy.sent.sender(), letter.priority()), letter.number());
        ORDER_HOLDS.check((mailbox.shared && !alone) || before == null || before < letter.number(), copy, before);
        ORDER_HOLDS.check(!alone || letter.priority() <= lastPriority, copy, lastPriority);
        lastPriority = letter.priority();
    }
}
