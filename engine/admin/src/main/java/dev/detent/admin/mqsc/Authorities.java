package dev.detent.admin.mqsc;

import dev.detent.admin.mqsc.syntax.Parameter;
import dev.detent.admin.mqsc.syntax.SyntaxError;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Entity;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code SET}, {@code DELETE} and {@code DISPLAY} of authority records, and {@code DISPLAY ENTAUTH}. */
final class Authorities {
    private static final List<String> OWN_TYPES =
            Stream.of(ObjectType.values()).map(ObjectType::name).toList();
    private static final List<String> FOREIGN_TYPES =
            List.of("AUTHINFO", "CLNTCONN", "COMMINFO", "LISTENER", "NAMELIST", "SERVICE");
    private static final String ENTITY = "one of PRINCIPAL(name), GROUP(name) and SUBJECT(name)";

    private final Arguments given;
    private final Map<String, String> options = new LinkedHashMap<>();
    private final List<Parameter> entities = new ArrayList<>();
    private final @Nullable Parameter profile;
    private final @Nullable Parameter type;

    private Authorities(Arguments given) {
        this.given = given;
        this.profile = given.takeValued(given.noun == Noun.ENTAUTH ? "OBJNAME" : "PROFILE");
        this.type = given.takeValued(Option.OBJTYPE);
        if (type != null) {
            options.put(
                    Option.OBJTYPE,
                    type.choice(Stream.concat(OWN_TYPES.stream(), FOREIGN_TYPES.stream())
                            .toList()));
        }
        for (Entity.Kind kind : Entity.Kind.values()) {
            Parameter entity = given.takeValued(kind.name());
            if (entity != null) {
                entities.add(entity);
                options.put(kind.name(), entity.text());
            }
        }
        if (entities.size() > 1) {
            throw new SyntaxError(entities.get(1).offset(), "only " + ENTITY);
        }
    }

    static Action set(Arguments given) {
        Authorities record = new Authorities(given);
        Parameter added = record.takeRights(Option.AUTHADD);
        Parameter withdrawn = record.takeRights(Option.AUTHRMV);
        given.finish();
        given.require(added == null ? withdrawn : added, "AUTHADD(rights) or AUTHRMV(rights)");
        return record.change(Verb.SET, "AMQ8862I: Detent authority record set.");
    }

    static Action delete(Arguments given) {
        Authorities record = new Authorities(given);
        boolean mayBeAbsent = given.takeIgnoreState();
        given.finish();
        String deleted = "AMQ8863I: Detent authority record deleted.";
        Action action = record.change(Verb.DELETE, deleted);
        return mayBeAbsent ? action.forgiving(Refusal.Code.INVALID_DESTINATION, deleted) : action;
    }

    static AdminCommand inquiry(Arguments given) {
        Authorities record = new Authorities(given);
        if (given.noun == Noun.AUTHREC) {
            record.options.put(Option.MATCH, given.takeChoice(Option.MATCH, "PROFILE", "EXACT", "MEMBERSHIP"));
        }
        return record.command(Verb.DISPLAY);
    }

    private @Nullable Parameter takeRights(String keyword) {
        Parameter list = given.take(keyword);
        if (list != null) {
            String typeName = options.getOrDefault(Option.OBJTYPE, "");
            List<String> words = new ArrayList<>();
            for (Parameter.Value value : list.list()) {
                Parameter one = new Parameter(keyword, list.offset(), list.end(), List.of(value));
                words.add(
                        OWN_TYPES.contains(typeName)
                                ? one.choice(ObjectType.named(typeName).words())
                                : one.text());
            }
            options.put(keyword, String.join(",", words));
        }
        return list;
    }

    private Action change(Verb verb, String confirmation) {
        String typeName = options.getOrDefault(Option.OBJTYPE, "");
        given.require(type, "OBJTYPE(type)");
        given.require(entities.isEmpty() ? null : entities.get(0), ENTITY);
        if (!typeName.equals(ObjectType.QMGR.name())) {
            given.require(profile, "PROFILE(name)");
        }
        if (FOREIGN_TYPES.contains(typeName)) {
            given.ignore("OBJTYPE(" + typeName + ")");
            return Action.settled(Reply.done(Messages.skipped("Detent has no object of that type.")));
        }
        return Action.of(command(verb), confirmation);
    }

    private AdminCommand command(Verb verb) {
        return new AdminCommand(verb, given.noun.subject, profile == null ? "" : profile.text(), options);
    }
}
