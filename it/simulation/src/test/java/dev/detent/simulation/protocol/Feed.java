package dev.detent.simulation.protocol;

import static dev.detent.simulation.Invariant.CONTENT_HOLDS;
import static dev.detent.simulation.Invariant.NOTHING_IS_DELIVERED_EARLY;

import dev.detent.runtime.Letter;
import dev.detent.runtime.Machine;
import dev.detent.simulation.Event;
import dev.detent.simulation.Work;
import dev.detent.wire.Mark;
import dev.detent.wire.Receipt;
import dev.detent.wire.Source;
import dev.detent.wire.frame.Request;
import dev.detent.wire.frame.Response;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** A simulated consumer: its credit, and what it has prefetched. */
final class Feed {
    private record Prefetched(Hand.Held held, long expiresAt) {}

    final int id;
    final Mailbox mailbox;
    final boolean evenOnly;
    final Hand hand;
    final Omissions omissions;
    boolean open = true;

    private final Visit visit;
    private final Machine machine;
    private final Model model;
    private final Queue<Prefetched> prefetched = new ArrayDeque<>();

    /** The ends of the back-offs that its own rollbacks on this connection began. */
    private final Map<Copy, Long> notBefore = new HashMap<>();

    private int round;
    private long roundStartedAt;
    private long roundTick;
    private long seen;
    private long messageCredit;
    private long byteCredit;

    Feed(int id, Mailbox mailbox, boolean evenOnly, Visit visit, Machine machine, Model model) {
        this.id = id;
        this.mailbox = mailbox;
        this.evenOnly = evenOnly;
        this.visit = visit;
        this.machine = machine;
        this.model = model;
        this.hand = new Hand(this, machine, model);
        this.omissions = new Omissions(this, machine, model);
    }

    void open(int session) {
        startRound(0);
        seen = 0;
        Source source = evenOnly ? Source.of(mailbox.address(), Letter.EVEN, false) : mailbox.source;
        visit.link.call(call -> new Request.OpenConsumer(call, session, id, source));
    }

    /** Offers what it had seen on earlier connections, and repeats its automatic acknowledgements. */
    void reclaim(boolean sameIncarnation) {
        List<Receipt> receipts = hand.receipts(sameIncarnation);
        visit.link.call(call -> new Request.Reclaim(call, id, receipts), answer -> {
            seen = receipts.size();
            hand.reclaimed(((Response.Reclaimed) answer).stale()).forEach(this::acknowledge);
        });
    }

    void receive(Response.Deliver delivery) {
        hand.settleUpTo(delivery.settled());
        if (delivery.round() != round) {
            return;
        }
        Copy copy = model.delivered(this, delivery, roundStartedAt);
        NOTHING_IS_DELIVERED_EARLY.check(machine.now() >= notBefore.getOrDefault(copy, 0L), copy);
        messageCredit--;
        byteCredit -= delivery.parcel().message().length;
        omissions.checkNoOvertaking(copy, roundTick);
        if (visit.alone && copy.group() == null) {
            omissions.checkWholeOrder(copy);
        }
        long expiresAt = delivery.lifetime() == 0 ? Long.MAX_VALUE : machine.now() + delivery.lifetime();
        Prefetched arrival = new Prefetched(new Hand.Held(copy, delivery), expiresAt);
        prefetched.add(arrival);
        fetchPieces(arrival);
    }

    void grant(int messages, int bytes) {
        messageCredit += messages;
        byteCredit += bytes;
        visit.link.write(new Request.Credit(id, messages, bytes));
    }

    void poll(Booth booth) {
        long askedAt = machine.now();
        long askedTick = model.tick();
        int before = prefetched.size();
        booth.call(call -> new Request.Poll(call, id), () -> {
            if (prefetched.size() == before && messageCredit > 0 && byteCredit > 0) {
                omissions.checkEmptyPoll(askedAt, askedTick);
            }
        });
    }

    boolean hasPrefetched() {
        return !prefetched.isEmpty();
    }

    /** Hands the next message to the application, or reports that it has expired here. */
    void take(boolean automatic) {
        Prefetched next = prefetched.remove();
        Hand.Held held = next.held;
        held.number = ++seen;
        if (next.expiresAt <= machine.now()) {
            machine.census.count(Event.EXPIRY_IN_CLIENT);
            held.copy.holder = null;
            visit.link.write(new Request.Expired(mark()));
            return;
        }
        if (held.copy.seenCount > 0) {
            machine.census.count(Event.REDELIVERY);
        }
        held.copy.seenCount = held.receipt.deliveryCount();
        hand.add(held);
        if (hand.hasRedelivered()) {
            held.suspect = true;
            visit.link.write(new Request.Taken(mark()));
        }
        if (automatic) {
            acknowledge(held);
        }
    }

    Mark mark() {
        return new Mark(id, seen);
    }

    Mark giveBack() {
        dropPrefetched();
        startRound(round + 1);
        return mark();
    }

    /** Returns what the application had seen, and has now failed on. */
    List<Copy> rollBack() {
        List<Copy> failed = hand.letGo();
        for (Copy copy : failed) {
            copy.proveUnacknowledged();
            copy.mostFailures++;
            if (copy.leastFailures > 0) {
                machine.census.count(Event.BACK_OFF);
                notBefore.put(copy, machine.now() + Math.min(5000, 50L << copy.leastFailures));
            }
        }
        giveBack();
        return failed;
    }

    void disconnect() {
        dropPrefetched();
        notBefore.clear();
        hand.disconnect();
    }

    private void acknowledge(Hand.Held held) {
        Work work = new Work(machine.census).request();
        hand.acknowledgeAutomatically(held, work);
        visit.link.pipeline(number -> new Request.Acknowledge(new Mark(id, held.number)), work);
    }

    private void fetchPieces(Prefetched arrival) {
        Letter letter = arrival.held.copy.sent.letter();
        for (int i = 0; i < letter.pieces(); i++) {
            int index = i;
            visit.link.call(call -> new Request.Fetch(call, id, null, arrival.held.receipt.key(), index), answer -> {
                if (answer instanceof Response.Piece piece) {
                    machine.census.count(Event.FETCHED_PIECE);
                    CONTENT_HOLDS.check(Arrays.equals(piece.bytes(), letter.part(index + 1)), letter, index);
                } else {
                    CONTENT_HOLDS.check(!prefetched.contains(arrival), letter, answer);
                }
            });
        }
    }

    private void dropPrefetched() {
        prefetched.forEach(each -> each.held.copy.holder = null);
        prefetched.clear();
    }

    private void startRound(int number) {
        round = number;
        roundStartedAt = machine.now();
        roundTick = model.tick();
        messageCredit = 0;
        byteCredit = 0;
    }
}
