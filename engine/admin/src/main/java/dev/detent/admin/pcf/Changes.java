package dev.detent.admin.pcf;

import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Names;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.Administrator;
import dev.detent.wire.admin.Form;
import dev.detent.wire.admin.Option;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The commands that change an object. Each becomes one admin command, so it is carried out whole or not at all. */
record Changes(Administrator engine, Parameters parameters, Replies replies) {
    private static final int FORCE = 1005;
    private static final int REPLACE = 1006;
    private static final int PURGE = 1007;
    private static final int REMOVE_AUTHORITY_RECORDS = 1398;
    private static final List<Subject> QUEUES = List.of(Subject.QUEUE, Subject.ALIAS, Subject.MODEL, Subject.REMOTE);

    void create(Kind kind) throws IOException {
        String name = takeName(kind.nameId);
        if (kind == Kind.QUEUE && !parameters.has(QueueType.ID)) {
            throw Parameters.missing(QueueType.ID);
        }
        define(kind, takeSubject(kind, name), name, null);
    }

    void copy(Kind kind) throws IOException {
        String original = takeName(kind.copyFromId);
        String name = takeName(kind.copyToId);
        Subject subject = takeSubject(kind, original);
        requireType(subject, original, Reason.LIKE_OBJECT_WRONG_TYPE);
        define(kind, subject, name, original);
    }

    void change(Kind kind) throws IOException {
        String name = kind == Kind.ENGINE ? "" : takeName(kind.nameId);
        Subject subject = takeSubject(kind, name);
        requireType(subject, name, Reason.OBJECT_WRONG_TYPE);
        // No change waits for a queue to be closed, so there is nothing to force.
        parameters.takeSwitch(FORCE, Reason.FORCE_VALUE_ERROR);
        Attributes attributes = Attributes.take(kind, subject, parameters);
        run(new AdminCommand(Verb.ALTER, subject, name, attributes.values()), attributes.remark());
    }

    void delete(Kind kind) throws IOException {
        String name = takeName(kind.nameId);
        Subject subject = takeSubject(kind, name);
        requireType(subject, name, Reason.OBJECT_WRONG_TYPE);
        boolean purge = parameters.takeSwitch(PURGE, Reason.PURGE_VALUE_ERROR) && subject == Subject.QUEUE;
        // Authority records outlast their object.
        parameters.takeSwitch(REMOVE_AUTHORITY_RECORDS, Reason.PARM_VALUE_ERROR);
        parameters.requireNoMore();
        run(new AdminCommand(Verb.DELETE, subject, name, purge ? Map.of(Option.PURGE, Form.YES) : Map.of()), "");
    }

    void clear() throws IOException {
        String name = takeName(Kind.QUEUE.nameId);
        parameters.requireNoMore();
        requireType(Subject.QUEUE, name, Reason.Q_WRONG_TYPE);
        run(new AdminCommand(Verb.CLEAR, Subject.QUEUE, name, Map.of()), "");
    }

    private void define(Kind kind, Subject subject, String name, @Nullable String original) throws IOException {
        boolean replace = parameters.takeSwitch(REPLACE, Reason.REPLACE_VALUE_ERROR);
        requireType(subject, name, replace ? Reason.OBJECT_WRONG_TYPE : Reason.OBJECT_ALREADY_EXISTS);
        Attributes attributes = Attributes.take(kind, subject, parameters);
        AdminCommand command = new AdminCommand(Verb.DEFINE, subject, name, attributes.values());
        command = replace ? command.with(Option.REPLACE, Form.YES) : command;
        run(original == null ? command : command.with(Option.LIKE, original), attributes.remark());
    }

    private void run(AdminCommand command, String remark) throws IOException {
        engine.execute(command);
        replies.finish(remark);
    }

    private String takeName(int id) {
        String name = parameters.takeText(id);
        try {
            Names.check(name, "name", Refusal.Code.INVALID_REQUEST);
        } catch (Refusal refusal) {
            throw Failure.ofParameter(Reason.OBJECT_NAME_ERROR, id, refusal.reason());
        }
        if (name.endsWith("*")) {
            throw Failure.ofParameter(Reason.OBJECT_NAME_ERROR, id, "only an inquiry takes a generic name");
        }
        return name;
    }

    /** A command that gives no type means whichever queue has the name. */
    private Subject takeSubject(Kind kind, String name) throws IOException {
        if (kind != Kind.QUEUE) {
            return kind.subject;
        }
        Integer type = parameters.takeNumber(QueueType.ID);
        Subject subject = type == null ? typeOf(name) : QueueType.toChange(type);
        if (subject == null) {
            throw new Failure(Reason.UNKNOWN_OBJECT_NAME, "There is no queue " + name);
        }
        return subject;
    }

    /** The engine would refuse it too, but MQ has reasons of its own for this. */
    private void requireType(Subject subject, String name, Reason otherwise) throws IOException {
        Subject actual = QUEUES.contains(subject) ? typeOf(name) : null;
        if (actual != null && actual != subject) {
            throw new Failure(otherwise, "The " + actual.label() + " " + name + " is of another type");
        }
    }

    private @Nullable Subject typeOf(String name) throws IOException {
        Field type = Fields.get(Kind.QUEUE, QueueType.ID);
        return engine.execute(AdminCommand.display(Subject.ANY_QUEUE, name)).stream()
                .map(row -> QueueType.toChange(type.number(row.getOrDefault(type.key(), ""))))
                .findFirst()
                .orElse(null);
    }
}
