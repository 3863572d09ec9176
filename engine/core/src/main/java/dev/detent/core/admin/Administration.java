package dev.detent.core.admin;

import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;

import dev.detent.core.Broker;
import dev.detent.core.Quiescence;
import dev.detent.core.link.Channels;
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
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Takes batches of admin commands, and passes each to the part that has its rules. */
public final class Administration {
    private record Kind(Verb verb, Subject subject) {}

    private final Map<Subject, Function<AdminCommand, AdminResult>> delegates = new EnumMap<>(Subject.class);
    private final List<Supplier<Map<String, String>>> engineFacts = new ArrayList<>();
    private final Map<Kind, Function<AdminCommand, AdminResult>> handlers = new HashMap<>();
    private final Broker broker;
    private final Transfers transfers;
    private BiConsumer<AdminCommand, Consumer<AdminResult>> describer =
            (command, answer) -> answer.accept(AdminResult.DONE);

    public Administration(Broker broker) {
        this.broker = broker;
        transfers = new Transfers(broker);
        Inquiries inquiries = new Inquiries(broker, engineFacts);
        Definitions definitions = new Definitions(broker);
        SubscriptionDefinitions subscriptions = new SubscriptionDefinitions(broker);

        for (Subject subject : Subject.values()) {
            handlers.put(new Kind(Verb.DISPLAY, subject), inquiries::display);
        }
        handlers.put(new Kind(Verb.RESET, Subject.QUEUE_STATUS), inquiries::resetStatistics);
        StatisticsRows statistics = new StatisticsRows(broker);
        for (Subject subject : StatisticsRows.SUBJECTS) {
            handlers.put(new Kind(Verb.DISPLAY, subject), statistics::answer);
            handlers.put(new Kind(Verb.RESET, subject), statistics::answer);
        }
        Stalls stalls = new Stalls(broker);
        handlers.put(new Kind(Verb.DISPLAY, Subject.HOLDER), stalls::holders);
        handlers.put(new Kind(Verb.DISPLAY, Subject.STALLED_GROUP), stalls::groups);
        handlers.put(new Kind(Verb.DISPLAY, Subject.PAUSED_ENDPOINT), stalls::pauses);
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
            on(Verb.DEFINE, subject, definitions::define);
            on(Verb.ALTER, subject, definitions::alter);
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
        on(Verb.ALTER, Subject.ENGINE, definitions::alter);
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
        handlers.put(new Kind(Verb.DISPLAY, Subject.PENDING_WORK), new PendingWork(broker)::display);

        on(Verb.DEFINE, Subject.SUBSCRIPTION, subscriptions::define);
        on(Verb.ALTER, Subject.SUBSCRIPTION, subscriptions::alter);
        on(Verb.DELETE, Subject.SUBSCRIPTION, subscriptions::delete);

        for (Verb verb : List.of(Verb.DEFINE, Verb.ALTER, Verb.DELETE)) {
            on(verb, Subject.USER, broker.users()::administer);
        }
        on(Verb.COMMIT, Subject.BRANCH, command -> broker.branches().resolve(BranchId.parse(command.name()), true));
        on(Verb.ROLLBACK, Subject.BRANCH, command -> broker.branches().resolve(BranchId.parse(command.name()), false));
        on(Verb.FORGET, Subject.BRANCH, command -> broker.branches().forget(BranchId.parse(command.name())));
        on(Verb.STOP, Subject.CONNECTION, command -> broker.roster().dismiss(command.name()));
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

    /** Answers as {@link dev.detent.wire.admin.Administrator#exchange} says: at once, or after a read of the log. */
    public void run(List<AdminCommand> commands, Consumer<List<AdminResult>> answer) {
        if (!commands.isEmpty() && Transfers.isTransfer(commands.get(0))) {
            transfers.withBodies(commands.get(0), () -> answer.accept(List.of(attempt(commands.get(0)))));
            return;
        }
        if (!commands.isEmpty() && seeksMessage(commands.get(0))) {
            Whereabouts.find(broker, commands.get(0), result -> answer.accept(List.of(result)));
            return;
        }
        if (!commands.isEmpty() && commands.get(0).subject() == Subject.SUPPORT) {
            describer.accept(commands.get(0), result -> answer.accept(List.of(result)));
            return;
        }
        List<AdminResult> results = new ArrayList<>();
        int rows = 0;
        for (AdminCommand command : commands) {
            if (rows >= Listing.PAGE_ROWS
                    || Transfers.isTransfer(command)
                    || seeksMessage(command)
                    || command.subject() == Subject.SUPPORT) {
                break;
            }
            AdminResult result = attempt(command);
            results.add(result);
            // A generic name costs a look at every object, so it ends the turn's share.
            boolean isLong = result.resumeAt() != null || command.name().endsWith("*");
            rows += isLong ? Listing.PAGE_ROWS : result.rows().size();
        }
        answer.accept(results);
    }

    private static boolean seeksMessage(AdminCommand command) {
        return command.verb() == Verb.DISPLAY && command.subject() == Subject.MESSAGE;
    }

    private AdminResult attempt(AdminCommand command) {
        Function<AdminCommand, AdminResult> handler =
                delegates.getOrDefault(command.subject(), handlers.get(new Kind(command.verb(), command.subject())));
        try {
            if (handler == null) {
                throw new Refusal(INVALID_REQUEST, command.verb() + " does not apply to " + command.subject());
            }
            return handler.apply(command);
        } catch (Refusal refusal) {
            return AdminResult.refused(refusal);
        }
    }

    /** Makes a change that gives no rows. */
    public void on(Verb verb, Subject subject, Consumer<AdminCommand> change) {
        handlers.put(new Kind(verb, subject), command -> {
            change.accept(command);
            return AdminResult.DONE;
        });
    }
}
