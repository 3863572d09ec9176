package dev.detent.admin.pcf;

import dev.detent.admin.Rows;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Entity;
import dev.detent.wire.admin.ObjectType;
import dev.detent.wire.admin.Option;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commands on authority records. What MQ has no number for is left out of replies, and is set by {@link Escape}. */
record AuthorityCommands(Administrator engine, Parameters parameters, Replies replies) {
    private static final int OBJECT_TYPE = 1016;
    private static final int ATTRIBUTES = 1114;
    private static final int LIST = 1115;
    private static final int ADD = 1116;
    private static final int REMOVE = 1117;
    private static final int ENTITY_TYPE = 1118;
    private static final int OPTIONS = 1228;
    private static final int SECURITY_TYPE = 1106;
    private static final int OBJECT_NAME = 3046;
    private static final int PRINCIPALS = 3065;
    private static final int GROUPS = 3066;
    private static final int PROFILE = 3067;
    private static final int ENTITY = 3068;
    private static final int NAME_LENGTH = 48;

    private static final int WITH_GROUPS = 2;
    private static final int EXPLICIT_NAME = 16;
    private static final int NAME_AS_WILDCARD = 64;
    private static final int ANY_TYPE = 1001;

    private static final Map<Integer, ObjectType> TYPES = Map.of(
            1, ObjectType.QUEUE,
            3, ObjectType.PROCESS,
            5, ObjectType.QMGR,
            6, ObjectType.CHANNEL,
            8, ObjectType.TOPIC,
            1017, ObjectType.RQMNAME);
    private static final Map<Integer, Entity.Kind> KINDS = Map.of(1, Entity.Kind.PRINCIPAL, 2, Entity.Kind.GROUP);

    /** In the order of their {@code MQAUTH_} numbers. */
    private static final List<String> RIGHTS = List.of(
            "ALLMQI ALLADM ALL NONE ALTUSR BROWSE CHG CLR CONNECT CRT DLT DSP GET INQ PUT PASSALL PASSID SET SETALL SETID CTRL CTRLX PUB SUB RESUME SYSTEM"
                    .split(" "));

    private static final int FIRST_RIGHT = -3;

    void set() throws IOException {
        change(Verb.SET, Map.of(Option.AUTHADD, takeRights(ADD), Option.AUTHRMV, takeRights(REMOVE)));
    }

    void delete() throws IOException {
        change(Verb.DELETE, Map.of());
    }

    /** Nothing is cached. */
    void refresh() throws IOException {
        parameters.takeNumber(SECURITY_TYPE);
        parameters.requireNoMore();
        replies.finish("");
    }

    void inquireRecords() throws IOException {
        int how = parameters.takeRequiredNumber(OPTIONS);
        String name = takeOptionalText(PROFILE);
        int type = parameters.takeRequiredNumber(OBJECT_TYPE);
        Map<String, String> options = parameters.has(ENTITY) ? takeEntity() : new HashMap<>();
        options.put(
                Option.OBJTYPE,
                type == ANY_TYPE ? "" : known(TYPES, type, OBJECT_TYPE).name());
        options.put(Option.MATCH, (how & WITH_GROUPS) != 0 ? "MEMBERSHIP" : "PROFILE");
        boolean isPrefix = (how & NAME_AS_WILDCARD) != 0 && name.endsWith("*");
        boolean isExact = !isPrefix && !name.isEmpty() && (how & (EXPLICIT_NAME | NAME_AS_WILDCARD)) != 0;
        String start = isPrefix ? name.substring(0, name.length() - 1) : "";
        show(
                new AdminCommand(Verb.DISPLAY, Subject.AUTHREC, isPrefix ? "" : name, options),
                "PROFILE",
                PROFILE,
                profile -> isExact ? profile.equals(name) : profile.startsWith(start));
    }

    void inquireEntity() throws IOException {
        parameters.takeNumber(OPTIONS);
        Map<String, String> options = takeEntity();
        options.put(Option.OBJTYPE, takeType());
        show(
                new AdminCommand(Verb.DISPLAY, Subject.ENTAUTH, takeOptionalText(OBJECT_NAME), options),
                "OBJNAME",
                OBJECT_NAME,
                name -> true);
    }

    /** Each entity is a command of its own, and the first refusal is reported. */
    private void change(Verb verb, Map<String, String> rights) throws IOException {
        AdminCommand common = new AdminCommand(verb, Subject.AUTHREC, takeOptionalText(PROFILE), rights)
                .with(Option.OBJTYPE, takeType());
        List<AdminCommand> commands = new ArrayList<>();
        parameters.takeTexts(PRINCIPALS).forEach(name -> commands.add(common.with(Entity.Kind.PRINCIPAL.name(), name)));
        parameters.takeTexts(GROUPS).forEach(name -> commands.add(common.with(Entity.Kind.GROUP.name(), name)));
        parameters.requireNoMore();
        if (commands.isEmpty()) {
            throw Parameters.missing(PRINCIPALS);
        }
        engine.executeAll(commands).forEach(AdminResult::rowsOrThrow);
        replies.finish("");
    }

    private void show(AdminCommand command, String nameKey, int nameId, Predicate<String> wanted) throws IOException {
        parameters.takeNumbers(ATTRIBUTES);
        parameters.requireNoMore();
        Rows.forEach(engine, command, row -> {
            String name = row.getOrDefault(nameKey, "");
            int type = numberOf(TYPES, row.getOrDefault(Option.OBJTYPE, ""));
            int kind = numberOf(KINDS, row.getOrDefault("ENTTYPE", ""));
            if (type != 0 && kind != 0 && wanted.test(name)) {
                replies.add(reply -> reply.string(nameId, name, NAME_LENGTH)
                        .integer(OBJECT_TYPE, type)
                        .string(ENTITY, row.getOrDefault("ENTITY", ""), 0)
                        .integer(ENTITY_TYPE, kind)
                        .integers(LIST, numbersOf(row.getOrDefault("AUTHLIST", ""))));
            }
        });
        replies.finishListing("No authority record matches");
    }

    private String takeRights(int id) {
        return parameters.takeNumbers(id).stream()
                .map(number -> {
                    if (number < FIRST_RIGHT || number >= FIRST_RIGHT + RIGHTS.size()) {
                        throw Failure.ofParameter(Reason.AUTH_VALUE_ERROR, id, "no authority has the number " + number);
                    }
                    return RIGHTS.get(number - FIRST_RIGHT);
                })
                .collect(Collectors.joining(","));
    }

    private static int[] numbersOf(String rights) {
        return Stream.of(rights.split(",", -1))
                .filter(RIGHTS::contains)
                .mapToInt(right -> FIRST_RIGHT + RIGHTS.indexOf(right))
                .toArray();
    }

    private Map<String, String> takeEntity() {
        Entity.Kind kind = known(KINDS, parameters.takeRequiredNumber(ENTITY_TYPE), ENTITY_TYPE);
        return new HashMap<>(Map.of(kind.name(), parameters.takeText(ENTITY)));
    }

    private String takeType() {
        return known(TYPES, parameters.takeRequiredNumber(OBJECT_TYPE), OBJECT_TYPE)
                .name();
    }

    private String takeOptionalText(int id) {
        return parameters.has(id) ? parameters.takeText(id) : "";
    }

    private static <T> T known(Map<Integer, T> table, int number, int id) {
        T found = table.get(number);
        if (found == null) {
            throw Failure.ofParameter(Reason.PARM_VALUE_ERROR, id, "it must be one of " + new TreeMap<>(table));
        }
        return found;
    }

    /** 0 if it has none. */
    private static int numberOf(Map<Integer, ? extends Enum<?>> table, String name) {
        return table.entrySet().stream()
                .filter(entry -> entry.getValue().name().equals(name))
                .mapToInt(Map.Entry::getKey)
                .findFirst()
                .orElse(0);
    }
}
