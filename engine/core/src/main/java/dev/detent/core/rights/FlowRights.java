package dev.detent.core.rights;

import static dev.detent.wire.admin.Attribute.BOQNAME;
import static dev.detent.wire.admin.Attribute.BOTHRESH;
import static dev.detent.wire.admin.Attribute.CAPEXPRY;
import static dev.detent.wire.admin.Attribute.CHLTYPE;
import static dev.detent.wire.admin.Attribute.CONNAME;
import static dev.detent.wire.admin.Attribute.DEADQ;
import static dev.detent.wire.admin.Attribute.DEFXMITQ;
import static dev.detent.wire.admin.Attribute.EXPQNAME;
import static dev.detent.wire.admin.Attribute.INITQ;
import static dev.detent.wire.admin.Attribute.MCAUSER;
import static dev.detent.wire.admin.Attribute.PROCESS;
import static dev.detent.wire.admin.Attribute.RNAME;
import static dev.detent.wire.admin.Attribute.RQMNAME;
import static dev.detent.wire.admin.Attribute.SSLCIPH;
import static dev.detent.wire.admin.Attribute.SSLPEER;
import static dev.detent.wire.admin.Attribute.TARGET;
import static dev.detent.wire.admin.Attribute.TARGTYPE;
import static dev.detent.wire.admin.Attribute.TOPICSTR;
import static dev.detent.wire.admin.Attribute.USAGE;
import static dev.detent.wire.admin.Attribute.USERID;
import static dev.detent.wire.admin.Attribute.XMITQ;

import dev.detent.core.Broker;
import dev.detent.core.audit.Actor;
import dev.detent.core.journal.Profile;
import dev.detent.core.state.Directory;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.admin.Attribute;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import dev.detent.wire.admin.Schema;
import dev.detent.wire.admin.SystemObject;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps an admin command from opening a way for messages that its sender has no right to: from where they cannot read to
 * where they can, or from where they can send to where they cannot.
 */
public final class FlowRights {
    private static final String WOULD_READ = "The command would let this user read its messages.";
    private static final String WOULD_SEND = "The command would put messages there.";
    private static final String WOULD_LEAVE =
            "The command decides where messages go, and could lead them to this user.";

    /** An object, as rights name it. */
    private record Place(ObjectType type, String name) {
        /** Stands for any queue. */
        static final Place ENGINE = new Place(ObjectType.QMGR, "");

        static Place queue(String name) {
            return new Place(ObjectType.QUEUE, name);
        }

        static Place topic(String name) {
            return new Place(ObjectType.TOPICSTR, name);
        }

        Right toRead() {
            return type == ObjectType.QMGR ? Right.VIEW : type == ObjectType.QUEUE ? Right.BROWSE : Right.SUB;
        }

        Right toSend() {
            return type == ObjectType.TOPICSTR ? Right.PUB : Right.PUT;
        }
    }

    private final Broker broker;
    private final Rights rights;
    private final Directory directory;
    private final Actor actor;

    public FlowRights(Broker broker, Actor actor) {
        this.broker = broker;
        this.rights = broker.rights();
        this.directory = broker.ledger().state().directory();
        this.actor = actor;
    }

    /** Judges what a definition changes. A new object had the attributes that any queue would get, or none. */
    public void checkDefinition(Subject subject, String name, Map<String, String> before, Map<String, String> after) {
        if (actor.principal().hasAdminToken()) {
            return;
        }
        Edit edit = new Edit(before, after);
        switch (subject) {
            case QUEUE ->
                queue(
                        SystemObject.DEFAULT_LOCAL_QUEUE.objectName().equals(name) ? Place.ENGINE : Place.queue(name),
                        edit);
            case MODEL -> queue(Place.ENGINE, edit);
            case ALIAS -> alias(Place.queue(name), edit);
            case REMOTE -> remote(Place.queue(name), edit);
            case TOPIC -> topic(name, edit);
            case CHANNEL -> channel(edit);
            case ENGINE -> engine(edit);
            default -> {}
        }
    }

    void checkMove(String from, String to) {
        flow(Place.queue(from), Place.queue(to));
    }

    public void checkSubscription(String topic, String queue) {
        flow(Place.topic(topic), Place.queue(queue));
    }

    /** Whether a dead letter may go back. Whoever can send to its queue can also make up its origin. */
    public boolean mayReturn(String deadLetterQueue, Address origin) {
        Place to = !broker.remotes().leadsHere(origin)
                ? new Place(ObjectType.RQMNAME, origin.engine())
                : origin.isTopic() ? Place.topic(origin.name()) : Place.queue(origin.name());
        return origin.isTemporary() || mayFeed(Place.queue(deadLetterQueue), to);
    }

    private record Edit(Map<String, String> before, Map<String, String> after) {
        boolean changes(Attribute... attributes) {
            return Stream.of(attributes).anyMatch(each -> !each.in(before).equals(each.in(after)));
        }

        String get(Attribute attribute) {
            return attribute.in(after);
        }
    }

    private void queue(Place queue, Edit edit) {
        if (edit.changes(BOQNAME, BOTHRESH)) {
            String own = edit.get(BOQNAME);
            noLeakOfLetters(queue, own);
            if (edit.changes(BOQNAME) && !own.isEmpty() && !own.equals(directory.deadLetterQueue())) {
                noInjection(queue, Place.queue(own));
            }
        }
        if (edit.changes(EXPQNAME, CAPEXPRY) && !edit.get(EXPQNAME).isEmpty()) {
            noInjection(queue, Place.queue(edit.get(EXPQNAME)));
            noLeakOfLetters(queue, edit.get(EXPQNAME));
        }
        if (edit.changes(INITQ, PROCESS)
                && !edit.get(INITQ).isEmpty()
                && !edit.get(PROCESS).isEmpty()) {
            require(Right.DSP, new Place(ObjectType.PROCESS, edit.get(PROCESS)), "A trigger carries its definition.");
        }
        if (edit.changes(INITQ) && !edit.get(INITQ).isEmpty() && !may(Right.CHG, Place.queue(edit.get(INITQ)))) {
            require(Right.PUT, Place.queue(edit.get(INITQ)), WOULD_SEND);
        }
        if (edit.changes(USAGE) && edit.get(USAGE).equals("XMITQ")) {
            requireRead(queue, WOULD_LEAVE);
        }
    }

    /** Rights on an alias are rights on its target, for anyone who has them. */
    private void alias(Place alias, Edit edit) {
        if (!edit.changes(TARGET, TARGTYPE) || edit.get(TARGET).isEmpty()) {
            return;
        }
        Place target = Place.queue(edit.get(TARGET));
        if (edit.get(TARGTYPE).equals("TOPIC")) {
            Profile object = directory.find(Subject.TOPIC, edit.get(TARGET));
            require(Right.CHG, new Place(ObjectType.TOPIC, edit.get(TARGET)), WOULD_SEND);
            target = Place.topic(object == null || object.get(TOPICSTR).isEmpty() ? "#" : object.get(TOPICSTR));
            if (object == null) {
                requireRead(alias, WOULD_LEAVE); // Its topic could yet be any.
            }
        } else {
            require(Right.CHG, target, WOULD_SEND);
            if (may(Right.GET, alias)) {
                require(Right.GET, target, WOULD_READ);
            } else if (may(Right.BROWSE, alias)) {
                requireRead(target, WOULD_READ);
            }
        }
        flow(alias, target);
    }

    private void remote(Place remote, Edit edit) {
        if (edit.changes(RNAME, RQMNAME, XMITQ)) {
            requireRead(edit.get(RNAME).isEmpty() ? Place.ENGINE : remote, WOULD_LEAVE);
            boolean isHere =
                    broker.remotes().leadsHere(Address.queue(edit.get(RNAME)).at(edit.get(RQMNAME)));
            noInjection(
                    remote, isHere ? Place.queue(edit.get(RNAME)) : new Place(ObjectType.RQMNAME, edit.get(RQMNAME)));
        }
    }

    /** A new topic object brings the rights on its name to its topics, and takes what aliases send to that name. */
    private void topic(String name, Edit edit) {
        if (!edit.changes(TOPICSTR)) {
            return;
        }
        Place topics = Place.topic(edit.get(TOPICSTR) + "/#");
        require(Right.CHG, topics, "A topic object decides on the topics below it.");
        for (Right right : List.of(Right.PUB, Right.SUB)) {
            if (rights.granted(actor.principal(), ObjectType.TOPIC, name).contains(right)) {
                require(right, topics, "The topic object would bring that right.");
            }
        }
        aliasesOf(name, "TOPIC").forEach(alias -> flow(alias, Place.topic(edit.get(TOPICSTR))));
    }

    /** The other end of a sender can ask for any topic. */
    private void channel(Edit edit) {
        boolean isSender = edit.get(CHLTYPE).equals(Schema.SENDER);
        boolean changesPartner = isSender && edit.changes(CONNAME, SSLCIPH, SSLPEER);
        if (changesPartner || edit.changes(XMITQ)) {
            requireRead(Place.ENGINE, WOULD_LEAVE);
        }
        if (isSender
                && (changesPartner || edit.changes(USERID))
                && !edit.get(USERID).isEmpty()) {
            require(Right.ALTUSR, Place.ENGINE, "The command decides who is sent the engine's password for links.");
        }
        if (edit.changes(MCAUSER, USERID, SSLPEER) && !edit.get(MCAUSER).isEmpty()) {
            require(Right.ALTUSR, Place.ENGINE, "The channel would send as another user.");
        }
    }

    private void engine(Edit edit) {
        if (edit.changes(DEFXMITQ)) {
            requireRead(Place.ENGINE, WOULD_LEAVE);
        }
        if (edit.changes(DEADQ)) {
            flow(Place.ENGINE, Place.queue(Directory.deadLetterQueueIn(edit.after)));
        }
    }

    private void flow(Place from, Place to) {
        noInjection(from, to);
        noLeak(from, to);
    }

    private void noLeak(Place from, Place to) {
        if (!reads(from) && isExposed(to, new HashSet<>())) {
            requireRead(from, WOULD_READ);
        }
    }

    /** A dead letter that its own queue does not take goes to the engine's, and failing that to the system's. */
    private void noLeakOfLetters(Place from, String own) {
        Stream.of(own, directory.deadLetterQueue(), SystemObject.DEAD_LETTER_QUEUE.objectName())
                .filter(name -> !name.isEmpty())
                .distinct()
                .forEach(name -> noLeak(from, Place.queue(name)));
    }

    private void noInjection(Place from, Place to) {
        if (!mayFeed(from, to)) {
            require(to.toSend(), to, WOULD_SEND);
        }
    }

    /** Anyone can send to a temporary queue, and so to what its model leads to. That is the model's purpose. */
    private boolean mayFeed(Place from, Place to) {
        return may(to.toSend(), to) || (may(Right.CHG, to) && !may(from.toSend(), from));
    }

    /** Whether what arrives there can come to the actor's eyes: at once, under an alias, or further on. */
    private boolean isExposed(Place place, Set<Place> seen) {
        if (reads(place)) {
            return true;
        }
        if (place.type != ObjectType.QUEUE || !seen.add(place)) {
            return false;
        }
        MessageQueue queue = broker.destinations().resolve(place.name);
        if (directory.find(Subject.REMOTE, place.name) != null
                || (queue != null && queue.policy().transmits())) {
            return true;
        }
        Stream<String> onward = queue == null
                ? Stream.of()
                : Stream.of(
                        queue.name(),
                        queue.profile().get(EXPQNAME),
                        queue.profile().get(BOQNAME));
        return aliasesOf(place.name, "QUEUE").anyMatch(this::reads)
                || onward.anyMatch(name -> !name.isEmpty() && seen.size() < 64 && isExposed(Place.queue(name), seen));
    }

    private Stream<Place> aliasesOf(String target, String type) {
        return directory.all(Subject.ALIAS).entrySet().stream()
                .filter(alias -> alias.getValue().get(TARGET).equals(target)
                        && alias.getValue().get(TARGTYPE).equals(type))
                .map(alias -> Place.queue(alias.getKey()));
    }

    private boolean reads(Place place) {
        return may(Right.VIEW, Place.ENGINE) || may(place.toRead(), place) || may(Right.GET, place);
    }

    private void requireRead(Place place, String why) {
        if (!reads(place)) {
            require(place.toRead(), place, why);
        }
    }

    private boolean may(Right right, Place place) {
        return rights.may(actor.principal(), right, place.type, place.name);
    }

    private void require(Right right, Place place, String why) {
        if (!may(right, place)) {
            throw rights.lack(actor, right, place.type, place.name, why);
        }
    }
}
