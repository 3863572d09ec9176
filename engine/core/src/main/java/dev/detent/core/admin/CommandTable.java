package dev.detent.core.admin;

import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;

import dev.detent.core.Broker;
import dev.detent.core.Quiescence;
import dev.detent.core.audit.Actor;
import dev.detent.core.link.Channels;
import dev.detent.core.rights.CommandRights;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.BranchId;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Option;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Which part carries out each admin command, by its verb and subject. */
final class CommandTable {
    private static final List<Subject> DEFINED_ALIKE = List.of(
            Subject.QUEUE,
            Subject.ALIAS,
            Subject.MODEL,
            Subject.REMOTE,
            Subject.TOPIC,
            Subject.PROCESS,
            Subject.CHANNEL);

    private record Kind(Verb verb, Subject subject) {}

    private final Map<Kind, BiFunction<AdminCommand, Actor, AdminResult>> handlers = new HashMap<>();
    private final Broker broker;
    private final CommandRights rights;

    CommandTable(
            Broker broker, CommandRights rights, Transfers transfers, List<Supplier<Map<String, String>>> engineFacts) {
        this.broker = broker;
        this.rights = rights;
        addInquiries(new Inquiries(broker, engineFacts)); // First, since it gives every subject a DISPLAY.
        addDefinitions();
        addSecurity();
        addChannelControl();
        addEngineControl();
        for (Verb verb : Transfers.VERBS) {
            handlers.put(new Kind(verb, Subject.QUEUE), transfers::step);
        }
    }

    AdminResult run(AdminCommand command, Actor actor) {
        BiFunction<AdminCommand, Actor, AdminResult> handler =
                handlers.get(new Kind(command.verb(), command.subject()));
        if (handler == null) {
            throw new Refusal(INVALID_REQUEST, command.verb() + " does not apply to " + command.subject());
        }
        return handler.apply(command, actor);
    }

    /** Adds a command that gives no rows. */
    void change(Verb verb, Subject subject, Consumer<AdminCommand> change) {
        changeAs(verb, subject, (command, actor) -> change.accept(command));
    }

    private void addInquiries(Inquiries inquiries) {
        for (Subject subject : Subject.values()) {
            listing(Verb.DISPLAY, subject, inquiries::display);
        }
        listing(Verb.RESET, Subject.QUEUE_STATUS, inquiries::resetStatistics);
        StatisticsRows statistics = new StatisticsRows(broker);
        for (Subject subject : StatisticsRows.SUBJECTS) {
            listing(Verb.DISPLAY, subject, statistics::answer);
            listing(Verb.RESET, subject, statistics::answer);
        }
        Stalls stalls = new Stalls(broker);
        display(Subject.HOLDER, stalls::holders);
        display(Subject.STALLED_GROUP, stalls::groups);
        display(Subject.PAUSED_ENDPOINT, stalls::pauses);
        display(Subject.PENDING_WORK, new PendingWork(broker)::display);
    }

    private void addDefinitions() {
        Definitions definitions = new Definitions(broker);
        for (Subject subject : DEFINED_ALIKE) {
            changeAs(Verb.DEFINE, subject, definitions::define);
            changeAs(Verb.ALTER, subject, definitions::alter);
            change(Verb.DELETE, subject, definitions::delete);
        }
        changeAs(Verb.ALTER, Subject.ENGINE, definitions::alter);
        change(Verb.CLEAR, Subject.QUEUE, definitions::clear);
        SubscriptionDefinitions subscriptions = new SubscriptionDefinitions(broker);
        changeAs(Verb.DEFINE, Subject.SUBSCRIPTION, subscriptions::define);
        changeAs(Verb.ALTER, Subject.SUBSCRIPTION, subscriptions::alter);
        changeAs(Verb.DELETE, Subject.SUBSCRIPTION, subscriptions::delete);
    }

    private void addSecurity() {
        UserDefinitions users = new UserDefinitions(broker);
        change(Verb.DEFINE, Subject.USER, users::define);
        change(Verb.ALTER, Subject.USER, users::alter);
        change(Verb.DELETE, Subject.USER, users::delete);
        AuthorityRecords authorities = new AuthorityRecords(broker);
        changeAs(Verb.SET, Subject.AUTHREC, authorities::set);
        changeAs(Verb.DELETE, Subject.AUTHREC, authorities::delete);
        display(Subject.AUTHREC, authorities::display);
        display(Subject.ENTAUTH, authorities::displayEntity);
    }

    private void addChannelControl() {
        Channels channels = new Channels(broker);
        change(Verb.START, Subject.CHANNEL, command -> channels.start(new Arguments(command).nameAlone()));
        change(Verb.RESET, Subject.CHANNEL, command -> channels.reset(new Arguments(command).nameAlone()));
        change(Verb.COMMIT, Subject.CHANNEL, command -> channels.resolve(new Arguments(command).nameAlone(), true));
        change(Verb.ROLLBACK, Subject.CHANNEL, command -> channels.resolve(new Arguments(command).nameAlone(), false));
        change(Verb.STOP, Subject.CHANNEL, command -> {
            Arguments arguments = new Arguments(command);
            boolean force = arguments.isOn(Option.FORCE);
            channels.stop(arguments.nameAlone(), force);
        });
    }

    private void addEngineControl() {
        change(Verb.REINSTATE, Subject.ENGINE, command -> broker.downtime().reinstate());
        change(Verb.RESUME, Subject.ENGINE, command -> {
            broker.release();
            broker.quiescence().change(Quiescence.Mode.OFF);
        });
        change(Verb.SUSPEND, Subject.ENGINE, command -> {
            Arguments arguments = new Arguments(command);
            boolean drain = arguments.isOn(Option.DRAIN);
            arguments.checkNoneLeft();
            broker.quiescence().change(drain ? Quiescence.Mode.DRAIN : Quiescence.Mode.FINISH);
        });
        change(Verb.COMMIT, Subject.BRANCH, command -> broker.branches().resolve(BranchId.parse(command.name()), true));
        change(
                Verb.ROLLBACK,
                Subject.BRANCH,
                command -> broker.branches().resolve(BranchId.parse(command.name()), false));
        change(Verb.FORGET, Subject.BRANCH, command -> broker.branches().forget(BranchId.parse(command.name())));
        change(Verb.STOP, Subject.CONNECTION, command -> broker.clients().dismiss(command.name()));
    }

    /** For a change whose right depends on what it would do. */
    private void changeAs(Verb verb, Subject subject, BiConsumer<AdminCommand, Actor> change) {
        handlers.put(new Kind(verb, subject), (command, actor) -> {
            change.accept(command, actor);
            return AdminResult.DONE;
        });
    }

    /** For rows that each need a right of their own. */
    private void listing(Verb verb, Subject subject, BiFunction<AdminCommand, Predicate<String>, AdminResult> rows) {
        handlers.put(new Kind(verb, subject), (command, actor) -> rows.apply(command, rights.scopeOf(actor, command)));
    }

    private void display(Subject subject, Function<AdminCommand, AdminResult> rows) {
        handlers.put(new Kind(Verb.DISPLAY, subject), (command, actor) -> rows.apply(command));
    }
}
