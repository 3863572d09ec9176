package dev.detent.core;

import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;

import dev.detent.core.journal.Change;
import dev.detent.core.state.Ledger;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Names;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Form;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Securing;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who may log in, and what follows from there being anyone: the first user secures the engine. */
public final class Users {
    private static final int LIMIT = 100_000;

    private final Ledger ledger;
    private final Settings settings;
    private final Map<String, Change.UserSet> users;

    private boolean demanded;

    Users(Ledger ledger, Settings settings) {
        this.ledger = ledger;
        this.settings = settings;
        this.users = ledger.state().users();
    }

    public boolean isEmpty() {
        return users.isEmpty();
    }

    /** Says that the engine can be reached from other hosts, and so must never be open to all. */
    public void demand() {
        demanded = true;
    }

    public boolean areMissing() {
        return demanded && !isSecured();
    }

    public boolean allowsAnonymous() {
        return !areMissing() && unlessSecured(Registry.ANONYMOUS);
    }

    public @Nullable String passwordHashOf(String user) {
        Change.UserSet found = users.get(user);
        return found == null ? null : found.passwordHash();
    }

    public boolean isAdministrator(Principal principal) {
        Change.UserSet user = stored(principal);
        return principal.hasAdminToken() || (user != null && user.administrator());
    }

    /** Whether the engine would still let the principal in. */
    public boolean isCurrent(Principal principal) {
        return switch (principal.proof()) {
            case NONE -> allowsAnonymous();
            case STORED -> stored(principal) != null;
            default -> true;
        };
    }

    /** Whether rights are enforced. Until then anyone who is let in may send and receive anything. */
    public boolean isSecured() {
        return !users.isEmpty() || Securing.hasOutsideUsers(settings);
    }

    boolean createsQueuesOnUse() {
        return unlessSecured(Registry.AUTO_CREATE);
    }

    public void administer(AdminCommand command) {
        String name = command.name();
        Names.check(name, "user name", INVALID_REQUEST);
        boolean isNew = command.verb() == AdminCommand.Verb.DEFINE;
        if (users.containsKey(name) == isNew) {
            throw new Refusal(
                    isNew ? Refusal.Code.EXISTS : Refusal.Code.INVALID_DESTINATION,
                    "The user " + name + (isNew ? " is already" : " is not") + " defined");
        }
        if (command.verb() == AdminCommand.Verb.DELETE) {
            boolean isLast = users.size() == 1 && !Securing.hasOutsideUsers(settings);
            if (isLast && demanded) {
                throw new Refusal(
                        Refusal.Code.ILLEGAL_STATE,
                        "An engine that listens beyond loopback keeps its last user: add another first");
            }
            if (isLast && !settings.isSet(Registry.ANONYMOUS)) {
                throw new Refusal(
                        Refusal.Code.ILLEGAL_STATE,
                        "Without its last user the engine would be open to all: add another, or set "
                                + Registry.ANONYMOUS.name());
            }
            ledger.record(new Change.UserSet(name, null, false), true);
            return;
        }
        String hash = command.attributes().getOrDefault("HASH", Objects.requireNonNullElse(passwordHashOf(name), ""));
        String admin = command.attributes()
                .getOrDefault("ADMIN", isAdministrator(Principal.stored(name)) ? Form.YES : Form.NO);
        if (!admin.equals(Form.YES) && !admin.equals(Form.NO)) {
            throw new Refusal(INVALID_REQUEST, "ADMIN must be YES or NO");
        }
        if (!PasswordHash.isWellFormed(hash)) {
            throw new Refusal(INVALID_REQUEST, "A user needs the HASH of a password");
        }
        if (isNew && users.size() >= LIMIT) {
            throw new Refusal(Refusal.Code.LIMIT, "The limit of " + LIMIT + " users is reached");
        }
        ledger.record(new Change.UserSet(name, hash, admin.equals(Form.YES)), true);
    }

    private boolean unlessSecured(Setting<Boolean> setting) {
        return settings.isSet(setting) ? settings.get(setting) : !isSecured();
    }

    private Change.@Nullable UserSet stored(Principal principal) {
        return principal.proof() == Principal.Proof.STORED ? users.get(principal.user()) : null;
    }
}
