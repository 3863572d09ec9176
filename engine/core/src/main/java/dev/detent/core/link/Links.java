package dev.detent.core.link;

import static dev.detent.wire.admin.Attribute.CHLTYPE;
import static dev.detent.wire.admin.Attribute.USERID;

import dev.detent.core.Broker;
import dev.detent.core.audit.Actor;
import dev.detent.core.client.Client;
import dev.detent.core.journal.Profile;
import dev.detent.core.rights.Principal;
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
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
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
    private final Map<String, Map<String, ReceiverInstance>> instances = new LinkedHashMap<>();

    private final List<ReceiverInstance> connected = new ArrayList<>();
    private Function<Sender, Connector> connectors = sender -> () -> {};
    private long stamps;

    /** So that a turn looks at no channel that has nothing to do. */
    private final ObjectLinkedOpenHashSet<Sender> dueSenders = new ObjectLinkedOpenHashSet<>();

    private long advertisedRevision = Advertiser.NO_REVISION;

    /** Holds again what was in doubt. */
    public Links(Broker broker) {
        this.broker = broker;
        this.state = broker.ledger().state();
        state.directory().all(Subject.CHANNEL).forEach(this::defined);
    }

    /** Gives each sender, present and future, the means to connect. */
    public void connectWith(Function<Sender, Connector> factory) {
        connectors = factory;
        senders.values().forEach(this::giveConnector);
    }

    /** Takes a sender's connection, or refuses it. {@code ROLLED_BACK} means that the two ends are out of step. */
    public Receiver open(Offer offer, Client client, ReceiverConnection connection) {
        String own = broker.identity().name();
        Names.check(offer.channel(), "channel's name", Refusal.Code.INVALID_REQUEST);
        Names.check(offer.engine(), "sender's name", Refusal.Code.INVALID_REQUEST);
        Names.check(offer.store(), "sender's store", Refusal.Code.INVALID_REQUEST);
        checkAdmits(offer.channel(), client.rights().actor());
        Map<String, ReceiverInstance> ofChannel = instances.get(offer.channel());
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
        ReceiverInstance instance = ofChannel.computeIfAbsent(
                offer.engine(), peer -> new ReceiverInstance(broker, offer.channel(), peer, null));
        Receiver receiver = instance.open(offer, profile.attributes(), client, connection);
        if (!connected.contains(instance)) {
            connected.add(instance);
        }
        wakeAdvertisers();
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
        instancesOf(name).forEach(ReceiverInstance::hangUp);
        Sender sender = senders.get(name);
        if (profile == null) {
            senders.remove(name);
            instances.remove(name);
        } else if (sender != null) {
            sender.redefine(profile);
        } else if (SystemObject.find(Subject.CHANNEL, name) == null && !instances.containsKey(name)) {
            add(name, profile);
        }
    }

    /** Acts on an administrator's other changes. */
    public void review() {
        senders.values().forEach(Sender::review);
        for (ReceiverInstance instance : List.copyOf(connected)) {
            try {
                if (instance.receiver != null) {
                    checkAdmits(instance.channel, instance.receiver.sender());
                }
            } catch (Refusal withdrawn) {
                instance.hangUp();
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
        for (int left = dueSenders.size(); left > 0; left--) {
            dueSenders.removeFirst().step();
        }
        if (hasNewsToAdvertise()) {
            advertise();
        }
    }

    public boolean hasWork() {
        return !dueSenders.isEmpty() || hasNewsToAdvertise();
    }

    void schedule(Sender sender) {
        dueSenders.add(sender);
    }

    /** For an advertiser that is new, or has rested. */
    void wakeAdvertisers() {
        advertisedRevision = Advertiser.NO_REVISION;
    }

    private boolean hasNewsToAdvertise() {
        return !connected.isEmpty() && advertisedRevision != Advertiser.revisionOf(state);
    }

    private void advertise() {
        advertisedRevision = Advertiser.revisionOf(state);
        for (int i = connected.size() - 1; i >= 0; i--) {
            Receiver receiver = connected.get(i).receiver;
            if (receiver == null) {
                connected.remove(i);
            } else {
                receiver.advertiser().step();
            }
        }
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

    Collection<ReceiverInstance> instancesOf(String name) {
        return instances.getOrDefault(name, Map.of()).values();
    }

    private void add(String name, Profile profile) {
        if (profile.get(CHLTYPE).equals(Schema.SENDER)) {
            Sender sender = new Sender(broker, name, profile);
            senders.put(name, sender);
            giveConnector(sender);
            return;
        }
        Map<String, ReceiverInstance> known = new LinkedHashMap<>();
        state.links()
                .positionsOf(name)
                .forEach(position ->
                        known.put(position.peer(), new ReceiverInstance(broker, name, position.peer(), position)));
        instances.put(name, known);
    }

    private void giveConnector(Sender sender) {
        sender.connector = connectors.apply(sender);
        sender.connector.restart();
    }
}
