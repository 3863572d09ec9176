package dev.detent.core.admin;

import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static dev.detent.wire.admin.Attribute.SUBUSER;

import dev.detent.core.Broker;
import dev.detent.core.journal.Change;
import dev.detent.core.journal.Profile;
import dev.detent.core.rights.Principal;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.Memory;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.Weights;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Names;
import dev.detent.wire.PasswordHash;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Entity;
import dev.detent.wire.admin.Form;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Defines, alters and deletes the users in the store. */
final class UserDefinitions {
    private static final int MAX_USERS = 100_000;
    private static final int MAX_GROUPS = 256;
    private static final Set<String> RESERVED = Set.of(Principal.ANONYMOUS_NAME, Principal.TOKEN_NAME);
    private static final Set<String> ATTRIBUTES = Set.of("HASH", "ADMIN", "GROUPS");

    private final Broker broker;
    private final Ledger ledger;
    private final Map<String, Change.UserSet> users;

    UserDefinitions(Broker broker) {
        this.broker = broker;
        this.ledger = broker.ledger();
        this.users = ledger.state().users();
    }

    void define(AdminCommand command) {
        String name = checkedName(command);
        if (users.containsKey(name)) {
            throw new Refusal(Refusal.Code.EXISTS, "The user " + name + " is already defined");
        }
        if (users.size() >= MAX_USERS) {
            throw new Refusal(Refusal.Code.LIMIT, "The limit of " + MAX_USERS + " users is reached");
        }
        set(absent(name), command.attributes());
    }

    void alter(AdminCommand command) {
        set(existing(command), command.attributes());
    }

    /** A later user of the name must not inherit its rights, or the messages of its subscriptions. */
    void delete(AdminCommand command) {
        String name = existing(command).name();
        broker.users().checkMayRemoveOne();
        ledger.record(absent(name), true);
        ledger.state()
                .authorities()
                .recordsOf(new Entity(Entity.Kind.PRINCIPAL, name))
                .toList()
                .forEach(record -> ledger.record(record.with(null), true));
        for (MessageQueue queue : ledger.state().catalog().all()) {
            Profile profile = queue.profile();
            if (profile.get(SUBUSER).equals(name)) {
                Map<String, String> orphaned = profile.with(Map.of(SUBUSER.name(), Principal.TOKEN_NAME));
                ledger.define(queue.definition().with(profile.replaced(orphaned, ledger.wallTime())));
            }
        }
        broker.rulesChanged();
    }

    private void set(Change.UserSet old, Map<String, String> given) {
        String admin = given.getOrDefault("ADMIN", old.administrator() ? Form.YES : Form.NO);
        if (!admin.equals(Form.YES) && !admin.equals(Form.NO)) {
            throw new Refusal(INVALID_REQUEST, "ADMIN must be YES or NO");
        }
        String hash = given.getOrDefault("HASH", Objects.requireNonNullElse(old.passwordHash(), ""));
        if (!PasswordHash.isWellFormed(hash)) {
            throw new Refusal(INVALID_REQUEST, "A user needs the HASH of a password");
        }
        List<String> groups = groupsIn(given.getOrDefault("GROUPS", String.join(",", old.groups())));
        Change.UserSet user = new Change.UserSet(old.name(), hash, admin.equals(Form.YES), groups);
        long moreBytes = Weights.of(user) - Weights.of(old);
        if (moreBytes > 0) {
            ledger.memory()
                    .check(
                            old.passwordHash() == null ? Memory.Need.DEFINITION : Memory.Need.ALTERATION,
                            0,
                            moreBytes,
                            "that user");
        }
        ledger.record(user, true);
        broker.rulesChanged();
    }

    private Change.UserSet existing(AdminCommand command) {
        Change.UserSet user = users.get(checkedName(command));
        if (user == null) {
            throw new Refusal(Refusal.Code.INVALID_DESTINATION, "The user " + command.name() + " is not defined");
        }
        return user;
    }

    private static Change.UserSet absent(String name) {
        return new Change.UserSet(name, null, false, List.of());
    }

    private static String checkedName(AdminCommand command) {
        String name = command.name();
        Names.check(name, "user name", INVALID_REQUEST);
        if (!ATTRIBUTES.containsAll(command.attributes().keySet())) {
            throw new Refusal(INVALID_REQUEST, "A user's attributes are HASH, ADMIN and GROUPS");
        }
        if (RESERVED.contains(name)) {
            throw new Refusal(INVALID_REQUEST, "The name " + name + " is the engine's own, and cannot be a user's");
        }
        return name;
    }

    private static List<String> groupsIn(String list) {
        List<String> groups = Stream.of(list.split(",", -1))
                .map(String::strip)
                .filter(group -> !group.isEmpty())
                .distinct()
                .sorted()
                .toList();
        groups.forEach(group -> Names.check(group, "group's name", INVALID_REQUEST));
        if (groups.size() > MAX_GROUPS) {
            throw new Refusal(Refusal.Code.LIMIT, "A user may be in " + MAX_GROUPS + " groups");
        }
        return groups;
    }
}
