package dev.detent.simulation.protocol;

import static dev.detent.simulation.Invariant.RECEIPTS_ARE_HONOURED;

import dev.detent.runtime.Machine;
import dev.detent.simulation.Event;
import dev.detent.simulation.Work;
import dev.detent.wire.Receipt;
import dev.detent.wire.frame.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The deliveries that a consumer's application has seen, until they are known to be settled. */
final class Hand {
    /** One delivery. */
    static final class Held {
        final Copy copy;
        final Receipt receipt;
        final boolean durable;
        long number;

        /** Whether the engine was told to blame it if the connection vanishes. */
        boolean suspect;

        /** Its automatic acknowledgement. */
        Work acknowledgement;

        Held(Copy copy, Response.Deliver delivery) {
            this.copy = copy;
            this.receipt =
                    new Receipt(delivery.parcel().key(), delivery.parcel().deliveryCount());
            this.durable = delivery.durable();
        }
    }

    private final Feed feed;
    private final Machine machine;
    private final Model model;
    private final List<Held> all = new ArrayList<>();

    Hand(Feed feed, Machine machine, Model model) {
        this.feed = feed;
        this.machine = machine;
        this.model = model;
    }

    void add(Held held) {
        all.add(held);
    }

    boolean hasRedelivered() {
        return unacknowledged().anyMatch(held -> held.receipt.deliveryCount() > 1);
    }

    /** Makes all that is unacknowledged a part of the work. */
    void acknowledgeIn(Work work) {
        unacknowledged().forEach(held -> held.copy.acknowledgement = work);
    }

    void acknowledgeAutomatically(Held held, Work work) {
        held.acknowledgement = work;
        held.copy.acknowledgement = work;
    }

    /** Forgets what was unacknowledged, since it has been committed, rolled back or passed on. */
    List<Copy> letGo() {
        List<Copy> copies = unacknowledged().map(held -> held.copy).toList();
        all.removeIf(held -> held.acknowledgement == null);
        copies.forEach(this::release);
        return copies;
    }

    /** The engine says that its dealings up to this delivery are durable. */
    void settleUpTo(long number) {
        while (!all.isEmpty() && all.get(0).number <= number && all.get(0).acknowledgement != null) {
            Held held = all.remove(0);
            held.acknowledgement.proveDone(machine.now(), held.copy);
            release(held.copy);
        }
    }

    void disconnect() {
        for (Held held : all) {
            release(held.copy);
            held.copy.mostFailures += held.suspect ? 1 : 0;
            held.suspect = false;
        }
    }

    List<Receipt> receipts(boolean sameIncarnation) {
        all.removeIf(held -> !held.durable && !sameIncarnation);
        return all.stream().map(held -> held.receipt).toList();
    }

    /** Takes the answer to {@link #receipts}, and returns what must be acknowledged again. */
    List<Held> reclaimed(List<Integer> stale) {
        List<Held> offered = List.copyOf(all);
        all.clear();
        for (int i = 0; i < offered.size(); i++) {
            Held held = offered.get(i);
            Copy copy = held.copy;
            if (stale.contains(i)) {
                machine.census.count(Event.STALE_RECEIPT);
                copy.gone |= !copy.mailbox.shared && copy.group() == null;
            } else {
                machine.census.count(Event.RECLAIM);
                RECEIPTS_ARE_HONOURED.check(copy.seenCount == held.receipt.deliveryCount(), copy);
                model.hold(feed, copy);
                held.number = i + 1L;
                all.add(held);
            }
        }
        return all.stream().filter(held -> held.acknowledgement != null).toList();
    }

    private Stream<Held> unacknowledged() {
        return all.stream().filter(held -> held.acknowledgement == null);
    }

    private void release(Copy copy) {
        if (copy.holder == feed) {
            copy.holder = null;
            copy.releasedAt = model.tick();
        }
    }
}
