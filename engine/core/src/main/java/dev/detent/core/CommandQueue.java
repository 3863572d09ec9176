package dev.detent.core;

import dev.detent.core.index.Entry;
import dev.detent.core.state.Ledger;
import dev.detent.core.state.MessageQueue;
import dev.detent.core.state.QueueWatcher;
import dev.detent.wire.admin.SystemObject;
import dev.detent.wire.message.EncodedMessage;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The engine's end of the queue on which commands arrive as messages. */
public final class CommandQueue {
    private final Broker broker;
    private final Ledger ledger;
    private final MessageQueue queue;
    private @Nullable Consumer<EncodedMessage> taker;
    private boolean looking;

    CommandQueue(Broker broker) {
        this.broker = broker;
        this.ledger = broker.ledger;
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
        return broker.postman.reply(request, properties, body);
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
        byte[] body = ledger.state().messages().get(entry.message()).cachedBody();
        if (body == null) {
            looking = true;
            broker.loader.load(entry.message(), this::look);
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
