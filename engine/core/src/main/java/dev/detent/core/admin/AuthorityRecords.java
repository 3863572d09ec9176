package dev.detent.core.admin;

import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;

import dev.detent.core.Broker;
import dev.detent.core.audit.Actor;
import dev.detent.core.journal.Change.Authority;
import dev.detent.core.rights.Principal;
import dev.detent.core.state.AuthorityTable;
import dev.detent.core.state.Memory;
import dev.detent.core.state.NamePattern;
import dev.detent.core.state.TopicTree;
import dev.detent.core.state.Weights;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Entity;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Option;
import dev.detent.wire.admin.Right;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets, deletes and shows authority records. The command's name is the profile. */
final class AuthorityRecords {
    private static final int MAX_RECORDS = 100_000;
    private static final int MAX_WIDE_RECORDS = 1000;
    private static final List<String> MATCHES = List.of("", "PROFILE", "EXACT", "MEMBERSHIP");

    private final Broker broker;
    private final AuthorityTable authorities;

    AuthorityRecords(Broker broker) {
        this.broker = broker;
        this.authorities = broker.ledger().state().authorities();
    }

    /** It withdraws first, so that {@code AUTHRMV(ALL) AUTHADD(PUT)} leaves just that. */
    void set(AdminCommand command, Actor actor) {
        Arguments arguments = new Arguments(command);
        String added = arguments.text(Option.AUTHADD);
        String withdrawn = arguments.text(Option.AUTHRMV);
        Authority key = keyIn(command, arguments, actor);
        if (added.isEmpty() && withdrawn.isEmpty()) {
            throw new Refusal(INVALID_REQUEST, "Give the rights in AUTHADD or AUTHRMV");
        }
        Authority old = find(key);
        Set<Right> rights = EnumSet.noneOf(Right.class);
        rights.addAll(old == null ? Set.of() : old.granted());
        rights.removeAll(key.type().rightsIn(withdrawn, true));
        rights.addAll(key.type().rightsIn(added, false));
        if (old == null) {
            checkRoomFor(key);
        }
        if (old == null || !old.granted().equals(rights)) {
            record(key.with(rights));
        }
    }

    void delete(AdminCommand command, Actor actor) {
        Authority key = keyIn(command, new Arguments(command), actor);
        if (find(key) == null) {
            throw new Refusal(
                    Refusal.Code.INVALID_DESTINATION,
                    key.entity() + " has no authority record with the profile " + key.profile());
        }
        record(key);
    }

    /** Without {@code MATCH(EXACT)}, a name also finds the generic profiles that match it. */
    AdminResult display(AdminCommand command) {
        Arguments arguments = new Arguments(command);
        String typeName = arguments.text(Option.OBJTYPE);
        ObjectType type = typeName.isEmpty() ? null : ObjectType.named(typeName);
        String match = arguments.text(Option.MATCH).toUpperCase(Locale.ROOT);
        Entity entity = entityIn(arguments);
        arguments.text(Option.RESUME_AT);
        arguments.checkNoneLeft();
        if (!MATCHES.contains(match)) {
            throw new Refusal(INVALID_REQUEST, "MATCH must be PROFILE, EXACT or MEMBERSHIP");
        }
        boolean exact = match.equals("EXACT");
        Stream<Authority> records = entity == null
                ? authorities.all()
                : (match.equals("MEMBERSHIP")
                                ? broker.users().entitiesOf(principalOf(entity))
                                : List.of(entity.canonical()))
                        .stream().flatMap(authorities::recordsOf);
        Listing listing = new Listing(command, "*");
        records.filter(record -> (type == null || record.type() == type) && concerns(record, command.name(), exact))
                .forEach(record -> listing.offer(
                        record.type() + " " + record.profile() + "\t" + record.entity(),
                        0,
                        () -> row(
                                new Row("PROFILE", record.profile()),
                                record.type(),
                                record.entity(),
                                record.granted())));
        return listing.result();
    }

    /** All that an entity may do with an object, by whichever record, group or standing. */
    AdminResult displayEntity(AdminCommand command) {
        Arguments arguments = new Arguments(command);
        ObjectType type = ObjectType.named(arguments.text(Option.OBJTYPE));
        Entity entity = required(entityIn(arguments));
        String name = type == ObjectType.QMGR ? broker.identity().name() : arguments.name();
        arguments.checkNoneLeft();
        Set<Right> rights = broker.rights().heldBy(principalOf(entity), type, name);
        rights.retainAll(type.rights());
        return AdminResult.of(List.of(row(new Row("OBJNAME", name), type, entity, rights)));
    }

    private static boolean concerns(Authority record, String name, boolean exact) {
        return name.isEmpty()
                || record.profile().equals(name)
                || (!exact && (name.equals("*") || new NamePattern(record.profile()).matches(name)));
    }

    private Authority keyIn(AdminCommand command, Arguments arguments, Actor actor) {
        ObjectType type = ObjectType.named(arguments.text(Option.OBJTYPE));
        Entity entity = required(entityIn(arguments));
        arguments.checkNoneLeft();
        if (broker.users().entitiesOf(actor.principal()).contains(entity.canonical())) {
            throw broker.rights()
                    .refuse(
                            actor,
                            command.toString(),
                            "The user " + actor.principal().name() + " may not change the rights of " + entity
                                    + ", which are their own. Another administrator can, or the admin token");
        }
        return new Authority(entity, type, profileOf(command.name(), type), null);
    }

    private static String profileOf(String given, ObjectType type) {
        if (given.equalsIgnoreCase(AuthorityTable.CLASS) && type != ObjectType.TOPICSTR) {
            return AuthorityTable.CLASS;
        }
        if (type == ObjectType.QMGR) {
            return AuthorityTable.SELF;
        }
        // A topic's profile covers what is below it anyway.
        String profile = type != ObjectType.TOPICSTR
                ? given
                : given.equals("#") ? NamePattern.EVERYTHING : given.replaceFirst("(?<=.)/#?$", "");
        Names.check(profile, "PROFILE", INVALID_REQUEST);
        NamePattern.check(profile);
        if (type == ObjectType.TOPICSTR && TopicTree.isPattern(Address.topic(profile))) {
            throw new Refusal(INVALID_REQUEST, "The wildcards of a PROFILE are ?, * and **, not + and #");
        }
        return profile;
    }

    private static @Nullable Entity entityIn(Arguments arguments) {
        List<Entity> entities = new ArrayList<>();
        for (Entity.Kind kind : Entity.Kind.values()) {
            String name = arguments.text(kind.name());
            if (!name.isEmpty()) {
                entities.add(Entity.of(kind, name));
            }
        }
        return entities.isEmpty() ? null : required(entities.size() == 1 ? entities.get(0) : null);
    }

    private static Entity required(@Nullable Entity entity) {
        if (entity == null) {
            throw new Refusal(INVALID_REQUEST, "Give one of PRINCIPAL, GROUP and SUBJECT");
        }
        return entity;
    }

    private Principal principalOf(Entity entity) {
        return switch (entity.kind()) {
            case PRINCIPAL -> broker.users().named(entity.name());
            case GROUP -> Principal.external("", List.of(entity.name()));
            case SUBJECT -> Principal.certified(entity.name());
        };
    }

    private @Nullable Authority find(Authority key) {
        return authorities.find(key.entity().canonical(), key.type(), key.profile());
    }

    private void checkRoomFor(Authority key) {
        broker.ledger().memory().check(Memory.Need.DEFINITION, 0, Weights.of(key), "another authority record");
        boolean isWide = key.type() == ObjectType.TOPICSTR || new NamePattern(key.profile()).isGeneric();
        if (authorities.size() >= MAX_RECORDS
                || (isWide && authorities.wideCount(key.entity().canonical(), key.type()) >= MAX_WIDE_RECORDS)) {
            throw new Refusal(
                    Refusal.Code.LIMIT,
                    "There may be " + MAX_RECORDS + " authority records, and for one entity and type "
                            + MAX_WIDE_RECORDS + " that are generic or of topic strings");
        }
    }

    private void record(Authority record) {
        broker.ledger().record(record, true);
        broker.rulesChanged();
    }

    private static Map<String, String> row(Row row, ObjectType type, Entity entity, Set<Right> rights) {
        return row.put(Option.OBJTYPE, type.name())
                .put("ENTTYPE", entity.kind().name())
                .put("ENTITY", entity.name())
                .put("AUTHLIST", Right.list(rights))
                .build();
    }
}
