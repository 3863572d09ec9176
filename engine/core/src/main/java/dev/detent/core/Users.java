package dev.detent.core;

import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;

import dev.detent.core.journal.Change;
import dev.detent.core.state.Ledger;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Names;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.Refusal;
import dev.detent.wire.settings.Registry;
import dev.detent.wire.settings.Setting;
import dev.detent.wire.settings.Settings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who may log in, and what follows from there being anyone: the first user secures the engine. */
public final class Users {
    private static final int LIMIT = 100_000;

    private final Ledger ledger;
    private final Settings settings;
    private final Map<String, String> hashes;

    Users(Ledger ledger, Settings settings) {
        this.ledger = ledger;
        this.settings = settings;
        this.hashes = ledger.state().passwordHashes();
    }

    public boolean isEmpty() {
        return hashes.isEmpty();
    }

    public boolean allowsAnonymous() {
        return unlessSecured(Registry.ANONYMOUS);
    }

    public @Nullable String passwordHashOf(String user) {
        return hashes.get(user);
    }

    boolean createsQueuesOnUse() {
        return unlessSecured(Registry.AUTO_CREATE);
    }

    void administer(AdminCommand command) {
        String name = command.name();
        Names.check(name, "user name", INVALID_REQUEST);
        boolean isNew = command.verb() == AdminCommand.Verb.DEFINE;
        if (hashes.containsKey(name) == isNew) {
            throw new Refusal(
                    Refusal.Code.ILLEGAL_STATE, "The user " + name + (isNew ? " is already" : " is not") + " defined");
        }
        if (command.verb() == AdminCommand.Verb.DELETE) {
            if (hashes.size() == 1 && !settings.isSet(Registry.ANONYMOUS)) {
                throw new Refusal(
                        Refusal.Code.ILLEGAL_STATE,
                        "Without its last user the engine would be open to all: add another, or set "
                                + Registry.ANONYMOUS.name());
            }
            ledger.record(new Change.UserSet(name, null), true);
            return;
        }
        String hash = command.attributes().getOrDefault("HASH", "");
        if (!PasswordHash.isWellFormed(hash)) {
            throw new Refusal(INVALID_REQUEST, "A user needs the HASH of a password");
        }
        if (isNew && hashes.size() >= LIMIT) {
            throw new Refusal(Refusal.Code.LIMIT, "The limit of " + LIMIT + " users is reached");
        }
        ledger.record(new Change.UserSet(name, hash), true);
    }

    private boolean unlessSecured(Setting<Boolean> setting) {
        return settings.isSet(setting) ? settings.get(setting) : hashes.isEmpty();
    }
}
