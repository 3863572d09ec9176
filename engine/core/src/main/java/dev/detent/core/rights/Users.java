package dev.detent.core.rights;

import dev.detent.core.journal.Change;
import dev.detent.core.state.AuthorityTable;
import dev.detent.core.state.Ledger;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Entity;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Right;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Securing;
import dev.detent.wire.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who may log in, and what follows from there being anyone: the first user secures the engine. */
public final class Users {
    private final Ledger ledger;
    private final Settings settings;
    private final Map<String, Change.UserSet> users;

    private boolean demanded;

    public Users(Ledger ledger, Settings settings) {
        this.ledger = ledger;
        this.settings = settings;
        this.users = ledger.state().users();
    }

    /** Says that the engine can be reached from other hosts, and so must never be open to all. */
    public void demand() {
        demanded = true;
    }

    public boolean areMissing() {
        return demanded && !exist();
    }

    public boolean allowsAnonymous() {
        return !areMissing()
                && (settings.isSet(Registry.ANONYMOUS)
                        ? !settings.get(Registry.ANONYMOUS).equals("false")
                        : !exist());
    }

    public @Nullable String passwordHashOf(String user) {
        Change.UserSet found = users.get(user);
        return found == null ? null : found.passwordHash();
    }

    public boolean isAdministrator(Principal principal) {
        Change.UserSet user = stored(principal);
        return principal.hasAdminToken()
                || (user != null && user.administrator())
                || (principal.proof() != Principal.Proof.NONE
                        && entitiesOf(principal).stream()
                                .anyMatch(entity -> authorities()
                                        .rightsOn(entity, ObjectType.QMGR, AuthorityTable.SELF)
                                        .contains(Right.ADMIN)));
    }

    /** All under which it can have been granted rights, in their canonical form. One that has lapsed has none. */
    public List<Entity> entitiesOf(Principal principal) {
        List<Entity> entities = new ArrayList<>();
        if (principal.hasAdminToken() || !isCurrent(principal)) {
            return entities;
        }
        Change.UserSet user = stored(principal);
        if (principal.proof() != Principal.Proof.CERTIFICATE) {
            entities.add(principal.entity());
        }
        (user == null ? principal.groups() : user.groups())
                .forEach(group -> entities.add(new Entity(Entity.Kind.GROUP, group)));
        if (!principal.subject().isEmpty()) {
            entities.add(new Entity(Entity.Kind.SUBJECT, principal.subject()).canonical());
        }
        return entities;
    }

    /** The user whom an administrator means by a name. Of one that is not stored, no groups are known. */
    public Principal named(String name) {
        return users.containsKey(name) ? Principal.stored(name) : Principal.external(name, List.of());
    }

    /** Why one that is no longer current must go. A client whose login an open engine ignored may come back with it. */
    public static Refusal lapseOf(Principal principal) {
        return principal.proof() == Principal.Proof.NONE
                ? new Refusal(Refusal.Code.STOPPING, "This engine now needs a login")
                : new Refusal(Refusal.Code.NOT_AUTHORISED, "The user " + principal.name() + " has been removed");
    }

    /** Whether the engine would still let the principal in. */
    public boolean isCurrent(Principal principal) {
        return switch (principal.proof()) {
            case NONE -> allowsAnonymous();
            case STORED -> stored(principal) != null;
            default -> true;
        };
    }

    /** Whether logins are checked, and what a client sends and makes bears its name. */
    public boolean isSecured() {
        return exist() || Securing.restrictsAnonymous(settings);
    }

    /** Whether anyone who is let in may send and receive anything. A user could do so by leaving the login out. */
    public boolean leaveMessagingOpen() {
        return !isSecured() || Securing.opensMessaging(settings);
    }

    public boolean createsQueuesOnUse() {
        return settings.isSet(Registry.AUTO_CREATE) ? settings.get(Registry.AUTO_CREATE) : !isSecured();
    }

    /** Refuses to let the last user go, if the engine would then be open to all by oversight. */
    public void checkMayRemoveOne() {
        if (users.size() > 1 || Securing.hasOutsideUsers(settings)) {
            return;
        }
        if (demanded) {
            throw new Refusal(
                    Refusal.Code.ILLEGAL_STATE,
                    "An engine that listens beyond loopback keeps its last user: add another first");
        }
        if (!settings.isSet(Registry.ANONYMOUS)) {
            throw new Refusal(
                    Refusal.Code.ILLEGAL_STATE,
                    "Without its last user the engine would be open to all: add another, or set "
                            + Registry.ANONYMOUS.name());
        }
    }

    private AuthorityTable authorities() {
        return ledger.state().authorities();
    }

    private boolean exist() {
        return !users.isEmpty() || Securing.hasOutsideUsers(settings);
    }

    private Change.@Nullable UserSet stored(Principal principal) {
        return principal.proof() == Principal.Proof.STORED ? users.get(principal.user()) : null;
    }
}
