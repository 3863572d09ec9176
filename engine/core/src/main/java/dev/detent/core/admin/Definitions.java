package dev.detent.core.admin;

import static dev.detent.core.routing.Destinations.QUEUE_TYPES;
import static dev.detent.wire.Refusal.Code.EXISTS;
import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static dev.detent.wire.Refusal.Code.IN_USE;
import static dev.detent.wire.Refusal.Code.NOT_EMPTY;
import static dev.detent.wire.admin.Attribute.CHLTYPE;
import static dev.detent.wire.admin.Attribute.STRICTORD;
import static dev.detent.wire.admin.Attribute.TOPICSTR;

import dev.detent.core.Broker;
import dev.detent.core.audit.Actor;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.link.Channels;
import dev.detent.core.rights.FlowRights;
import dev.detent.core.state.Catalog;
import dev.detent.core.state.Directory;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.TopicTree;
import dev.detent.core.state.Weights;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Option;
import dev.detent.wire.admin.SystemObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Defines, alters and deletes queues of each type, topic objects, processes and channels. */
final class Definitions {
    private final Broker broker;
    private final Ledger ledger;
    private final Catalog catalog;
    private final Directory directory;

    Definitions(Broker broker) {
        this.broker = broker;
        this.ledger = broker.ledger();
        this.catalog = ledger.state().catalog();
        this.directory = ledger.state().directory();
    }

    void define(AdminCommand command, Actor actor) {
        Subject subject = command.subject();
        Arguments arguments = new Arguments(command);
        String name = arguments.name();
        boolean replace = arguments.isOn(Option.REPLACE);
        String like = arguments.name(Option.LIKE);
        Map<String, String> given = arguments.attributes();
        Profile old = find(subject, name);
        if (old != null && !replace) {
            throw new Refusal(EXISTS, "The " + subject.label() + " " + name + " is already defined");
        }
        if (subject == Subject.CHANNEL && like.isEmpty() && CHLTYPE.in(given).isEmpty()) {
            throw new Refusal(INVALID_REQUEST, "A channel needs a CHLTYPE");
        }
        Profile base = get(
                subject,
                like.isEmpty() ? SystemObject.defaultsFor(subject, given).objectName() : like);
        Map<String, String> attributes = base.with(given);
        if (subject == Subject.TOPIC && !given.containsKey(TOPICSTR.name())) {
            attributes.put(TOPICSTR.name(), old == null ? "" : old.get(TOPICSTR));
        }
        Profile before = old == null && subject == Subject.QUEUE
                ? catalog.get(SystemObject.DEFAULT_LOCAL_QUEUE).profile()
                : old;
        new FlowRights(broker, actor)
                .checkDefinition(subject, name, before == null ? Map.of() : before.attributes(), attributes);
        if (old != null) {
            change(subject, name, old, attributes);
        } else {
            create(subject, name, attributes);
        }
    }

    void alter(AdminCommand command, Actor actor) {
        Arguments arguments = new Arguments(command);
        String name = command.subject() == Subject.ENGINE ? Directory.ENGINE : arguments.name();
        Map<String, String> given = arguments.attributes();
        Profile old = get(command.subject(), name);
        new FlowRights(broker, actor).checkDefinition(command.subject(), name, old.attributes(), old.with(given));
        change(command.subject(), name, old, old.with(given));
    }

    void delete(AdminCommand command) {
        Subject subject = command.subject();
        Arguments arguments = new Arguments(command);
        String name = arguments.name();
        boolean purge = arguments.isOn(Option.PURGE);
        arguments.checkNoneLeft();
        get(subject, name);
        String what = subject.label() + " " + name;
        if (SystemObject.find(subject, name) != null) {
            throw new Refusal(ILLEGAL_STATE, "The " + what + " is one that every engine needs");
        }
        if (QUEUE_TYPES.contains(subject) && getsPublications(name)) {
            throw new Refusal(IN_USE, "The " + what + " is the DEST of a subscription, itself or by an alias");
        }
        if (subject != Subject.QUEUE) {
            set(subject, name, null);
            broker.rulesChanged();
            return;
        }
        MessageQueue queue = unheld(name);
        broker.destinations().checkUnused(queue, what);
        if (broker.links().senderOf(queue) != null) {
            throw new Refusal(IN_USE, "The " + what + " is the XMITQ of a channel that is started");
        }
        if (queue.backlog().size() > 0 && !purge) {
            throw new Refusal(NOT_EMPTY, "The " + what + " is not empty: clear it first, or add PURGE");
        }
        broker.destinations().delete(queue);
        broker.rulesChanged();
    }

    void clear(AdminCommand command) {
        ledger.clear(unheld(new Arguments(command).nameAlone()));
    }

    /** A local queue, or a refusal that says what else the name is. */
    MessageQueue localQueue(String name) {
        get(Subject.QUEUE, name);
        return Objects.requireNonNull(catalog.queueAt(Address.queue(name)));
    }

    private boolean getsPublications(String name) {
        MessageQueue queue = catalog.queueAt(Address.queue(name));
        Set<String> names = catalog.subscriptionDestinations();
        return names.contains(name)
                || (queue != null
                        && names.stream().anyMatch(each -> broker.destinations().resolve(each) == queue));
    }

    private MessageQueue unheld(String name) {
        MessageQueue queue = localQueue(name);
        if (queue.backlog().held() > 0 || queue.uncommitted() > 0) {
            throw new Refusal(
                    IN_USE,
                    "Consumers or transactions" + (queue.policy().transmits() ? ", or a channel," : "")
                            + " hold messages of the queue " + name);
        }
        return queue;
    }

    private void create(Subject subject, String name, Map<String, String> attributes) {
        Names.checkNotGeneric(name, INVALID_REQUEST);
        if (subject == Subject.QUEUE) {
            broker.destinations().define(Address.queue(name), attributes);
            broker.watchers().definitionsChanged();
            return;
        }
        if (subject == Subject.TOPIC) {
            checkNewTopicString(name, TOPICSTR.in(attributes));
        }
        Profile profile = Profile.of(attributes, ledger.wallTime());
        broker.destinations().checkRoomForOneMore(Weights.of(name, profile), true);
        set(subject, name, profile);
        broker.rulesChanged();
    }

    /** Writes nothing if nothing differs, so that a script which is applied again leaves no trace. */
    private void change(Subject subject, String name, Profile old, Map<String, String> attributes) {
        Profile profile = old.replaced(attributes, ledger.wallTime());
        if (profile.equals(old)) {
            return;
        }
        if (subject == Subject.TOPIC && !profile.get(TOPICSTR).equals(old.get(TOPICSTR))) {
            throw new Refusal(
                    INVALID_REQUEST, "The TOPICSTR of " + name + " cannot change: delete it, and define it again");
        }
        if (subject == Subject.ALIAS && getsPublications(name)) {
            broker.destinations()
                    .checkFitAsDestination(name, broker.destinations().resolve(profile));
        }
        if (subject == Subject.QUEUE) {
            MessageQueue queue = localQueue(name);
            if (!profile.get(STRICTORD).equals(old.get(STRICTORD))
                    && broker.dispatcher().isServing(queue)) {
                throw new Refusal(IN_USE, STRICTORD + " cannot change while the queue " + name + " is being consumed");
            }
            broker.destinations().redefine(queue.definition().with(profile));
        } else {
            broker.destinations().checkRoomToAlter(Weights.of(name, old), Weights.of(name, profile));
            set(subject, name, profile);
        }
        broker.rulesChanged();
    }

    /** Without a profile, deletes the object. */
    private void set(Subject subject, String name, @Nullable Profile profile) {
        if (subject == Subject.TOPIC) {
            broker.retentions().set(name, profile == null ? Map.of() : profile.attributes());
        }
        if (subject == Subject.CHANNEL) {
            new Channels(broker).checkChange(name, profile);
        }
        ledger.record(new Change.ObjectSet(subject, name, profile), true);
        if (subject == Subject.CHANNEL) {
            broker.links().defined(name, profile);
        }
    }

    /** MQ has several system topics without a string, and its dumps define them. */
    private void checkNewTopicString(String name, String topic) {
        if (topic.isEmpty() && !name.startsWith("SYSTEM.")) {
            throw new Refusal(INVALID_REQUEST, "The topic object " + name + " needs a TOPICSTR");
        }
        if (TopicTree.isPattern(Address.topic(topic))) {
            throw new Refusal(INVALID_REQUEST, "A TOPICSTR may have no wildcard: it covers the topics below it anyway");
        }
        String other = directory.objectsByTopic().get(topic);
        if (other != null) {
            throw new Refusal(INVALID_REQUEST, "The topic object " + other + " already has the TOPICSTR " + topic);
        }
    }

    private Profile get(Subject subject, String name) {
        Profile profile = find(subject, name);
        if (profile == null) {
            throw new Refusal(INVALID_DESTINATION, "The " + subject.label() + " " + name + " is not defined");
        }
        return profile;
    }

    /** Refuses a name that belongs to a queue of another type. */
    private @Nullable Profile find(Subject subject, String name) {
        for (Subject other : QUEUE_TYPES.contains(subject) ? QUEUE_TYPES : List.<Subject>of()) {
            if (other != subject && ledger.state().profileOf(other, name) != null) {
                throw new Refusal(INVALID_REQUEST, "The queue " + name + " is of another type: " + Rows.typeOf(other));
            }
        }
        return ledger.state().profileOf(subject, name);
    }
}
