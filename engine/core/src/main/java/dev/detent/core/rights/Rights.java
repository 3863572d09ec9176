package dev.detent.core.rights;

import static dev.detent.wire.admin.ObjectType.QMGR;
import static dev.detent.wire.admin.ObjectType.TOPIC;
import static dev.detent.wire.admin.ObjectType.TOPICSTR;

import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Audit;
import dev.detent.core.state.AuthorityTable;
import dev.detent.core.state.Directory;
import dev.detent.core.state.NamePattern;
import dev.detent.core.state.State;
import dev.detent.core.state.TopicTree;
import dev.detent.wire.Address;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Entity;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** Decides whether a principal has a right on an object, and words and audits each refusal. */
public final class Rights {
    /** What everyone may do while messaging is open. */
    private static final Set<Right> MESSAGING =
            EnumSet.of(Right.PUT, Right.GET, Right.BROWSE, Right.PUB, Right.SUB, Right.CONNECT);

    /** What everyone may do until the engine is secured, since there is no user whom that could wrong. */
    private static final Set<Right> FOR_OTHERS = EnumSet.of(Right.SETID, Right.RECOVER);

    private final AuthorityTable authorities;
    private final Directory directory;
    private final Users users;
    private final Audit audit;
    private long revision;

    public Rights(State state, Users users, Audit audit) {
        this.authorities = state.authorities();
        this.directory = state.directory();
        this.users = users;
        this.audit = audit;
    }

    /** Says that any answer may now be another. */
    public void changed() {
        revision++;
    }

    long revision() {
        return revision;
    }

    /** The engine's name does not matter. A topic may have wildcards, and then stands for all that it matches. */
    public boolean may(Principal principal, Right right, ObjectType type, String name) {
        return (MESSAGING.contains(right) && users.leaveMessagingOpen())
                || (FOR_OTHERS.contains(right) && !users.isSecured())
                || heldBy(principal, type, name).contains(right);
    }

    public void require(Actor actor, Right right, ObjectType type, String name) {
        if (!may(actor.principal(), right, type, name)) {
            throw lack(actor, right, type, name, "");
        }
    }

    /** All that the principal has on the object by its own standing, whether the engine is secured or not. */
    public Set<Right> heldBy(Principal principal, ObjectType type, String name) {
        if (principal.hasAdminToken()) {
            return EnumSet.allOf(Right.class);
        }
        Set<Right> rights = granted(principal, type, name);
        Set<Right> onEngine = type == QMGR ? rights : granted(principal, QMGR, "");
        if (users.isAdministrator(principal)) {
            rights.addAll(Right.ADMINISTRATIVE);
            rights.add(Right.RECOVER);
        }
        if (onEngine.contains(Right.MONITOR) || !Collections.disjoint(rights, Right.ADMINISTRATIVE)) {
            rights.add(Right.DSP);
        }
        if (onEngine.contains(Right.VIEW)) {
            rights.add(Right.BROWSE);
        }
        if (rights.contains(Right.SETALL)) {
            rights.add(Right.SETID);
        }
        if (principal.proof() == Principal.Proof.NONE) {
            rights.removeAll(Right.ADMINISTRATIVE);
        }
        return rights;
    }

    /** Whether it may display or change anything at all. */
    public boolean mayAdminister(Principal principal) {
        return users.isAdministrator(principal)
                || (principal.proof() != Principal.Proof.NONE && hasAnyOf(principal, Right.ADMINISTRATIVE));
    }

    /** Whether it may send or receive anything at all. */
    boolean mayMessage(Principal principal) {
        return users.leaveMessagingOpen()
                || hasAnyOf(principal, EnumSet.of(Right.PUT, Right.GET, Right.PUB, Right.SUB));
    }

    private boolean hasAnyOf(Principal principal, Set<Right> rights) {
        return users.entitiesOf(principal).stream()
                .flatMap(authorities::recordsOf)
                .anyMatch(record -> !Collections.disjoint(record.granted(), rights));
    }

    /** What the records alone give it. */
    Set<Right> granted(Principal principal, ObjectType type, String name) {
        Set<Right> rights = EnumSet.noneOf(Right.class);
        for (Entity entity : users.entitiesOf(principal)) {
            if (type == TOPICSTR) {
                String path = TopicTree.pathOf(name);
                rights.addAll(authorities.rightsOnTopic(entity, path, TopicTree.isPattern(Address.topic(name))));
                directory
                        .objectsAbove(path)
                        .forEach(object -> rights.addAll(authorities.rightsOn(entity, TOPIC, object)));
            } else {
                rights.addAll(authorities.rightsOn(entity, type, type == QMGR ? AuthorityTable.SELF : name));
                var ofClass = authorities.find(entity, type, AuthorityTable.CLASS);
                if (ofClass != null && ofClass.granted().contains(Right.CRT)) {
                    rights.add(Right.CRT);
                }
            }
        }
        return rights;
    }

    /** The refusal for a right that is missing. {@code why} is a sentence on why it is needed, or empty. */
    public Refusal lack(Actor actor, Right right, ObjectType type, String given, String why) {
        Principal principal = actor.principal();
        String name = Names.cut(given, Names.MAX_LENGTH).replaceAll("\\p{Cc}", "?");
        String what = right + " on the " + type.label() + (type == QMGR ? "" : " " + name);
        if (principal.proof() == Principal.Proof.NONE && Right.ADMINISTRATIVE.contains(right)) {
            return refuse(actor, what, "Administration needs the admin token, or the login of an administrator");
        }
        if (!users.isCurrent(principal)) {
            return refuse(actor, what, Users.lapseOf(principal).reason());
        }
        String profile = type == QMGR ? "" : "PROFILE(" + Names.quoted(type == TOPICSTR ? rootOf(name) : name) + ") ";
        return refuse(
                actor,
                what,
                (principal.proof() == Principal.Proof.NONE
                                ? "A client without a login"
                                : "The user " + principal.name())
                        + " lacks the right " + what + ". " + (why.isEmpty() ? "" : why + " ")
                        + "To grant it: SET AUTHREC " + profile + "OBJTYPE(" + type + ") " + principal.entity()
                        + " AUTHADD(" + right + ")");
    }

    public Refusal refuse(Actor actor, String what, String reason) {
        audit.refused(actor, what, reason);
        return new Refusal(Refusal.Code.NOT_AUTHORISED, reason);
    }

    /** The profile that covers a topic, and all that its wildcards can match. */
    private static String rootOf(String topic) {
        String path = TopicTree.pathOf(topic);
        return path.length() <= 1 ? NamePattern.EVERYTHING : path.substring(0, path.length() - 1);
    }
}
