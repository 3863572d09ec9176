package dev.detent.core.link;

import static dev.detent.wire.admin.Attribute.CHLTYPE;
import static dev.detent.wire.admin.Attribute.USERID;

import dev.detent.core.Broker;
import dev.detent.core.Client;
import dev.detent.core.Principal;
import dev.detent.core.audit.Actor;
import dev.detent.core.journal.Profile;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.State;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import dev.detent.wire.admin.Schema;
import dev.detent.wire.admin.SystemObject;
import dev.detent.wire.link.Offer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The engine's channels, as they run. */
public final class Links {
    private static final int MAX_SENDERS_PER_CHANNEL = 1024;

    private final Broker broker;
    private final State state;
    private final Map<String, Sender> senders = new LinkedHashMap<>();

    /** By channel, and then by the engine that sends. */
    private final Map<String, Map<String, Station>> stations = new LinkedHashMap<>();

    private final List<Station> connected = new ArrayList<>();
    private Function<Sender, Courier> couriers = sender -> () -> {};
    private long stamps;

    /** Holds again what was in doubt. */
    public Links(Broker broker) {
        this.broker = broker;
        this.state = broker.ledger().state();
        state.directory().all(Subject.CHANNEL).forEach(this::defined);
    }

    /** Gives each sender, present and future, the means to connect. */
    public void employ(Function<Sender, Courier> factory) {
        couriers = factory;
        senders.values().forEach(this::staff);
    }

    /** Takes a sender's connection, or refuses it. {@code ROLLED_BACK} means that the two ends are out of step. */
    public Receiver open(Offer offer, Client client, Reporter reporter) {
        String own = broker.identity().name();
        Names.check(offer.channel(), "channel's name", Refusal.Code.INVALID_REQUEST);
        Names.check(offer.engine(), "sender's name", Refusal.Code.INVALID_REQUEST);
        Names.check(offer.store(), "sender's store", Refusal.Code.INVALID_REQUEST);
        checkAdmits(offer.channel(), client.clearance().actor());
        Map<String, Station> ofChannel = stations.get(offer.channel());
        Profile profile = state.directory().find(Subject.CHANNEL, offer.channel());
        if (ofChannel == null || profile == null) {
            throw new Refusal(
                    Refusal.Code.INVALID_DESTINATION,
                    "The engine " + own + " has no channel " + offer.channel() + " with CHLTYPE(RCVR)");
        }
        if (state.isHeld() || state.links().isSwitched(offer.channel())) {
            throw new Refusal(
                    Refusal.Code.INHIBITED,
                    state.isHeld() ? "The engine " + own + " is held" : "The channel is stopped at " + own);
        }
        if (offer.engine().equals(own)) {
            throw new Refusal(
                    Refusal.Code.INVALID_REQUEST,
                    "Both ends are named " + own + ": give each engine a name of its own, with the setting name");
        }
        if (!ofChannel.containsKey(offer.engine()) && ofChannel.size() >= MAX_SENDERS_PER_CHANNEL) {
            throw new Refusal(Refusal.Code.LIMIT, "A channel may have " + MAX_SENDERS_PER_CHANNEL + " senders");
        }
        Station station =
                ofChannel.computeIfAbsent(offer.engine(), peer -> new Station(broker, offer.channel(), peer, null));
        Receiver receiver = station.open(offer, profile.attributes(), client, reporter);
        if (!connected.contains(station)) {
            connected.add(station);
        }
        return receiver;
    }

    /** The started channel that takes the queue's messages, or null. */
    public @Nullable Sender senderOf(MessageQueue queue) {
        return senders.values().stream()
                .filter(sender -> sender.serves(queue))
                .findFirst()
                .orElse(null);
    }

    /** Acts on a channel's new definition, or without one on its deletion. Its connections are made afresh. */
    public void defined(String name, @Nullable Profile profile) {
        stationsOf(name).forEach(Station::hangUp);
        Sender sender = senders.get(name);
        if (profile == null) {
            senders.remove(name);
            stations.remove(name);
        } else if (sender != null) {
            sender.redefine(profile);
        } else if (SystemObject.find(Subject.CHANNEL, name) == null && !stations.containsKey(name)) {
            add(name, profile);
        }
    }

    /** Acts on an administrator's other changes. */
    public void review() {
        senders.values().forEach(Sender::review);
        for (Station station : List.copyOf(connected)) {
            try {
                if (station.receiver != null) {
                    checkAdmits(station.channel, station.receiver.sender());
                }
            } catch (Refusal withdrawn) {
                station.hangUp();
            }
        }
    }

    /** A receiver's {@code USERID} is itself a grant, and leaves no room for another. */
    private void checkAdmits(String channel, Actor sender) {
        Profile profile = state.directory().find(Subject.CHANNEL, channel);
        String only = profile == null ? "" : profile.get(USERID);
        Principal principal = sender.principal();
        if (principal.proof() != Principal.Proof.NONE && only.equals(principal.name())) {
            return;
        }
        broker.rights().require(sender, Right.CONNECT, ObjectType.CHANNEL, channel);
        if (!only.isEmpty()) {
            throw broker.rights()
                    .refuse(
                            sender,
                            "The channel " + channel,
                            "The receiver channel is only for the user in its own USERID");
        }
    }

    public void step() {
        if (!senders.isEmpty()) {
            senders.values().forEach(Sender::step);
        }
        for (int i = connected.size() - 1; i >= 0; i--) {
            Receiver receiver = connected.get(i).receiver;
            if (receiver == null) {
                connected.remove(i);
            } else {
                receiver.advertiser().step();
            }
        }
    }

    public boolean hasWork() {
        for (Sender sender : senders.values()) {
            if (sender.hasWork()) {
                return true;
            }
        }
        for (Station station : connected) {
            if (station.receiver != null && station.receiver.advertiser().hasWork()) {
                return true;
            }
        }
        return false;
    }

    long nextStamp() {
        return broker.identity().incarnation() + ++stamps;
    }

    @Nullable
    Sender sender(String name) {
        return senders.get(name);
    }

    Collection<Sender> senders() {
        return senders.values();
    }

    Collection<Station> stationsOf(String name) {
        return stations.getOrDefault(name, Map.of()).values();
    }

    private void add(String name, Profile profile) {
        if (profile.get(CHLTYPE).equals(Schema.SENDER)) {
            Sender sender = new Sender(broker, name, profile);
            senders.put(name, sender);
            staff(sender);
            return;
        }
        Map<String, Station> known = new LinkedHashMap<>();
        state.links()
                .positionsOf(name)
                .forEach(position -> known.put(position.peer(), new Station(broker, name, position.peer(), position)));
        stations.put(name, known);
    }

    private void staff(Sender sender) {
        sender.courier = couriers.apply(sender);
        sender.courier.restart();
    }
}
