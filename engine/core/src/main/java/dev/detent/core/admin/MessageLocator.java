package dev.detent.core.admin;

import dev.detent.core.Broker;
import dev.detent.core.client.Client;
import dev.detent.core.delivery.Consumer;
import dev.detent.core.delivery.GroupStatus;
import dev.detent.core.index.Backlog;
import dev.detent.core.index.Entry;
import dev.detent.core.index.Hashes;
import dev.detent.core.search.Search;
import dev.detent.core.selector.Selector;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.BranchId;
import dev.detent.wire.Id;
import dev.detent.wire.Refusal;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.admin.Option;
import dev.detent.wire.message.EncodedMessage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds one message by its ID, and shows all that bears on its delivery. */
final class MessageLocator {
    /** While the index of IDs is being built, or if it does not fit, the queue is scanned in such steps. */
    private static final int ENTRIES_PER_STEP = 4096;

    private static final int MOST_AHEAD = 10_000;

    private final Broker broker;
    private final Ledger ledger;
    private final MessageQueue queue;
    private final Id id;
    private final long from;

    private MessageLocator(Broker broker, AdminCommand command) {
        Arguments arguments = new Arguments(command);
        String name = arguments.name();
        MessageQueue named = broker.destinations().resolve(name);
        Id wanted = Id.parse(arguments.text(Option.MESSAGE_ID));
        String resumeAt = arguments.text(Option.RESUME_AT);
        arguments.checkNoneLeft();
        if (wanted == null) {
            throw new Refusal(Refusal.Code.INVALID_REQUEST, "A message ID is ID: and 48 lower-case hex digits");
        }
        if (named == null) {
            throw new Refusal(Refusal.Code.INVALID_DESTINATION, "There is no queue " + name);
        }
        this.broker = broker;
        this.ledger = broker.ledger();
        this.queue = named;
        this.id = wanted;
        this.from = resumeAt.isEmpty() ? 0 : Listing.numberIn(resumeAt);
    }

    /** Takes one step, and answers at once or after a read of the log. */
    static void find(Broker broker, AdminCommand command, java.util.function.Consumer<AdminResult> answer) {
        try {
            new MessageLocator(broker, command).step(answer, () -> find(broker, command, answer));
        } catch (Refusal refusal) {
            answer.accept(AdminResult.refused(refusal));
        }
    }

    private void step(java.util.function.Consumer<AdminResult> answer, Runnable again) {
        Entry entry = candidate();
        if (entry == null) {
            answer.accept(AdminResult.of(List.of(absent().build())));
        } else if (!hasTheHash(entry.message())) {
            answer.accept(goOnAt(entry.key()));
        } else {
            byte[] body = ledger.state().messages().cachedBodyOf(entry);
            EncodedMessage message = body == null ? null : new EncodedMessage(body);
            if (message == null) {
                broker.loader().load(entry.message(), again);
            } else if (message.header().id().equals(id)) {
                answer.accept(AdminResult.of(List.of(present(entry, message).build())));
            } else {
                answer.accept(goOnAt(entry.key() + 1));
            }
        }
    }

    /** The next entry that has the ID's hash, or the one at which this step's share of work ends. */
    private @Nullable Entry candidate() {
        Selector selector = Selector.parse("JMSMessageID = '" + id + "'");
        Search search = broker.dispatcher().indexes().open(queue, selector, Search.Waiter.NONE);
        Entry entry = search.ceiling(from);
        for (int left = ENTRIES_PER_STEP; left > 0 && entry != null && !hasTheHash(entry.message()); left--) {
            entry = search.ceiling(entry.key() + 1);
        }
        search.close();
        return entry;
    }

    private boolean hasTheHash(long message) {
        return ledger.state().messages().get(message).idHash() == Hashes.ofId(id);
    }

    private static AdminResult goOnAt(long key) {
        return new AdminResult(List.of(), null, Long.toString(key));
    }

    private Row start(String state) {
        return new Row("QUEUE", queue.name()).put("MSGID", id.toString()).put("STATE", state);
    }

    private Row absent() {
        if (queue.uncommitted() == 0) {
            return start("ABSENT");
        }
        for (Client client : broker.clients().connected()) {
            if (client.isSending(queue, this::hasTheHash)) {
                return Rows.withOrigin(start("UNCOMMITTED").put("CONN", client.number()), client);
            }
        }
        BranchId branch = broker.branches().sending(queue, this::hasTheHash);
        return branch == null ? start("ABSENT") : start("UNCOMMITTED").put("XID", branch.toString());
    }

    private Row present(Entry entry, EncodedMessage message) {
        Row row = start(stateOf(entry))
                .put("AGE", ledger.ageOf(entry.key()) / 1000)
                .put("DELIVERIES", entry.deliveries())
                .put("FAILURES", entry.failures())
                .put("GET", queue.policy().allowsGet() ? "ENABLED" : "DISABLED")
                .put("STRICTORD", queue.policy().strictOrder());
        if (entry.isDelayed()) {
            row.put("DUEIN", entry.delayEnd() - ledger.now());
        }
        GroupStatus group = broker.dispatcher().groupOf(queue, entry);
        if (group != null && !entry.isHeld()) {
            row.put("GROUPHELD", group.held()).put("GROUPDUEIN", Math.max(0, group.retryAt() - ledger.now()));
        }
        BranchId branch = entry.isHeld() ? broker.branches().holding(queue, entry.key()) : null;
        if (branch != null) {
            row.put("XID", branch.toString());
        }
        addConsumers(row, entry, message, group == null || entry.isHeld() ? null : group.owner());
        return addPlace(row, entry.key());
    }

    private String stateOf(Entry entry) {
        if (entry.isHeld()) {
            return "HELD";
        }
        if (entry.isSetAside()) {
            return "SETASIDE";
        }
        return ledger.hasLapsed(entry) ? "EXPIRED" : entry.isDelayed() ? "DELAYED" : "AVAILABLE";
    }

    /** The connection that it names is that of the message's holder, or else of its group's. */
    private void addConsumers(Row row, Entry entry, EncodedMessage message, @Nullable Consumer groupOwner) {
        int matching = 0;
        int asking = 0;
        for (Client client : broker.clients().connected()) {
            for (Client.Member member : client.members().values()) {
                Consumer consumer = member.consumer();
                if (consumer.queue() != queue) {
                    continue;
                }
                if (consumer.equals(groupOwner) || (entry.isHeld() && consumer.holds(entry.key()))) {
                    Rows.withHold(row, client, member).put("HELDAHEAD", Math.max(0, consumer.placeOf(entry.key())));
                }
                if (consumer.isOpen() && consumer.wants(message, entry.deliveries() + 1)) {
                    matching++;
                    asking += consumer.hasCredit() ? 1 : 0;
                }
            }
        }
        row.put("IPPROCS", broker.dispatcher().consumersOf(queue))
                .put("MATCHING", matching)
                .put("ASKING", asking);
    }

    private Row addPlace(Row row, long key) {
        Backlog backlog = queue.backlog();
        int ahead = 0;
        Entry other = backlog.ceiling(0);
        for (; other != null && other.key() < key && ahead < MOST_AHEAD; other = backlog.ceiling(other.key() + 1)) {
            ahead++;
        }
        return row.put("AHEAD", ahead)
                .put("MOREAHEAD", other != null && other.key() < key)
                .put("CURDEPTH", backlog.depth());
    }
}
