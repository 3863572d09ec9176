package dev.detent.core.admin;

import dev.detent.core.Broker;
import dev.detent.core.audit.Actor;
import dev.detent.core.rights.CommandRights;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Takes batches of admin commands. It checks the right to each, runs it by the {@link CommandTable}, and audits it. */
public final class Administration {
    private final Map<Subject, Function<AdminCommand, AdminResult>> delegates = new EnumMap<>(Subject.class);
    private final List<Supplier<Map<String, String>>> engineFacts = new ArrayList<>();
    private final CommandTable table;
    private final Broker broker;
    private final Transfers transfers;
    private BiConsumer<AdminCommand, Consumer<AdminResult>> describer =
            (command, answer) -> answer.accept(AdminResult.DONE);
    private final CommandRights rights;

    public Administration(Broker broker) {
        this.broker = broker;
        rights = new CommandRights(broker);
        transfers = new Transfers(broker);
        table = new CommandTable(broker, rights, transfers, engineFacts);
    }

    /** Has another part of the engine answer the commands about {@code SUPPORT}, which read files and so answer later. */
    public void describeWith(BiConsumer<AdminCommand, Consumer<AdminResult>> handler) {
        describer = handler;
    }

    /** Has another part of the engine answer all commands about a subject. */
    public void delegate(Subject subject, Function<AdminCommand, AdminResult> handler) {
        delegates.put(subject, handler);
    }

    /** Has another part of the engine carry out one command, which gives no rows. */
    public void on(Verb verb, Subject subject, Consumer<AdminCommand> change) {
        table.change(verb, subject, change);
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
        return delegate != null ? delegate.apply(command) : table.run(command, actor);
    }
}
