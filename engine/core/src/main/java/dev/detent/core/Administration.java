package dev.detent.core;

import static dev.detent.wire.Refusal.Code.ILLEGAL_STATE;
import static dev.detent.wire.Refusal.Code.INVALID_DESTINATION;
import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;

import dev.detent.core.journal.Change;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueAttribute;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.BranchId;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Carries out the admin commands that change something, and passes the rest to {@link Inquiries}. */
public final class Administration {
    private static final Map<Subject, Set<Verb>> CHANGES = Map.of(
            Subject.QUEUE, Set.of(Verb.DEFINE, Verb.ALTER, Verb.CLEAR, Verb.DELETE),
            Subject.SUBSCRIPTION, Set.of(Verb.DELETE),
            Subject.BRANCH, Set.of(Verb.COMMIT, Verb.ROLLBACK),
            Subject.USER, Set.of(Verb.DEFINE, Verb.ALTER, Verb.DELETE));

    private final Map<Subject, Function<AdminCommand, AdminResult>> delegates = new EnumMap<>(Subject.class);
    private final Broker broker;
    private final Inquiries inquiries;

    Administration(Broker broker, Inquiries inquiries) {
        this.broker = broker;
        this.inquiries = inquiries;
    }

    /** Has another part of the engine answer all commands about a subject. */
    public void delegate(Subject subject, Function<AdminCommand, AdminResult> handler) {
        delegates.put(subject, handler);
    }

    public void run(List<AdminCommand> commands, Consumer<List<AdminResult>> answer) {
        answer.accept(commands.stream().map(this::attempt).toList());
    }

    private AdminResult attempt(AdminCommand command) {
        try {
            return delegates
                    .getOrDefault(command.subject(), own -> AdminResult.of(execute(own)))
                    .apply(command);
        } catch (Refusal refusal) {
            return AdminResult.refused(refusal);
        }
    }

    private List<Map<String, String>> execute(AdminCommand command) {
        Verb verb = command.verb();
        String name = command.name();
        if (verb == Verb.DISPLAY) {
            return inquiries.display(command.subject(), name);
        }
        if (!CHANGES.getOrDefault(command.subject(), Set.of()).contains(verb)) {
            throw new Refusal(INVALID_REQUEST, verb + " does not apply to " + command.subject());
        }
        switch (command.subject()) {
            case SUBSCRIPTION ->
                broker.subscriptions.unsubscribe(command.attributes().getOrDefault("CLIENTID", ""), name);
            case BRANCH -> broker.branches.resolve(BranchId.parse(name), verb == Verb.COMMIT);
            case USER -> broker.users.administer(command);
            default -> changeQueue(verb, Address.queue(name).checked(), command.attributes());
        }
        return List.of();
    }

    private void changeQueue(Verb verb, Address address, Map<String, String> attributes) {
        attributes.forEach(QueueAttribute::check);
        MessageQueue queue = broker.ledger.state().catalog().queueAt(address);
        if (verb == Verb.DEFINE) {
            if (queue != null) {
                throw new Refusal(ILLEGAL_STATE, "The " + address + " is already defined");
            }
            broker.destinations.define(address, new TreeMap<>(attributes));
        } else if (queue == null) {
            throw new Refusal(INVALID_DESTINATION, "The " + address + " is not defined");
        } else if (verb == Verb.ALTER) {
            alter(queue, (Change.QueueDefined) queue.definition(), attributes);
        } else if (queue.backlog().held() > 0 || queue.uncommitted() > 0) {
            throw new Refusal(ILLEGAL_STATE, "Consumers or transactions hold messages of the " + address);
        } else if (verb == Verb.CLEAR) {
            broker.ledger.record(new Change.Cleared(queue.id()), true);
        } else {
            broker.destinations.checkUnused(queue, address.toString());
            if (queue.backlog().size() > 0) {
                throw new Refusal(ILLEGAL_STATE, "The " + address + " is not empty: clear it first");
            }
            broker.destinations.delete(queue);
        }
    }

    private void alter(MessageQueue queue, Change.QueueDefined old, Map<String, String> attributes) {
        Map<String, String> merged = new TreeMap<>(old.attributes());
        merged.putAll(attributes);
        QueueAttribute order = QueueAttribute.STRICTORD;
        if (!order.in(merged).equals(order.in(old.attributes())) && broker.dispatcher.isServing(queue)) {
            throw new Refusal(
                    ILLEGAL_STATE, order + " cannot change while the " + old.address() + " is being consumed");
        }
        broker.ledger.define(new Change.QueueDefined(queue.id(), old.address(), merged));
    }
}
