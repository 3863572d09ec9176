package dev.detent.core.intake;

import dev.detent.core.Broker;
import dev.detent.core.Quiescence;
import dev.detent.core.rights.ClientRights;
import dev.detent.core.routing.Route;
import dev.detent.core.routing.RouteRequest;
import dev.detent.core.routing.Router;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.Address;
import dev.detent.wire.Refusal;
import dev.detent.wire.message.EncodedMessage;
import java.util.List;

/** Puts what comes over one link on its queues, a message at a time. After a refusal it may be tried again. */
public final class LinkIntake {
    /** No engine can be set to take a longer message. One over this engine's own limit must still be dead-lettered. */
    private static final long MOST_BYTES = 1L << 30;

    private final Broker broker;
    private final String peer;
    private final ClientRights rights;
    private final Pieces pieces;

    public LinkIntake(Broker broker, String peer, ClientRights rights) {
        this.rights = rights;
        this.peer = peer;
        this.broker = broker;
        this.pieces = new Pieces(broker.intake());
    }

    /** Refuses a sender that breaks the rules for pieces. */
    public void checkNextPart(boolean persistent) {
        pieces.check(persistent);
        if (pieces.bytes() > MOST_BYTES) {
            throw new Refusal(Refusal.Code.PROTOCOL, "a message has over " + MOST_BYTES + " bytes");
        }
    }

    /** Refuses while the engine has no room or is quiescing, which is never the message's fault. */
    public void checkRoomFor(int bytes) {
        if (broker.quiescence().isOn()) {
            throw Quiescence.refusal();
        }
        broker.capacity().checkRoomForPiece(0, true);
        if (broker.awaitsRoomFor(bytes)) {
            throw new Refusal(Refusal.Code.LIMIT, "The engine's store is making room");
        }
    }

    public void addPiece(byte[] piece, boolean persistent) {
        pieces.addWhateverTheSize(piece, persistent);
    }

    public void deliver(EncodedMessage message, Schedule schedule, int deliveries, int maxLength) {
        RouteRequest request = broker.remotes().inbound(rights.stamped(message), pieces.bytes(), peer);
        Address replyTo = request.message().header().replyTo();
        rights.checkSend(message.header().destination());
        if (replyTo != null && !leadsBack(replyTo) && ExpiryReport.isAskedFor(message)) {
            rights.checkSend(replyTo);
        }
        if (request.length() > maxLength) {
            throw Router.tooLong(request.length(), "channel", maxLength);
        }
        broker.capacity().checkSize(request.message().bytes().length + pieces.bytes());
        Route route =
                broker.router().route(broker.remotes().pinned(message.header().destination()), request);
        broker.intake()
                .follow(
                        route,
                        request.message(),
                        pieces,
                        schedule,
                        staged -> broker.intake().publish(staged, true, deliveries));
        pieces.discard(); // Nobody may subscribe any more.
    }

    /** Makes a dead letter of a message that {@link #deliver} has refused. */
    public void deadLetter(EncodedMessage message, int deliveries, String channel, String reason) {
        RouteRequest request = broker.remotes().inbound(rights.stamped(message), pieces.bytes(), peer);
        Address destination = broker.remotes().seenFromHere(message.header().destination());
        EncodedMessage letter = DeadLetter.ofLink(request.message(), destination, channel, deliveries, reason);
        MessageQueue queue = broker.deadLetters().queueFor("", letter.contentLength() + pieces.bytes(), null);
        boolean durable = letter.header().persistent();
        broker.intake()
                .publish(broker.intake().stage(letter, pieces.take(), List.of(queue), durable, Schedule.NONE), true);
    }

    /** Forgets the pieces of a message whose end will not come. */
    public void abandon() {
        rights.forgetTargets();
        pieces.discard();
    }

    /** A report to the engine that sent the message needs no right here. */
    private boolean leadsBack(Address replyTo) {
        return replyTo.engine().equals(peer) && !broker.remotes().leadsHere(replyTo);
    }
}
