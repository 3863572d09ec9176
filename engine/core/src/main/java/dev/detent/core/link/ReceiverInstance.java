package dev.detent.core.link;

import dev.detent.core.Broker;
import dev.detent.core.client.Client;
import dev.detent.core.journal.Change;
import dev.detent.core.link.ChannelStatus.Status;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.LinkPositions.Position;
import dev.detent.wire.Refusal;
import dev.detent.wire.link.Acceptance;
import dev.detent.wire.link.LinkTerms;
import dev.detent.wire.link.Milestone;
import dev.detent.wire.link.Offer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A receiver channel's dealings with one engine, from one connection to the next. */
final class ReceiverInstance {
    private static final String ONE_NAME =
            " Addresses rely on that name, and all the members of a group must have the same.";
    final String channel;
    final String peer;
    final ChannelStatus status;

    @Nullable
    Receiver receiver;

    private final Broker broker;
    private final Ledger ledger;
    private @Nullable Position position;

    /** The engine numbers its clients as they greet. */
    private long latestClient;

    ReceiverInstance(Broker broker, String channel, String peer, @Nullable Position position) {
        this.broker = broker;
        this.ledger = broker.ledger();
        this.channel = channel;
        this.peer = peer;
        this.position = position;
        this.status = new ChannelStatus(ledger, Status.INACTIVE);
    }

    /** Ends the sender's earlier connection, so that what this one is told stays true. */
    Receiver open(Offer offer, Map<String, String> attributes, Client client, ReceiverConnection connection) {
        if (client.number() < latestClient) {
            throw new Refusal(Refusal.Code.STOPPING, "The sender has made a newer connection");
        }
        String disagreement = disagreementWith(offer);
        if (!disagreement.isEmpty() && !offer.reset() && !status.reset) {
            if (receiver == null) {
                status.become(Status.INACTIVE, disagreement, true);
            }
            throw new Refusal(Refusal.Code.ROLLED_BACK, disagreement);
        }
        hangUp();
        latestClient = client.number();
        Position now = position;
        if (now == null || !disagreement.isEmpty()) {
            long id = now == null ? ledger.state().links().nextId() : now.id();
            ledger.record(new Change.Linked(id, channel, peer, offer.store(), offer.confirmed()), true);
            now = ledger.state().links().get(id);
            position = now;
        }
        LinkTerms terms = LinkTerms.of(attributes).agreedWith(offer.terms());
        status.connected(client.status().connection().address(), terms);
        Broker.Identity self = broker.identity();
        Acceptance acceptance = new Acceptance(self.name(), self.store(), now.reached(), disagreement, terms);
        receiver = new Receiver(broker, this, now.id(), offer.stamp(), acceptance, attributes, client, connection);
        return receiver;
    }

    void hangUp() {
        if (receiver != null) {
            receiver.hangUp();
        }
    }

    void describe(Map<String, String> row) {
        status.describe(row);
        row.put("RQMNAME", peer);
        row.put("LSTSEQNO", Long.toString(reached().sequence()));
        row.put("DEADLETTERED", Long.toString(status.deadLettered));
    }

    private Milestone reached() {
        return position == null ? Milestone.START : position.reached();
    }

    private @Nullable String formerNameOf(Offer offer) {
        return ledger.state().links().positionsOf(channel).stream()
                .filter(known -> known.peerStore().equals(offer.store()))
                .map(Position::peer)
                .findFirst()
                .orElse(null);
    }

    /** Empty if the two ends have one history. */
    private String disagreementWith(Offer offer) {
        String own = broker.identity().name();
        String cause;
        if (!offer.peerStore().isEmpty()
                && !offer.peerStore().equals(broker.identity().store())) {
            cause = "The receiver " + own + " has another store than the one that " + peer
                    + " last sent to, so it was restored from a backup, or replaced.";
        } else if (!offer.peer().isEmpty() && !offer.peer().equals(own)) {
            cause = "The receiver " + own + " was named " + offer.peer() + "." + ONE_NAME;
        } else if (position == null && formerNameOf(offer) != null) {
            cause = "The sender " + peer + " was named " + formerNameOf(offer) + "." + ONE_NAME;
        } else if (position != null && !position.peerStore().equals(offer.store())) {
            cause = "The sender " + peer + " has another store than the one that " + own
                    + " last heard from, so it was restored from a backup or replaced, or two engines have its name.";
        } else if (!offer.covers(reached())) {
            cause = "The two ends disagree on what has crossed, so one has an older copy of its files, or its channel"
                    + " was defined anew or resolved by hand.";
        } else {
            return "";
        }
        return cause + tallyOf(offer) + " RESET CHANNEL at either end lets the link go on";
    }

    private String tallyOf(Offer offer) {
        if (position == null && formerNameOf(offer) != null) {
            return "";
        }
        String own = broker.identity().name();
        long taken = reached().sequence();
        long missing = offer.confirmed().sequence() - taken;
        long repeats = taken - offer.sent().sequence();
        return " " + own + " has taken " + taken + " messages, and " + peer + " has had "
                + offer.confirmed().sequence() + " confirmed"
                + (missing == 1 ? ": the last of those is missing at " + own : "")
                + (missing > 1 ? ": the last " + missing + " of those are missing at " + own : "")
                + (repeats > 0 ? ": up to " + repeats + " may be sent again" : "")
                + ".";
    }
}
