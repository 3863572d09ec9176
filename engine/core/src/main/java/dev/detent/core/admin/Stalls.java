package dev.detent.core.admin;

import dev.detent.core.Broker;
import dev.detent.core.client.Client;
import dev.detent.core.delivery.Consumer;
import dev.detent.core.delivery.GroupStatus;
import dev.detent.core.index.Entry;
import dev.detent.core.intake.Indexing;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.wire.AdminCommand;
import dev.detent.wire.Names;
import dev.detent.wire.admin.AdminResult;
import dev.detent.wire.message.EncodedMessage;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists what may keep messages from moving: consumers that hold some, groups that stand still, paused endpoints. */
final class Stalls {
    private static final long GROUP_PATIENCE_MILLIS = 10_000;

    private final Broker broker;
    private final Ledger ledger;

    Stalls(Broker broker) {
        this.broker = broker;
        this.ledger = broker.ledger();
    }

    AdminResult holders(AdminCommand command) {
        Listing listing = new Listing(command);
        for (Client client : broker.clients().connected()) {
            client.members().forEach((number, member) -> {
                Consumer consumer = member.consumer();
                if (consumer.isHolding()) {
                    listing.offer(
                            consumer.queue().name(),
                            Rows.numberOf(client, number),
                            () -> Rows.withHold(
                                            new Row("QUEUE", consumer.queue().name()), client, member)
                                    .put(
                                            "TOPIC",
                                            consumer.queue().isSubscription()
                                                    ? member.source().address().name()
                                                    : "")
                                    .build());
                }
            });
        }
        return listing.result();
    }

    AdminResult groups(AdminCommand command) {
        Map<Consumer, Client> clients = new HashMap<>();
        for (Client client : broker.clients().connected()) {
            client.members().values().forEach(member -> clients.put(member.consumer(), client));
        }
        Listing listing = new Listing(command);
        for (MessageQueue queue : ledger.state().catalog().all()) {
            broker.dispatcher()
                    .groupsStalledSince(queue, ledger.now() - GROUP_PATIENCE_MILLIS)
                    .forEach(group -> listing.offer(
                            queue.name(), group.sample(), () -> group(queue, group, clients.get(group.owner()))));
        }
        return listing.result();
    }

    AdminResult pauses(AdminCommand command) {
        Listing listing = new Listing(command);
        for (Client client : broker.clients().connected()) {
            client.status()
                    .pauses()
                    .forEach((endpoint, pause) -> listing.offer(
                            endpoint,
                            client.number(),
                            () -> Rows.withOrigin(new Row("ENDPOINT", endpoint).put("CONN", client.number()), client)
                                    .put("DEST", pause.destination())
                                    .put("REASON", pause.reason())
                                    .put("PAUSEDFOR", (ledger.now() - pause.since()) / 1000)
                                    .build()));
        }
        return listing.result();
    }

    private Map<String, String> group(MessageQueue queue, GroupStatus group, @Nullable Client owner) {
        Entry sample = queue.backlog().find(group.sample());
        byte[] body = sample == null ? null : ledger.state().messages().cachedBodyOf(sample);
        EncodedMessage message = body == null ? null : new EncodedMessage(body);
        return new Row("QUEUE", queue.name())
                .put("STRICTORD", queue.policy().strictOrder())
                .put("GROUP", message == null ? "" : Names.cut(Indexing.groupOf(message), Names.MAX_LENGTH))
                .put("MSGID", message == null ? "" : message.header().id().toString())
                .put("FAILURES", sample == null ? 0 : sample.failures())
                .put("STALLEDFOR", (ledger.now() - group.stalledSince()) / 1000)
                .put("HELD", group.held())
                .put("WAITING", group.waiting())
                .put(
                        "CONN",
                        owner != null && group.owner() != null && group.owner().isHolding()
                                ? Long.toString(owner.number())
                                : "")
                .build();
    }
}
