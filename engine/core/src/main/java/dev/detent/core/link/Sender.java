package dev.detent.core.link;

import static dev.detent.wire.admin.Attribute.CONNAME;
import static dev.detent.wire.admin.Attribute.XMITQ;

import dev.detent.core.Broker;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.link.ChannelStatus.Status;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.RemoteEngines;
import dev.detent.core.state.Weights;
import dev.detent.wire.Address;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.link.Acceptance;
import dev.detent.wire.link.Advert;
import dev.detent.wire.link.LinkTerms;
import dev.detent.wire.link.Offer;
import dev.detent.wire.settings.Registry;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A sender channel, from one connection to the next. */
public final class Sender {
    private static final int MAX_ADVERTS = 250_000;

    final InDoubtMessages inDoubt;
    final ChannelStatus status;
    Connector connector = () -> {};

    private final Broker broker;
    private final Ledger ledger;
    private final String name;
    private final boolean mayConnect;
    private Profile profile;
    private boolean wasWanted;
    private @Nullable Transmitter transmitter;

    /** What this channel has learned of other engines, and the part of it that this connection has yet to repeat. */
    private Set<Advert> known = Set.of();

    private Set<Advert> unconfirmed = Set.of();

    Sender(Broker broker, String name, Profile profile) {
        this.broker = broker;
        this.ledger = broker.ledger();
        this.name = name;
        this.mayConnect = broker.limits().settings().get(Registry.LINK_CONNECT);
        this.profile = profile;
        this.inDoubt = new InDoubtMessages(broker, name);
        this.status = new ChannelStatus(ledger, isStarted() ? Status.BINDING : Status.STOPPED);
        this.wasWanted = isWanted();
    }

    public String name() {
        return name;
    }

    public Map<String, String> attributes() {
        return profile.attributes();
    }

    /** Whether it should have a connection. A restored engine sends nothing until it is released. */
    public boolean isWanted() {
        return isStarted() && mayConnect && !ledger.state().isHeld();
    }

    public boolean isInDoubt() {
        return inDoubt.size() > 0;
    }

    /** It is refused if the transmission queue is unfit. */
    public Offer offer() {
        queue();
        return new Offer(
                name,
                broker.identity().name(),
                broker.identity().store(),
                inDoubt.peer(),
                inDoubt.peerStore(),
                inDoubt.confirmed(),
                inDoubt.sent(),
                broker.links().nextStamp(),
                status.reset,
                LinkTerms.of(attributes()));
    }

    /** Settles what was in doubt, and starts sending. */
    public Transmitter accepted(Offer offer, Acceptance answer, String address, SenderConnection connection) {
        MessageQueue queue = queue();
        Names.check(answer.engine(), "receiver's name", Refusal.Code.PROTOCOL);
        if (!offer.covers(answer.reached())) {
            throw new Refusal(Refusal.Code.PROTOCOL, "the receiver goes on from a message that was not in doubt");
        }
        for (Sender other : broker.links().senders()) {
            if (other.isConnected()
                    && other.inDoubt.peer().equals(answer.engine())
                    && !other.inDoubt.peerStore().equals(answer.store())) {
                throw new Refusal(
                        Refusal.Code.INVALID_REQUEST,
                        "The channel " + other.name + " leads to another engine that is named " + answer.engine()
                                + ": give each engine a name of its own, with the setting name");
            }
        }
        status.messages += answer.reached().sequence() - offer.confirmed().sequence();
        status.bytes += inDoubt.confirm(answer.reached().sequence());
        inDoubt.backOut(answer.engine(), answer.store(), !answer.forgiven().isEmpty());
        status.connected(address, answer.terms());
        known = new LinkedHashSet<>(ledger.state().remoteEngines().advertsOf(name));
        unconfirmed = new LinkedHashSet<>(known);
        transmitter = new Transmitter(broker, this, queue, connection, offer.stamp());
        return transmitter;
    }

    /** Takes news of what lies beyond the link. Once that is complete, whatever it left out no longer holds. */
    public void learn(List<Advert> added, List<Advert> withdrawn, boolean complete) {
        for (Advert advert : added) {
            unconfirmed.remove(advert);
            if (!known.contains(advert)) {
                check(advert);
                known.add(advert);
                ledger.record(new Change.Learned(name, advert, true), true);
            }
        }
        withdrawn.forEach(this::unlearn);
        if (complete) {
            // Backwards, so that a way goes before what is subscribed to at its end.
            List<Advert> stale = List.copyOf(unconfirmed);
            for (int i = stale.size() - 1; i >= 0; i--) {
                unlearn(stale.get(i));
            }
            unconfirmed.clear();
        }
    }

    /** Says that it has no connection now, and is looking for one if it is wanted. What is in doubt stays so. */
    public void disconnected() {
        if (transmitter != null) {
            transmitter.close();
            transmitter = null;
        }
        if (!isStarted() || status.current() != Status.RETRYING) {
            status.become(isStarted() ? Status.BINDING : Status.STOPPED);
        }
    }

    /** Says that it has stopped looking for a while. */
    public void failed(String cause, boolean outOfStep) {
        status.become(Status.RETRYING, cause, outOfStep);
    }

    boolean isStarted() {
        return ledger.state().links().isSwitched(name);
    }

    boolean isConnected() {
        return transmitter != null;
    }

    boolean serves(MessageQueue queue) {
        return (isStarted() || isConnected())
                && queue.isDurable()
                && queue.name().equals(profile.get(XMITQ));
    }

    boolean hasDoubtOn(MessageQueue queue) {
        return isInDoubt() && queue.name().equals(profile.get(XMITQ));
    }

    MessageQueue queue() {
        return broker.remotes().transmissionQueue(profile.get(XMITQ));
    }

    void redefine(Profile other) {
        profile = other;
        connector.restart();
    }

    /** Acts on a change to its queue, or to whether it is wanted. A sender that is stopped first ends its doubt. */
    void review() {
        boolean changed = wasWanted != isWanted();
        wasWanted = isWanted();
        if (transmitter == null ? changed : !isFit(transmitter.queue())) {
            connector.restart();
        } else if (transmitter != null) {
            transmitter.wake();
        }
    }

    void step() {
        if (transmitter != null && transmitter.hasWork()) {
            transmitter.step();
            if (!isWanted() && !isInDoubt()) {
                connector.restart();
            }
        }
    }

    void describe(Map<String, String> row) {
        status.describe(row);
        MessageQueue queue = ledger.state().catalog().queueAt(Address.queue(profile.get(XMITQ)));
        List<RemoteEngines.Reach> reaches = ledger.state().remoteEngines().chosen().stream()
                .filter(reach -> reach.channel().equals(name))
                .toList();
        row.put("CONNAME", isConnected() ? status.address : profile.get(CONNAME));
        if (isStarted() && !isWanted()) {
            row.put(
                    "LASTERROR",
                    mayConnect ? "The engine is held" : "The setting " + Registry.LINK_CONNECT.name() + " is off");
        }
        row.put("RQMNAME", inDoubt.peer());
        row.put("XMITQ", profile.get(XMITQ));
        row.put("XQMSGSA", Integer.toString(queue == null ? 0 : queue.backlog().depth()));
        row.put("INDOUBT", isInDoubt() ? "YES" : "NO");
        row.put("CURMSGS", Integer.toString(inDoubt.size()));
        row.put("CURSEQNO", Long.toString(inDoubt.sent().sequence()));
        row.put("LSTSEQNO", Long.toString(inDoubt.confirmed().sequence()));
        row.put(
                "ENGINES",
                reaches.stream().map(RemoteEngines.Reach::engine).sorted().collect(Collectors.joining(",")));
        row.put(
                "SUBCOUNT",
                Long.toString(reaches.stream()
                        .mapToLong(reach -> reach.interests().size())
                        .sum()));
    }

    private static boolean isFit(MessageQueue queue) {
        return !queue.isDeleted() && queue.policy().transmits();
    }

    private void check(Advert advert) {
        Names.check(advert.engine(), "linked engine's name", Refusal.Code.PROTOCOL);
        if (advert.engine().equals(broker.identity().name())) {
            throw new Refusal(Refusal.Code.PROTOCOL, "the receiver offers a way to the sender itself");
        }
        if (known.size() >= MAX_ADVERTS) {
            throw new Refusal(
                    Refusal.Code.LIMIT, "Over " + MAX_ADVERTS + " engines and subscriptions lie beyond the link");
        }
        ledger.memory().check(Memory.Need.DEFINITION, 0, Weights.of(advert), "more of what lies beyond the link");
        if (!advert.selector().isEmpty()) {
            Selector.parse(advert.selector());
        }
    }

    private void unlearn(Advert advert) {
        if (known.remove(advert)) {
            ledger.record(new Change.Learned(name, advert, false), true);
        }
    }
}
