package dev.detent.core.admin;

import dev.detent.core.Broker;
import dev.detent.core.Quiescence;
import dev.detent.core.client.Branches;
import dev.detent.core.client.Client;
import dev.detent.core.index.Backlog;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.admin.AdminResult;
import java.util.function.Supplier;

/** Lists what a quiescing engine waits for. */
final class PendingWork {
    /** A branch that has been in doubt for longer is not about to be decided, and it outlasts a stop. */
    private static final long DECISION_MILLIS = 60_000;

    private interface Taker {
        void take(String kind, String name, long messages, Supplier<String> where);
    }

    private final Broker broker;

    PendingWork(Broker broker) {
        this.broker = broker;
    }

    AdminResult display(AdminCommand command) {
        Listing listing = new Listing(command, "*");
        long[] number = {0};
        forEach((kind, name, messages, where) -> listing.offer(
                kind,
                number[0]++,
                () -> new Row("KIND", kind)
                        .put("NAME", name)
                        .put("MESSAGES", messages)
                        .put("WHERE", where.get())
                        .build()));
        return listing.result();
    }

    /** As the engine's row has it. */
    String state() {
        if (!broker.quiescence().isOn()) {
            return "NO";
        }
        boolean[] waits = {false};
        forEach((kind, name, messages, where) -> waits[0] = true);
        return waits[0] ? "QUIESCING" : "QUIESCED";
    }

    private void forEach(Taker taker) {
        for (Client client : broker.clients().connected()) {
            offerWorkOf(client, taker);
        }
        broker.branches()
                .summaries()
                .filter(this::isInFlight)
                .forEach(branch -> taker.take(
                        "XA_BRANCH", branch.id().toString(), (long) branch.sent() + branch.received(), branch::origin));
        if (broker.quiescence().mode() == Quiescence.Mode.DRAIN) {
            for (MessageQueue queue : broker.ledger().state().catalog().all()) {
                int waiting = waitingOn(queue);
                if (waiting > 0 && isServed(queue)) {
                    taker.take("BACKLOG", queue.name(), waiting, () -> "");
                }
            }
        }
    }

    private static void offerWorkOf(Client client, Taker taker) {
        Supplier<String> where = () -> client.status().applicationName() + ", connection " + client.number() + " at "
                + client.status().connection().address();
        int sends = client.uncommittedSends();
        if (sends > 0) {
            taker.take("TRANSACTION", "", sends, where);
        }
        for (Client.Member member : client.members().values()) {
            if (member.consumer().isHolding()) {
                taker.take(
                        "UNSETTLED",
                        member.consumer().queue().name(),
                        member.consumer().unsettled(),
                        where);
            }
        }
    }

    private boolean isInFlight(Branches.Summary branch) {
        return branch.sent() + branch.received() > 0
                && (branch.state().equals("ACTIVE")
                        || (branch.state().equals("PREPARED")
                                && broker.ledger().now() - branch.startedAt() < DECISION_MILLIS));
    }

    /** A queue is not drained just because its consumer's failures have put all of its messages off for a moment. */
    private int waitingOn(MessageQueue queue) {
        Backlog backlog = queue.backlog();
        return broker.dispatcher().inFlight().isRetrying(queue)
                ? backlog.depth() - backlog.held()
                : backlog.availableFrom(0);
    }

    private boolean isServed(MessageQueue queue) {
        return broker.dispatcher().consumersOf(queue) > 0
                || (queue.policy().transmits() && broker.links().senderOf(queue) != null);
    }
}
