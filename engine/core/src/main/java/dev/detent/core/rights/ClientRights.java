package dev.detent.core.rights;

import static dev.detent.wire.admin.Attribute.DEST;
import static dev.detent.wire.admin.Attribute.SUBUSER;
import static dev.detent.wire.admin.Attribute.VARUSER;
import static dev.detent.wire.admin.ObjectType.QMGR;
import static dev.detent.wire.admin.ObjectType.QUEUE;
import static dev.detent.wire.admin.ObjectType.TOPICSTR;

import dev.detent.core.Broker;
import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.delivery.Browser;
import dev.detent.core.index.Footprint;
import dev.detent.core.journal.Change;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Weights;
import dev.detent.wire.Address;
import dev.detent.wire.BranchId;
import dev.detent.wire.Id;
import dev.detent.wire.Names;
import dev.detent.wire.Parcel;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import dev.detent.wire.admin.SystemObject;
import dev.detent.wire.message.EncodedMessage;
import dev.detent.wire.message.UserStamp;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one connection may do with messages. A right is asked for by the name that the client gave, before that is
 * looked up, so a refusal tells nothing of what exists. It remembers where the client may send until the rules change.
 */
public final class ClientRights {
    private static final int MAX_REMEMBERED = 1024;

    private final Broker broker;
    private final Rights rights;
    private final Actor actor;
    private final Principal principal;
    private final Set<Address> targets = new HashSet<>(0);
    private final Memory.Share remembered;
    private @Nullable Address lastTarget;
    private long revision = -1;
    private boolean secured;
    private boolean setsIdentity;
    private UserStamp stamp = UserStamp.NONE;

    public ClientRights(Broker broker, Actor actor) {
        this.broker = broker;
        this.remembered = broker.ledger().memory().newShare(Footprint.Part.CLIENTS);
        this.rights = broker.rights();
        this.actor = actor;
        this.principal = actor.principal();
    }

    public Actor actor() {
        return actor;
    }

    /** The name under which it sends and owns things. It is empty until the engine is secured. */
    public String user() {
        catchUp();
        return stamp.user();
    }

    public void checkSend(Address address) {
        catchUp();
        if (!secured || address.isTemporary() || address.equals(lastTarget)) {
            return;
        }
        if (!targets.contains(address)) {
            decideSend(address.checked());
            if (targets.size() >= MAX_REMEMBERED
                    || !broker.ledger().memory().admits(Memory.Need.CONNECTION, remembered.bytes(), 0)) {
                forgetTargets();
            }
            targets.add(address);
            remembered.add(Weights.of(address));
        }
        lastTarget = address;
    }

    /** Frees the memory that remembering them took. */
    public void forgetTargets() {
        targets.clear();
        remembered.set(0);
    }

    /** The message with its true {@code JMSXUserID}. That is mostly the one that it has, and then nothing is copied. */
    public EncodedMessage stamped(EncodedMessage message) {
        catchUp();
        return message.hasStamp(stamp) || (setsIdentity && message.namesOneUser()) ? message : message.with(stamp);
    }

    /** The command queue is closed on an open engine too, and under any alias. */
    public void checkCommandQueue(Right right) {
        String name = SystemObject.COMMAND_QUEUE.objectName();
        Set<Right> held = rights.heldBy(principal, QUEUE, name);
        if (principal.proof() == Principal.Proof.NONE) {
            throw rights.refuse(
                    actor,
                    right + " on the queue " + name,
                    "The queue " + name
                            + " is only for a connection that logs in as an administrator, or with the admin token");
        }
        if (!held.contains(right) && !(right == Right.PUT && held.contains(Right.ADMIN))) {
            throw rights.lack(actor, right, QUEUE, name, "");
        }
    }

    /** A temporary destination needs no right, since only the connection that made it can read it. */
    public void checkConsume(Address address) {
        if (!address.checked().isTemporary()) {
            rights.require(
                    actor,
                    address.isTopic() ? Right.SUB : Right.GET,
                    address.isTopic() ? TOPICSTR : QUEUE,
                    address.name());
        }
    }

    /** The token is administration's, so what it receives is audited like what it browses. */
    public void noteConsumer(Address address) {
        if (principal.hasAdminToken()
                && !address.isTemporary()
                && broker.users().isSecured()) {
            broker.audit().viewed(actor, "A consumer of the " + address);
        }
    }

    /** Whoever may clear a queue may see the headers and properties of what is on it. */
    public void checkBrowse(Address queue, boolean withBodies) {
        if (!queue.checked().isTemporary() && (withBodies || !rights.may(principal, Right.CLR, QUEUE, queue.name()))) {
            rights.require(actor, Right.BROWSE, QUEUE, queue.name());
        }
    }

    /** Audits each page that shows a body. An application may browse all day, so its entries are alike, and get folded. */
    public Browser.PageSink watching(Address queue, Browser.PageSink page) {
        boolean isPerson = actor.via() != Via.CLIENT || broker.users().isAdministrator(principal);
        List<Parcel> shown = new ArrayList<>();
        return new Browser.PageSink() {
            @Override
            public void add(Parcel parcel) {
                shown.add(parcel);
                page.add(parcel);
            }

            @Override
            public void end(long next) {
                if (!shown.isEmpty()) {
                    Id first =
                            new EncodedMessage(shown.get(0).message()).header().id();
                    noteView(
                            queue,
                            isPerson
                                    ? ": " + first + (shown.size() == 1 ? "" : " and " + (shown.size() - 1) + " more")
                                    : "");
                }
                page.end(next);
            }
        };
    }

    public void noteView(Address queue, String which) {
        if (!queue.isTemporary() && (broker.users().isSecured() || principal.hasAdminToken())) {
            broker.audit().viewed(actor, "The " + queue + which);
        }
    }

    /** A model brings triggers and dead-letter queues with it, so any but the default needs a right. */
    public void checkTemporary(Address address, String model) {
        if (!model.isEmpty() && !model.equals(SystemObject.DEFAULT_MODEL_QUEUE.objectName()) && !address.isTopic()) {
            rights.require(actor, Right.GET, QUEUE, model);
        }
        if (!user().isEmpty() && Names.isTemporaryOfAnother(address.name(), user())) {
            throw notOwner("The " + address.checked());
        }
    }

    public void checkOwns(MessageQueue subscription) {
        if (!owns(subscription)) {
            throw notOwner("The subscription " + subscription.name());
        }
    }

    /** One that is nobody's in particular can be ended by those who could read it. */
    public void checkMayEnd(MessageQueue subscription) {
        checkOwns(subscription);
        if (!user().isEmpty() && !subscription.profile().get(SUBUSER).equals(user())) {
            boolean isManaged = subscription.profile().get(DEST).isEmpty();
            String topic =
                    ((Change.Subscribed) subscription.definition()).topic().name();
            rights.require(actor, isManaged ? Right.SUB : Right.DLT, TOPICSTR, topic);
        }
    }

    /** Whether using the subscription makes it this user's. */
    public boolean claims(MessageQueue subscription) {
        return !user().isEmpty()
                && !principal.hasAdminToken()
                && subscription.profile().get(SUBUSER).isEmpty()
                && !isForAnyUser(subscription);
    }

    /** To hold a client ID would lock its user out of the subscriptions under it. */
    public void checkClientId(String id, Collection<MessageQueue> subscriptions) {
        if (!subscriptions.isEmpty() && subscriptions.stream().noneMatch(this::owns)) {
            throw notOwner("The client ID " + id);
        }
    }

    public boolean mayComplete(String owner) {
        return owner.isEmpty() || owner.equals(user()) || rights.may(principal, Right.RECOVER, QMGR, "");
    }

    /** Audits that it may not, and says why. */
    public String refuseBranch(BranchId branch) {
        return rights.lack(actor, Right.RECOVER, QMGR, "", "The branch " + branch + " is another user's.")
                .reason();
    }

    /**
     * A login that can neither send nor receive scans for the branches of others. An empty list would tell its
     * transaction manager that they are complete.
     */
    public void checkRecoveryScan() {
        if (!rights.mayMessage(principal)) {
            rights.require(actor, Right.RECOVER, QMGR, "");
        }
    }

    private boolean owns(MessageQueue subscription) {
        String owner = subscription.profile().get(SUBUSER);
        return owner.isEmpty()
                || user().isEmpty()
                || owner.equals(user())
                || isForAnyUser(subscription)
                || principal.hasAdminToken();
    }

    private static boolean isForAnyUser(MessageQueue subscription) {
        return subscription.profile().get(VARUSER).equals("ANY");
    }

    private RuntimeException notOwner(String what) {
        return rights.refuse(actor, what, what + " belongs to another user than " + user());
    }

    private void decideSend(Address address) {
        if (!broker.remotes().isHere(address)) {
            rights.require(actor, Right.PUT, ObjectType.RQMNAME, address.engine());
        }
        if (address.isTopic()) {
            rights.require(actor, Right.PUB, TOPICSTR, address.name());
        } else if (address.name().equals(SystemObject.COMMAND_QUEUE.objectName())) {
            checkCommandQueue(Right.PUT);
        } else if (broker.remotes().leadsHere(address)) {
            rights.require(actor, Right.PUT, QUEUE, address.name());
        }
    }

    private void catchUp() {
        if (revision != rights.revision()) {
            revision = rights.revision();
            secured = broker.users().isSecured();
            setsIdentity = rights.may(principal, Right.SETID, QMGR, "");
            stamp = secured ? new UserStamp(principal.name()) : UserStamp.NONE;
            forgetTargets();
            lastTarget = null;
        }
    }
}
