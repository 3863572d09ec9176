package dev.detent.core.link;

import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static dev.detent.wire.Refusal.Code.IN_USE;
import static dev.detent.wire.admin.Attribute.CHLTYPE;
import static dev.detent.wire.admin.Attribute.CONNAME;
import static dev.detent.wire.admin.Attribute.XMITQ;

import dev.detent.core.Broker;
import dev.detent.core.delivery.Dispatcher;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.Schema;
import dev.detent.wire.admin.SystemObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an administrator may do with channels. */
public final class Channels {
    private final Ledger ledger;
    private final Dispatcher dispatcher;
    private final Links links;

    public Channels(Broker broker) {
        this.ledger = broker.ledger();
        this.dispatcher = broker.dispatcher();
        this.links = broker.links();
    }

    /** Refuses a definition that could not work, or without one a deletion that could lose a message. */
    public void checkChange(String name, @Nullable Profile profile) {
        Profile old = ledger.state().directory().find(Subject.CHANNEL, name);
        Sender sender = links.sender(name);
        if (sender != null
                && old != null
                && (profile == null || !profile.get(XMITQ).equals(old.get(XMITQ)))) {
            checkStopped(sender);
            if (sender.isInDoubt()) {
                throw inDoubt(sender);
            }
        }
        if (profile == null) {
            return;
        }
        String type = profile.get(CHLTYPE);
        if (old != null && !old.get(CHLTYPE).equals(type)) {
            throw new Refusal(INVALID_REQUEST, "The channel " + name + " is of another type: " + old.get(CHLTYPE));
        }
        for (String attribute : profile.attributes().keySet()) {
            if (!Schema.attributesOf(Subject.CHANNEL, profile.attributes()).contains(Attribute.valueOf(attribute))) {
                throw new Refusal(INVALID_REQUEST, "A channel with CHLTYPE(" + type + ") has no " + attribute);
            }
        }
        if (type.equals(Schema.SENDER)
                && SystemObject.find(Subject.CHANNEL, name) == null
                && (profile.get(CONNAME).isEmpty() || profile.get(XMITQ).isEmpty())) {
            throw new Refusal(INVALID_REQUEST, "A sender channel needs a CONNAME and an XMITQ");
        }
    }

    /** A sender that is waiting to retry does so at once. */
    public void start(String name) {
        Sender sender = find(name);
        if (sender == null) {
            setSwitched(name, false);
            return;
        }
        MessageQueue queue = sender.queue();
        for (Sender other : links.senders()) {
            if (other != sender && other.serves(queue)) {
                throw new Refusal(IN_USE, "The channel " + other.name() + " already serves that transmission queue");
            }
            if (other != sender && other.hasDoubtOn(queue)) {
                throw inDoubt(other);
            }
        }
        boolean wasStarted = sender.isStarted();
        if (!wasStarted && dispatcher.consumersOf(queue) > 0) {
            throw new Refusal(IN_USE, "The transmission queue " + queue.name() + " has consumers");
        }
        setSwitched(name, true);
        sender.review();
        if (wasStarted && !sender.isConnected()) {
            sender.connector.restart();
        }
    }

    /** Unless it is forced, a sender stays connected until nothing is in doubt. */
    public void stop(String name, boolean force) {
        Sender sender = find(name);
        setSwitched(name, sender == null);
        links.instancesOf(name).forEach(ReceiverInstance::hangUp);
        if (sender != null) {
            sender.review();
            if (force || !sender.isConnected() || !sender.isInDoubt()) {
                sender.connector.restart();
            }
        }
    }

    /** It holds for the next connection alone, so that it cannot hide a later restore. */
    public void reset(String name) {
        Sender sender = find(name);
        for (ReceiverInstance instance : links.instancesOf(name)) {
            instance.status.reset = instance.status.isOutOfStep();
        }
        if (sender != null && !sender.isConnected()) {
            sender.status.reset = true;
            sender.connector.restart();
        }
    }

    /** Decides what is in doubt, for a receiver that is gone for good. */
    public void resolve(String name, boolean arrived) {
        Sender sender = find(name);
        if (sender == null || !sender.isInDoubt()) {
            throw new Refusal(ILLEGAL_STATE, "The channel " + name + " has no messages in doubt");
        }
        checkStopped(sender);
        InDoubtMessages inDoubt = sender.inDoubt;
        if (arrived) {
            inDoubt.confirm(inDoubt.sent().sequence());
        } else {
            inDoubt.backOut(inDoubt.peer(), inDoubt.peerStore(), true);
        }
    }

    /** One row for a sender. A receiver has one for each engine that has sent to it, and at least one. */
    public List<Map<String, String>> statusOf(String name, Profile profile) {
        List<Map<String, String>> rows = new ArrayList<>();
        Sender sender = links.sender(name);
        if (sender != null) {
            sender.describe(addRow(name, profile, rows));
        } else if (SystemObject.find(Subject.CHANNEL, name) == null) {
            links.instancesOf(name).forEach(instance -> instance.describe(addRow(name, profile, rows)));
            if (rows.isEmpty()) {
                addRow(name, profile, rows).put("STATUS", ChannelStatus.Status.INACTIVE.name());
            }
            if (ledger.state().links().isSwitched(name)) {
                rows.forEach(row -> row.put("STATUS", ChannelStatus.Status.STOPPED.name()));
            }
        }
        return rows;
    }

    private static Map<String, String> addRow(String name, Profile profile, List<Map<String, String>> rows) {
        Map<String, String> row = new LinkedHashMap<>();
        row.put("CHANNEL", name);
        row.put(CHLTYPE.name(), profile.get(CHLTYPE));
        rows.add(row);
        return row;
    }

    /** Null for a receiver. */
    private @Nullable Sender find(String name) {
        if (ledger.state().directory().find(Subject.CHANNEL, name) == null) {
            throw new Refusal(Refusal.Code.INVALID_DESTINATION, "The channel " + name + " is not defined");
        }
        if (SystemObject.find(Subject.CHANNEL, name) != null) {
            throw new Refusal(ILLEGAL_STATE, "The channel " + name + " only holds defaults, and never runs");
        }
        return links.sender(name);
    }

    private static Refusal inDoubt(Sender sender) {
        return new Refusal(
                IN_USE,
                "The channel " + sender.name()
                        + " has messages in doubt. Start it, so that its receiver can settle them, or decide with RESOLVE CHANNEL");
    }

    private static void checkStopped(Sender sender) {
        if (sender.isStarted() || sender.isConnected()) {
            throw new Refusal(IN_USE, "The channel " + sender.name() + " must be stopped first");
        }
    }

    private void setSwitched(String name, boolean switched) {
        if (ledger.state().links().isSwitched(name) != switched) {
            ledger.record(new Change.Switched(name, switched), true);
        }
    }
}
