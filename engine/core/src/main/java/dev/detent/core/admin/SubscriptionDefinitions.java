package dev.detent.core.admin;

import static dev.detent.wire.Refusal.Code.EXISTS;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static dev.detent.wire.admin.Attribute.CLIENTID;
import static dev.detent.wire.admin.Attribute.DEST;
import static dev.detent.wire.admin.Attribute.NOLOCAL;
import static dev.detent.wire.admin.Attribute.SELECTOR;
import static dev.detent.wire.admin.Attribute.SHARED;
import static dev.detent.wire.admin.Attribute.SUBUSER;
import static dev.detent.wire.admin.Attribute.TOPICOBJ;
import static dev.detent.wire.admin.Attribute.TOPICSTR;
import static dev.detent.wire.admin.Attribute.VARUSER;

import dev.detent.core.Broker;
import dev.detent.core.audit.Actor;
import dev.detent.core.journal.Profile;
import dev.detent.core.rights.FlowRights;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Subscription;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Refusal;
import dev.detent.wire.Source;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Option;
import dev.detent.wire.admin.Right;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Defines, alters and deletes durable subscriptions. They are the same as those that applications make. */
final class SubscriptionDefinitions {
    private final Broker broker;
    private final Ledger ledger;

    SubscriptionDefinitions(Broker broker) {
        this.broker = broker;
        this.ledger = broker.ledger();
    }

    void define(AdminCommand command, Actor actor) {
        Arguments arguments = new Arguments(command);
        String name = arguments.name();
        boolean replace = arguments.isOn(Option.REPLACE);
        String like = arguments.name(Option.LIKE);
        Map<String, String> given = attributesIn(arguments);
        Subscription old = find(CLIENTID.in(given), name);
        if (old != null && !replace) {
            throw new Refusal(EXISTS, "The subscription " + name + " is already defined");
        }
        if (like.isEmpty()) {
            set(actor, name, old, given);
            return;
        }
        Subscription original = get(CLIENTID.in(given), like);
        require(actor, Right.DSP, original.definition().topic().name());
        set(actor, name, old, over(original, given));
    }

    void alter(AdminCommand command, Actor actor) {
        Arguments arguments = new Arguments(command);
        Map<String, String> given = attributesIn(arguments);
        Subscription old = get(CLIENTID.in(given), arguments.name());
        set(actor, arguments.name(), old, over(old, given));
    }

    void delete(AdminCommand command, Actor actor) {
        Arguments arguments = new Arguments(command);
        String clientId = arguments.name(CLIENTID.name());
        arguments.isOn(Option.PURGE); // Its messages go with it in any case.
        arguments.checkNoneLeft();
        broker.subscriptions()
                .unsubscribe(
                        clientId,
                        arguments.name(),
                        queue -> require(actor, Right.DLT, TOPICSTR.in(Rows.attributesOf(queue))));
    }

    private Map<String, String> attributesIn(Arguments arguments) {
        String engine = arguments.name(Option.DEST_ENGINE);
        String own = broker.identity().name();
        if (!engine.isEmpty() && !engine.equals(own)) {
            throw new Refusal(
                    INVALID_REQUEST,
                    "The DEST must be a queue of this engine: leave " + Option.DEST_ENGINE
                            + " out, or give the engine's name, which is " + own);
        }
        return arguments.attributes();
    }

    /** A subscription keeps its whole topic string, so a {@code TOPICOBJ} replaces that. */
    private static Map<String, String> over(Subscription base, Map<String, String> given) {
        Map<String, String> attributes = new HashMap<>(Rows.attributesOf(base.queue()));
        if (!TOPICOBJ.in(given).isEmpty()) {
            attributes.remove(TOPICSTR.name());
        }
        attributes.putAll(given);
        return attributes;
    }

    private void set(Actor actor, String name, @Nullable Subscription old, Map<String, String> attributes) {
        Source source = sourceOf(name, attributes);
        String destination = DEST.in(attributes);
        String topic = source.address().name();
        require(
                actor,
                old == null ? Right.CRT : Right.CHG,
                old == null ? topic : old.definition().topic().name());
        if (!destination.isEmpty()
                && (old == null || !destination.equals(old.queue().profile().get(DEST)))) {
            new FlowRights(broker, actor).checkSubscription(topic, destination);
        }
        Map<String, String> own = Map.of(
                DEST.name(),
                destination,
                SUBUSER.name(),
                SUBUSER.in(attributes),
                VARUSER.name(),
                VARUSER.in(attributes));
        if (!destination.isEmpty()) {
            broker.destinations()
                    .checkFitAsDestination(destination, broker.destinations().resolve(destination));
        }
        if (old == null) {
            broker.subscriptions().create(source, CLIENTID.in(attributes), own);
            broker.rulesChanged();
            return;
        }
        MessageQueue queue = old.queue();
        Profile before = queue.profile();
        if (!source.equals(old.definition().source())
                || destination.isEmpty() != before.get(DEST).isEmpty()) {
            throw new Refusal(
                    INVALID_REQUEST,
                    "Only the queue in DEST can change, since the subscription " + name
                            + " would lose its messages otherwise: delete it, and define it again");
        }
        Profile profile = before.replaced(before.with(ownedAsBefore(own, before)), ledger.wallTime());
        if (!profile.equals(before)) {
            broker.destinations().redefine(queue.definition().with(profile));
            broker.rulesChanged();
        }
    }

    /** A script that is run again, and names no owner, must not hand the subscription to whoever comes next. */
    private static Map<String, String> ownedAsBefore(Map<String, String> given, Profile before) {
        Map<String, String> attributes = new HashMap<>(given);
        attributes.replace(SUBUSER.name(), "", before.get(SUBUSER));
        return attributes;
    }

    private void require(Actor actor, Right right, String topic) {
        broker.rights().require(actor, right, ObjectType.TOPICSTR, topic);
    }

    private Source sourceOf(String name, Map<String, String> attributes) {
        String selector = SELECTOR.in(attributes);
        if (!selector.isEmpty()) {
            Selector.parse(selector);
        }
        boolean shared = SHARED.isOnIn(attributes);
        if (CLIENTID.in(attributes).isEmpty() && (!shared || NOLOCAL.isOnIn(attributes))) {
            throw new Refusal(INVALID_REQUEST, "A subscription with SHARED(NO) or NOLOCAL(YES) needs a CLIENTID");
        }
        return new Source(
                topicOf(attributes),
                selector.isEmpty() ? null : selector,
                NOLOCAL.isOnIn(attributes),
                name,
                true,
                shared);
    }

    /** MQ joins the two strings with a slash, whatever they end and start with. */
    private Address topicOf(Map<String, String> attributes) {
        String own = TOPICSTR.in(attributes);
        String objectName = TOPICOBJ.in(attributes);
        Profile object = ledger.state().directory().find(Subject.TOPIC, objectName);
        if (object == null && !objectName.isEmpty()) {
            throw new Refusal(INVALID_DESTINATION, "The topic object " + objectName + " is not defined");
        }
        String start = object == null ? "" : object.get(TOPICSTR);
        String topic = start.isEmpty() || own.isEmpty() ? start + own : start + "/" + own;
        if (topic.isEmpty()) {
            throw new Refusal(INVALID_REQUEST, "A subscription needs a TOPICSTR or a TOPICOBJ");
        }
        return Address.topic(topic).checked();
    }

    private Subscription get(String clientId, String name) {
        Subscription subscription = find(clientId, name);
        if (subscription == null) {
            throw new Refusal(INVALID_DESTINATION, "The subscription " + name + " is not defined");
        }
        return subscription;
    }

    private @Nullable Subscription find(String clientId, String name) {
        return ledger.state().catalog().subscription(clientId, name, true);
    }
}
