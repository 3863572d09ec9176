package dev.detent.core.admin;

import static dev.detent.wire.Refusal.Code.INVALID_REQUEST;
import static dev.detent.wire.Refusal.Code.IN_USE;
import static dev.detent.wire.Refusal.Code.NOT_EMPTY;
import static dev.detent.wire.admin.Attribute.DEST;
import static dev.detent.wire.admin.Attribute.SELECTOR;

import dev.detent.core.Broker;
import dev.detent.core.audit.Actor;
import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.index.MessageIndex;
import dev.detent.core.intake.DeadLetter;
import dev.detent.core.journal.Change;
import dev.detent.core.rights.FlowRights;
import dev.detent.core.search.Search;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueuePolicy;
import dev.detent.wire.Address;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.AdminCommand.Subject;
import dev.detent.wire.AdminCommand.Verb;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Option;
import dev.detent.wire.message.EncodedMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code MOVE}, {@code REDRIVE} and {@code DISCARD}. The engine keeps nothing between their steps: each result says
 * where to go on.
 */
final class Transfers {
    static final List<Verb> VERBS = List.of(Verb.MOVE, Verb.REDRIVE, Verb.DISCARD);

    private static final int ENTRIES_PER_STEP = 4096;
    private static final int BYTES_PER_STEP = 1 << 20;

    private final Broker broker;
    private final Ledger ledger;
    private final MessageIndex messages;
    private final Definitions definitions;

    Transfers(Broker broker) {
        this.broker = broker;
        this.ledger = broker.ledger();
        this.messages = ledger.state().messages();
        this.definitions = new Definitions(broker);
    }

    static boolean isTransfer(AdminCommand command) {
        return command.subject() == Subject.QUEUE && VERBS.contains(command.verb());
    }

    /** Runs the task while the bodies that the command's next step starts with are in memory. */
    void withBodies(AdminCommand command, Actor actor, Runnable task) {
        Step step;
        try {
            step = new Step(command, actor);
        } catch (Refusal refusedAgainByTheTask) {
            task.run();
            return;
        }
        Search search = step.openSearch();
        Entry first = step.next(search);
        if (first != null && step.needsBodyOf(first)) {
            search.load(first.key(), task);
            search.close();
        } else {
            search.close();
            task.run();
        }
    }

    AdminResult step(AdminCommand command, Actor actor) {
        return new Step(command, actor).run();
    }

    private final class Step {
        private final FlowRights flows;
        private final MessageQueue source;

        private final Verb verb;

        /** Only for a move. */
        private final @Nullable MessageQueue target;

        private final @Nullable Selector selector;

        /** What came later stays, or a dead letter that fails again at once could go round for ever. */
        private final long lastOrder;

        private long from;
        private long done;
        private long skipped;

        Step(AdminCommand command, Actor actor) {
            flows = new FlowRights(broker, actor);
            Arguments arguments = new Arguments(command);
            verb = command.verb();
            source = definitions.localQueue(arguments.name());
            String text = arguments.text(SELECTOR.name());
            selector = text.isEmpty() ? null : Selector.parse(text);
            target = command.verb() == Verb.MOVE ? targetIn(arguments) : null;
            boolean adds = target != null && arguments.isOn(Option.ADD);
            String[] resumeAt = arguments.text(Option.RESUME_AT).split(" ", 2);
            arguments.checkNoneLeft();
            if (resumeAt.length == 2 || !resumeAt[0].isEmpty()) {
                from = Listing.numberIn(resumeAt[0]);
                lastOrder = Listing.numberIn(resumeAt.length == 2 ? resumeAt[1] : "");
                return;
            }
            lastOrder = source.backlog().lastOrder();
            if (target != null && !adds && target.backlog().size() + target.uncommitted() > 0) {
                throw new Refusal(NOT_EMPTY, "The queue " + target.name() + " is not empty: add to it with TYPE(ADD)");
            }
            if (target != null && selector == null && source.backlog().held() > 0) {
                throw new Refusal(IN_USE, "Consumers or transactions hold messages of the queue " + source.name());
            }
        }

        AdminResult run() {
            Search search = openSearch();
            try {
                return result(null, transferSome(search) ? null : from + " " + lastOrder);
            } catch (Refusal refusal) {
                return result(refusal, null);
            } finally {
                search.close();
            }
        }

        /** With an index, a few chosen messages cost the same at any depth. */
        Search openSearch() {
            return broker.dispatcher().indexes().open(source, selector, Search.Waiter.NONE);
        }

        /** Returns whether it came to the end. */
        private boolean transferSome(Search search) {
            long bytes = 0;
            for (int left = ENTRIES_PER_STEP; left > 0 && bytes < BYTES_PER_STEP; left -= search.weight()) {
                Entry entry = next(search);
                if (entry == null) {
                    return true;
                }
                long key = entry.key();
                if (!needsBodyOf(entry)) {
                    transfer(entry, null);
                } else {
                    byte[] body = messages.cachedBodyOf(entry);
                    if (body == null || (verb == Verb.REDRIVE && broker.awaitsRoomFor(body.length))) {
                        return false;
                    }
                    transfer(entry, new EncodedMessage(body));
                    bytes += body.length;
                }
                from = key + 1;
            }
            return false;
        }

        private void transfer(Entry entry, @Nullable EncodedMessage message) {
            if (entry.hasExpired(ledger.now())
                    || (selector != null && message != null && !selector.matches(message, entry.deliveries() + 1))) {
                return;
            }
            long key = entry.key();
            boolean isFree = !entry.isHeld() && !ledger.hasLapsed(entry);
            if (isFree && verb == Verb.DISCARD) {
                ledger.purge(source, entry);
                done++;
            } else if (isFree && (target != null ? move(entry, message, target) : redrive(entry, message))) {
                ledger.removeTransferred(source, source.backlog().get(key));
                done++;
            } else {
                skipped++;
            }
        }

        private boolean move(Entry entry, @Nullable EncodedMessage message, MessageQueue to) {
            broker.router().checkTakes(to, message == null ? 0 : messages.contentLengthOf(entry, message), null);
            int priority = message == null
                    ? Backlog.priorityOf(entry.key())
                    : message.header().priority();
            broker.intake().enqueueAgain(entry, priority, to);
            return true;
        }

        /** A message from a link was never on a queue here, so it is routed afresh. */
        private boolean reroute(Entry entry, EncodedMessage letter) {
            try {
                broker.intake()
                        .sendCopy(
                                entry,
                                DeadLetter.revived(letter),
                                broker.remotes().pinned(letter.header().destination()),
                                DeadLetter.deliveriesOf(letter));
                return true;
            } catch (Refusal unfit) {
                return false;
            }
        }

        private boolean redrive(Entry entry, @Nullable EncodedMessage letter) {
            if (letter != null && DeadLetter.isOfLink(letter)) {
                return flows.mayReturn(source.name(), letter.header().destination()) && reroute(entry, letter);
            }
            String described = letter == null ? null : DeadLetter.originOf(letter);
            MessageQueue origin =
                    described == null ? null : ledger.state().catalog().describedAs(described);
            // Nobody could read a subscription that has since been given a DEST.
            if (letter == null
                    || origin == null
                    || origin == source
                    || !origin.profile().get(DEST).isEmpty()
                    || !flows.mayReturn(source.name(), addressOf(origin))) {
                return false;
            }
            EncodedMessage revived = DeadLetter.revived(letter);
            try {
                broker.router().checkTakes(origin, messages.contentLengthOf(entry, revived), null);
            } catch (Refusal unfit) {
                return false;
            }
            broker.intake()
                    .enqueueCopy(
                            entry, revived, origin, origin.policy().lifetimeCap(), DeadLetter.deliveriesOf(letter));
            return true;
        }

        private static Address addressOf(MessageQueue origin) {
            return origin.definition() instanceof Change.Subscribed terms
                    ? terms.topic()
                    : ((Change.QueueDefined) origin.definition()).address();
        }

        private @Nullable Entry next(Search search) {
            Entry entry = search.ceiling(from);
            while (entry != null && Backlog.orderOf(entry.key()) > lastOrder) {
                entry = search.ceiling(Backlog.endOfLane(entry.key()));
            }
            return entry;
        }

        /** A FIFO queue files every message under priority 0, so there only the header tells the true one. */
        private boolean needsBodyOf(Entry entry) {
            if (target == null) {
                return verb == Verb.REDRIVE || selector != null;
            }
            return selector != null
                    || target.policy().maxLength() != QueuePolicy.NO_LIMIT
                    || (Backlog.priorityOf(entry.key()) == 0 && !target.policy().fifo());
        }

        private MessageQueue targetIn(Arguments arguments) {
            String name = arguments.name(Option.TO);
            if (name.isEmpty() || name.equals(source.name())) {
                throw new Refusal(INVALID_REQUEST, "MOVE needs another queue in " + Option.TO);
            }
            return definitions.localQueue(name);
        }

        private AdminResult result(@Nullable Refusal refusal, @Nullable String resumeAt) {
            Row row = new Row("QUEUE", source.name())
                    .put(verb == Verb.DISCARD ? "DISCARDED" : "MOVED", done)
                    .put("SKIPPED", skipped);
            return new AdminResult(List.of(row.build()), refusal, resumeAt);
        }
    }
}
