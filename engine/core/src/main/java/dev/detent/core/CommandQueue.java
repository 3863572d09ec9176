package dev.detent.core;

import dev.detent.core.audit.Actor;
import dev.detent.core.audit.Via;
import dev.detent.core.index.Entry;
import dev.detent.core.rights.ClientRights;
import dev.detent.core.rights.Principal;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueWatcher;
import dev.detent.wire.Address;
import dev.detent.wire.Decoder;
import dev.detent.wire.Encoder;
import dev.detent.wire.admin.SystemObject;
import dev.detent.wire.message.EncodedMessage;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The engine's end of the queue on which commands arrive as messages. */
public final class CommandQueue {
    /** The engine writes it over any that a sender set, and nothing else can reach the queue. */
    private static final String SENDER = "JMS_Detent_Sender";

    private final Broker broker;
    private final Ledger ledger;
    private final MessageQueue queue;
    private @Nullable Consumer<EncodedMessage> taker;
    private boolean looking;

    CommandQueue(Broker broker) {
        this.broker = broker;
        this.ledger = broker.ledger();
        this.queue = ledger.state().catalog().get(SystemObject.COMMAND_QUEUE);
        queue.addWatcher(new QueueWatcher() {
            @Override
            public void arrived(long key, boolean available) {
                lookSoon();
            }

            @Override
            public void becameAvailable(long key, boolean firstTime) {
                lookSoon();
            }
        });
    }

    /** Calls back once, later, with the next command. That has by then left the queue, so that none runs twice. */
    public void take(Consumer<EncodedMessage> taker) {
        this.taker = taker;
        lookSoon();
    }

    /** Returns false if the request names no reply queue, or that refuses the reply. */
    public boolean reply(EncodedMessage request, Map<String, Object> properties, byte[] body) {
        return broker.systemSender().reply(request, properties, body);
    }

    /** Notes who sent a command, which may wait through a restart. Its replies need the right as if they were theirs. */
    public static EncodedMessage signed(EncodedMessage command, ClientRights sender) {
        Address replyTo = command.header().replyTo();
        if (replyTo != null) {
            sender.checkSend(replyTo);
        }
        Principal principal = sender.actor().principal();
        Encoder out = new Encoder(128).constant(principal.proof()).text(principal.user());
        out.list(principal.groups(), (group, list) -> list.text(group))
                .text(principal.subject())
                .text(sender.actor().address());
        Map<String, @Nullable Object> properties = command.properties();
        properties.put(SENDER, Base64.getEncoder().encodeToString(out.toBytes()));
        return command.with(command.header(), properties);
    }

    /** Nobody, for a command without a signature. */
    public static Actor senderOf(EncodedMessage command) {
        if (!(command.properties().get(SENDER) instanceof String signature)) {
            return new Actor(Principal.ANONYMOUS, "", Via.PCF);
        }
        Decoder in = new Decoder(Base64.getDecoder().decode(signature));
        return new Actor(
                new Principal(
                        in.constant(Principal.Proof.values()),
                        in.text(),
                        Set.copyOf(in.list(Decoder::text)),
                        in.text()),
                in.text(),
                Via.PCF);
    }

    void lookSoon() {
        if (taker != null && !looking) {
            looking = true;
            ledger.timers().at(ledger.now(), this::look);
        }
    }

    private void look() {
        looking = false;
        Consumer<EncodedMessage> waiting = taker;
        Entry entry = nextCommand();
        if (waiting == null
                || entry == null
                || ledger.state().isHeld()
                || !queue.policy().allowsGet()) {
            return;
        }
        byte[] body = ledger.state().messages().cachedBodyOf(entry);
        if (body == null) {
            looking = true;
            broker.loader().load(entry.message(), this::look);
            return;
        }
        taker = null;
        ledger.acknowledge(queue, entry);
        waiting.accept(new EncodedMessage(body));
    }

    private @Nullable Entry nextCommand() {
        Entry entry = queue.backlog().ceiling(0);
        while (entry != null && (!entry.isAvailable() || ledger.hasLapsed(entry))) {
            entry = queue.backlog().ceiling(entry.key() + 1);
        }
        return entry;
    }
}
