package dev.detent.core.rights;

import static dev.detent.wire.admin.ObjectType.QMGR;
import static dev.detent.wire.admin.ObjectType.TOPICSTR;

import dev.detent.core.Broker;
import dev.detent.core.audit.Actor;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Option;
import dev.detent.wire.admin.Right;
import java.util.function.Predicate;

/**
 * The right that each admin command needs. It is asked for by name, before the object is looked up. A command that is
 * not named here is for administrators alone.
 */
public final class CommandRights {
    private final Broker broker;
    private final Rights rights;

    public CommandRights(Broker broker) {
        this.broker = broker;
        this.rights = broker.rights();
    }

    /** Refuses a command, unless it needs a look at its object. Then it passes anyone who may administer something. */
    public void check(Actor actor, AdminCommand command) {
        Principal principal = actor.principal();
        Right right = rightFor(command);
        ObjectType type = typeOf(command.subject());
        if (command.verb() == Verb.REPLACE) {
            checkCopyOfStore(actor);
        } else if (isJudgedLater(command, right, type)) {
            if (!rights.mayAdminister(principal)) {
                throw rights.lack(actor, right == Right.DSP ? Right.MONITOR : Right.ADMIN, QMGR, "", "");
            }
        } else if (right == Right.CRT && replaces(command)) {
            // Who may neither change nor create it hears what they would if it were not there.
            boolean mayCreate = rights.may(principal, Right.CRT, type, command.name());
            if (!rights.may(principal, Right.CHG, type, command.name())) {
                throw rights.lack(actor, mayCreate ? Right.CHG : Right.CRT, type, command.name(), "");
            }
        } else {
            rights.require(actor, right, right == Right.ADMIN ? QMGR : type, command.name());
        }
        if (command.verb() == Verb.MOVE) {
            new FlowRights(broker, actor)
                    .checkMove(command.name(), command.attributes().getOrDefault(Option.TO, ""));
        }
        if (command.subject() == Subject.USER
                && command.verb() == Verb.ALTER
                && command.name().equals(principal.user())
                && command.attributes().containsKey("GROUPS")) {
            throw rights.refuse(
                    actor,
                    command.toString(),
                    "The user " + principal.name()
                            + " may not change their own groups. Another administrator can, or the admin token");
        }
        String like = command.attributes().getOrDefault(Option.LIKE, "");
        if (!like.isBlank() && type != TOPICSTR) {
            rights.require(actor, Right.DSP, type, like);
        }
    }

    /** Which objects a listing may show, by their names or, for subscriptions, by their topics. */
    public Predicate<String> scopeOf(Actor actor, AdminCommand command) {
        Principal principal = actor.principal();
        Right right = rightFor(command);
        ObjectType type = typeOf(command.subject());
        return type == QMGR || rights.may(principal, right == Right.DSP ? Right.MONITOR : Right.ADMIN, QMGR, "")
                ? name -> true
                : name -> rights.may(principal, right, type, name);
    }

    /** A backup, or a new member of a group, gets every body and every password's hash. */
    public void checkCopyOfStore(Actor actor) {
        rights.require(actor, Right.ADMIN, QMGR, "");
        rights.require(actor, Right.VIEW, QMGR, "");
    }

    public static ObjectType typeOf(Subject subject) {
        return switch (subject) {
            case QUEUE,
                    ALIAS,
                    MODEL,
                    REMOTE,
                    ANY_QUEUE,
                    QUEUE_STATUS,
                    QUEUE_HANDLE,
                    QUEUE_STATISTICS,
                    SELECTOR_STATISTICS,
                    MESSAGE -> ObjectType.QUEUE;
            case TOPIC -> ObjectType.TOPIC;
            case TOPIC_STATUS, SUBSCRIPTION, SUBSCRIPTION_STATUS -> TOPICSTR;
            case CHANNEL, CHANNEL_STATUS -> ObjectType.CHANNEL;
            case PROCESS -> ObjectType.PROCESS;
            default -> QMGR;
        };
    }

    private static boolean isJudgedLater(AdminCommand command, Right right, ObjectType type) {
        boolean lists = command.verb() == Verb.DISPLAY || (command.verb() == Verb.RESET && right == Right.CHG);
        return (type == TOPICSTR && right != Right.ADMIN)
                || (right == Right.DSP && command.subject() == Subject.ENGINE)
                || (lists
                        && type != QMGR
                        && command.subject() != Subject.MESSAGE
                        && command.name().endsWith("*"));
    }

    /** To replace an object is to change it. */
    private boolean replaces(AdminCommand command) {
        return "YES".equalsIgnoreCase(command.attributes().get(Option.REPLACE))
                && broker.ledger().state().profileOf(command.subject(), command.name()) != null;
    }

    private static Right rightFor(AdminCommand command) {
        Subject subject = command.subject();
        Verb verb = command.verb();
        if (verb == Verb.DISPLAY && subject != Subject.SUPPORT) {
            return typeOf(subject) == QMGR && subject != Subject.ENGINE ? Right.MONITOR : Right.DSP;
        }
        return switch (subject) {
            case ENGINE ->
                switch (verb) {
                    case ALTER -> Right.CHG;
                    case UPGRADE -> Right.ADMIN;
                    default -> Right.CTRL;
                };
            case CONNECTION, MEMBER -> Right.CTRL;
            case BRANCH -> Right.CTRLX;
            case QUEUE_STATUS, QUEUE_STATISTICS, SELECTOR_STATISTICS, APPLICATION_STATISTICS -> Right.CHG;
            case QUEUE, ALIAS, MODEL, REMOTE, TOPIC, PROCESS, CHANNEL, SUBSCRIPTION ->
                switch (verb) {
                    case DEFINE -> Right.CRT;
                    case ALTER -> Right.CHG;
                    case DELETE -> Right.DLT;
                    case CLEAR, DISCARD, MOVE, REDRIVE -> Right.CLR;
                    case START, STOP -> Right.CTRL;
                    case RESET, COMMIT, ROLLBACK -> Right.CTRLX;
                    default -> Right.ADMIN;
                };
            default -> Right.ADMIN;
        };
    }
}
