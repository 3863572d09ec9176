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
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Takes batches of admin commands, and passes each to the part that has its rules. */
public final class Administration {
    private record Kind(Verb verb, Subject subject) {}

    private final Map<Subject, Function<AdminCommand, AdminResult>> delegates = new EnumMap<>(Subject.class);
    private final List<Supplier<Map<String, String>>> engineFacts = new ArrayList<>();
    private final Map<Kind, BiFunction<AdminCommand, Actor, AdminResult>> handlers = new HashMap<>();
    private final Broker broker;
    private final Transfers transfers;
    private BiConsumer<AdminCommand, Consumer<AdminResult>> describer =
            (command, answer) -> answer.accept(AdminResult.DONE);
    private final CommandRights rights;

    public Administration(Broker broker) {
        this.broker = broker;
        transfers = new Transfers(broker);
        rights = new CommandRights(broker);
        Inquiries inquiries = new Inquiries(broker, engineFacts);
        Definitions definitions = new Definitions(broker);
        SubscriptionDefinitions subscriptions = new SubscriptionDefinitions(broker);

        for (Subject subject : Subject.values()) {
            handlers.put(new Kind(Verb.DISPLAY, subject), scoped(inquiries::display));
        }
        handlers.put(new Kind(Verb.RESET, Subject.QUEUE_STATUS), scoped(inquiries::resetStatistics));
        StatisticsRows statistics = new StatisticsRows(broker);
        for (Subject subject : StatisticsRows.SUBJECTS) {
            handlers.put(new Kind(Verb.DISPLAY, subject), scoped(statistics::answer));
            handlers.put(new Kind(Verb.RESET, subject), scoped(statistics::answer));
        }
        Stalls stalls = new Stalls(broker);
        handlers.put(new Kind(Verb.DISPLAY, Subject.HOLDER), (command, actor) -> stalls.holders(command));
        handlers.put(new Kind(Verb.DISPLAY, Subject.STALLED_GROUP), (command, actor) -> stalls.groups(command));
        handlers.put(new Kind(Verb.DISPLAY, Subject.PAUSED_ENDPOINT), (command, actor) -> stalls.pauses(command));
        handlers.put(new Kind(Verb.MOVE, Subject.QUEUE), transfers::step);
        handlers.put(new Kind(Verb.REDRIVE, Subject.QUEUE), transfers::step);
        handlers.put(new Kind(Verb.DISCARD, Subject.QUEUE), transfers::step);

        for (Subject subject : List.of(
                Subject.QUEUE,
                Subject.ALIAS,
                Subject.MODEL,
                Subject.REMOTE,
                Subject.TOPIC,
                Subject.PROCESS,
                Subject.CHANNEL)) {
            onBehalf(Verb.DEFINE, subject, definitions::define);
            onBehalf(Verb.ALTER, subject, definitions::alter);
            on(Verb.DELETE, subject, definitions::delete);
        }
        Channels channels = new Channels(broker);
        on(Verb.START, Subject.CHANNEL, command -> channels.start(new Arguments(command).nameAlone()));
        on(Verb.RESET, Subject.CHANNEL, command -> channels.reset(new Arguments(command).nameAlone()));
        on(Verb.COMMIT, Subject.CHANNEL, command -> channels.resolve(new Arguments(command).nameAlone(), true));
        on(Verb.ROLLBACK, Subject.CHANNEL, command -> channels.resolve(new Arguments(command).nameAlone(), false));
        on(Verb.STOP, Subject.CHANNEL, command -> {
            Arguments arguments = new Arguments(command);
            boolean force = arguments.isOn(Option.FORCE);
            channels.stop(arguments.nameAlone(), force);
        });
        on(Verb.CLEAR, Subject.QUEUE, definitions::clear);
        onBehalf(Verb.ALTER, Subject.ENGINE, definitions::alter);
        on(Verb.REINSTATE, Subject.ENGINE, command -> broker.downtime().reinstate());
        on(Verb.RESUME, Subject.ENGINE, command -> {
            broker.release();
            broker.quiescence().change(Quiescence.Mode.OFF);
        });
        on(Verb.SUSPEND, Subject.ENGINE, command -> {
            Arguments arguments = new Arguments(command);
            boolean drain = arguments.isOn(Option.DRAIN);
            arguments.checkNoneLeft();
            broker.quiescence().change(drain ? Quiescence.Mode.DRAIN : Quiescence.Mode.FINISH);
        });
        PendingWork pending = new PendingWork(broker);
        handlers.put(new Kind(Verb.DISPLAY, Subject.PENDING_WORK), (command, actor) -> pending.display(command));

        onBehalf(Verb.DEFINE, Subject.SUBSCRIPTION, subscriptions::define);
        onBehalf(Verb.ALTER, Subject.SUBSCRIPTION, subscriptions::alter);
        onBehalf(Verb.DELETE, Subject.SUBSCRIPTION, subscriptions::delete);

        for (Verb verb : List.of(Verb.DEFINE, Verb.ALTER, Verb.DELETE)) {
            on(verb, Subject.USER, command -> {
                broker.users().administer(command);
                broker.rulesChanged();
            });
        }
        AuthorityRecords authorities = new AuthorityRecords(broker);
        onBehalf(Verb.SET, Subject.AUTHREC, authorities::set);
        onBehalf(Verb.DELETE, Subject.AUTHREC, authorities::delete);
        handlers.put(new Kind(Verb.DISPLAY, Subject.AUTHREC), (command, actor) -> authorities.display(command));
        handlers.put(new Kind(Verb.DISPLAY, Subject.ENTAUTH), (command, actor) -> authorities.displayEntity(command));
        on(Verb.COMMIT, Subject.BRANCH, command -> broker.branches().resolve(BranchId.parse(command.name()), true));
        on(Verb.ROLLBACK, Subject.BRANCH, command -> broker.branches().resolve(BranchId.parse(command.name()), false));
        on(Verb.FORGET, Subject.BRANCH, command -> broker.branches().forget(BranchId.parse(command.name())));
        on(Verb.STOP, Subject.CONNECTION, command -> broker.clients().dismiss(command.name()));
    }

    /** Has another part answer for the engine's surroundings, which takes time. */
    public void describeWith(BiConsumer<AdminCommand, Consumer<AdminResult>> surroundings) {
        describer = surroundings;
    }

    /** Has another part of the engine answer all commands about a subject. */
    public void delegate(Subject subject, Function<AdminCommand, AdminResult> handler) {
        delegates.put(subject, handler);
    }

    /** Adds what only the runtime knows. */
    public void addToEngineRow(Supplier<Map<String, String>> facts) {
        engineFacts.add(facts);
    }

    public CommandRights rights() {
        return rights;
    }

    /** Answers as {@link dev.detent.wire.admin.Administrator#exchange} says: at once, or after a read or write. */
    public void run(Actor actor, List<AdminCommand> commands, Consumer<List<AdminResult>> answer) {
        serve(actor, commands, results -> broker.audit().afterWriting(() -> answer.accept(results)));
    }

    private void serve(Actor actor, List<AdminCommand> commands, Consumer<List<AdminResult>> answer) {
        if (!commands.isEmpty() && mayRead(commands.get(0))) {
            serveAlone(actor, commands.get(0), result -> answer.accept(List.of(result)));
            return;
        }

        List<AdminResult> results = new ArrayList<>();
        int rows = 0;
        for (AdminCommand command : commands) {
            if (rows >= Listing.PAGE_ROWS || mayRead(command)) {
                break;
            }
            AdminResult result = attempt(command, actor);
            results.add(result);
            // A generic name costs a look at every object, so it ends the turn's share.
            boolean isLong = result.resumeAt() != null || command.name().endsWith("*");
            rows += isLong ? Listing.PAGE_ROWS : result.rows().size();
        }
        answer.accept(results);
    }

    private void serveAlone(Actor actor, AdminCommand command, Consumer<AdminResult> answer) {
        try {
            rights.check(actor, command);
        } catch (Refusal refusal) {
            answer.accept(AdminResult.refused(refusal));
            return;
        }
        if (Transfers.isTransfer(command)) {
            transfers.withBodies(command, actor, () -> answer.accept(attempt(command, actor)));
        } else if (command.subject() == Subject.SUPPORT) {
            describer.accept(command, answer);
        } else {
            MessageLocator.find(broker, command, answer);
        }
    }

    /** Whether it may have to wait for a read, of the log or of files. */
    private static boolean mayRead(AdminCommand command) {
        return Transfers.isTransfer(command)
                || command.subject() == Subject.SUPPORT
                || (command.verb() == Verb.DISPLAY && command.subject() == Subject.MESSAGE);
    }

    /** A refusal for want of a right has been audited where it was made. */
    private AdminResult attempt(AdminCommand command, Actor actor) {
        AdminResult result;
        try {
            rights.check(actor, command);
            result = carryOut(command, actor);
        } catch (Refusal refusal) {
            result = AdminResult.refused(refusal);
        }
        Refusal failure = result.refusal();
        if (command.verb() != Verb.DISPLAY && (failure == null || failure.code() != Refusal.Code.NOT_AUTHORISED)) {
            broker.audit().changed(actor, command, failure);
        }
        return result;
    }

    private AdminResult carryOut(AdminCommand command, Actor actor) {
        Function<AdminCommand, AdminResult> delegate = delegates.get(command.subject());
        if (delegate != null) {
            return delegate.apply(command);
        }
        BiFunction<AdminCommand, Actor, AdminResult> handler =
                handlers.get(new Kind(command.verb(), command.subject()));
        if (handler == null) {
            throw new Refusal(INVALID_REQUEST, command.verb() + " does not apply to " + command.subject());
        }
        return handler.apply(command, actor);
    }

    private BiFunction<AdminCommand, Actor, AdminResult> scoped(
            BiFunction<AdminCommand, Predicate<String>, AdminResult> listing) {
        return (command, actor) -> listing.apply(command, rights.scopeOf(actor, command));
    }

    /** Makes a change that gives no rows. */
    public void on(Verb verb, Subject subject, Consumer<AdminCommand> change) {
        onBehalf(verb, subject, (command, actor) -> change.accept(command));
    }

    /** For a change whose right depends on what it would do. */
    private void onBehalf(Verb verb, Subject subject, BiConsumer<AdminCommand, Actor> change) {
        handlers.put(new Kind(verb, subject), (command, actor) -> {
            change.accept(command, actor);
            return AdminResult.DONE;
        });
    }
}
